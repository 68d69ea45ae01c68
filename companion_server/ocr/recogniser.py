"""Reads one line of text from its picture, with the PP-OCR recogniser that comes in the wheel of RapidOCR.

The model is opened here rather than through RapidOCR's classes, which download what they miss, pad every line to
320 px and take all the cores.
"""

import re
from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from companion_server.core.errors import reading_model
from companion_server.core.geometry import Box
from companion_server.core.runtime import open_model
from companion_server.core.scene import Picture, Pixels

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

MODEL = Path("rapidocr/models/PP-OCRv6_rec_small.onnx")
STRIP_HEIGHT_PX = 48
COLUMN_PX = 8
"""The model names one character, or none, for each column of this width."""
MARGIN = 0.22
"""Around a line's ink, as a share of its height."""
SQUEEZE = 0.65
"""The time taken grows with a strip's width, and narrowed letters read as well."""


class Letter(NamedTuple):
    character: str
    x: float
    """Near its middle, in scene units."""
    confidence: float


def recognise(picture: Picture, lines: Sequence[Box]) -> list[list[Letter]]:
    """The letters and spaces of each line, given the box of its ink."""
    regions = [line.grown(MARGIN * line.height) for line in lines]
    return [_letters_in(pixels, region) for pixels, region in zip(_close_ups(picture, regions), regions, strict=True)]


def unload() -> None:
    """The next line to be read loads the model again."""
    _model.cache_clear()


@cache
def _model() -> tuple["InferenceSession", list[str]]:
    with reading_model(MODEL):
        path = Path(str(distribution("rapidocr").locate_file(MODEL)))
    network = open_model(path)
    return network, ["", *re.split(r"\r?\n", network.get_modelmeta().custom_metadata_map["character"].strip("\n")), " "]


def _close_ups(picture: Picture, regions: Sequence[Box]) -> list[Pixels]:
    """Lines of about one length are drawn together, so that they share the work on what lies under them."""
    sides_px = [2 ** round(np.log2(STRIP_HEIGHT_PX * region.long_side / region.height)) for region in regions]
    drawn: dict[Box, Pixels] = {}
    for side_px in set(sides_px):
        alike = [region for region, side in zip(regions, sides_px, strict=True) if side == side_px]
        drawn.update(zip(alike, picture.close_ups(alike, side_px), strict=True))
    return [drawn[region] for region in regions]


def _letters_in(pixels: Pixels, region: Box) -> list[Letter]:
    network, characters = _model()
    columns = max(round(SQUEEZE * STRIP_HEIGHT_PX * region.width / region.height / COLUMN_PX), 4)
    shares = network.run(None, {"x": _strip(pixels, columns * COLUMN_PX)})[0][0]
    best = shares.argmax(axis=1)
    # A character that spans several columns is named in each. Doubled letters have an empty column between them.
    starts = np.flatnonzero((best != 0) & (best != np.roll(best, 1)))
    return [
        Letter(characters[best[at]], region.x + (at + 0.5) / columns * region.width, float(shares[at, best[at]]))
        for at in starts
    ]


def _strip(pixels: Pixels, width_px: int) -> NDArray[np.float32]:
    """Black on white, whatever its colours were."""
    image = Image.fromarray(pixels).convert("L").resize((width_px, STRIP_HEIGHT_PX), Image.Resampling.BICUBIC)
    grey = np.asarray(image, np.float32)
    away = grey - np.median(grey[[0, -1]])
    ink = away.flat[np.abs(away).argmax()] or 1
    return np.repeat((1 - 2 * (away / ink).clip(0, 1))[None, None], 3, axis=1).astype(np.float32)
