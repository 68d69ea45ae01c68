"""Reads one line of text from its picture, with the PP-OCR recogniser that comes in the wheel of RapidOCR.

The model is opened here rather than through RapidOCR's classes, which download what they miss, pad every line to
320 px and take all the cores.
"""

from collections.abc import Sequence
from functools import cache, partial
from importlib.metadata import distribution
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from companion_server.core.errors import reading_model
from companion_server.core.geometry import Box
from companion_server.core.remembering import Memory, digest
from companion_server.core.runtime import open_model, side_by_side
from companion_server.core.scene import Picture, Pixels

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

MODEL = Path("rapidocr/models/PP-OCRv6_rec_small.onnx")
STRIP_HEIGHT_PX = 48
COLUMN_PX = 8
"""The model names one character, or none, for each column of this width."""
MARGIN = 0.22
"""The margin around a line's ink, as a share of its height."""
SQUEEZES = (0.75, 1.05)
"""The time taken grows with a strip's width, and most lines read as well when narrowed. The rest are read again."""
SURE, MOST_CROWDED = 0.8, 0.72
"""A reading stands if each letter has this confidence, and at most this share of the columns hold one."""
HOPELESS = 0.6
"""Below this mean confidence, a line is no text in a known script."""


class Letter(NamedTuple):
    character: str
    x: float
    """Near the letter's middle, in scene units."""
    confidence: float


class _Model(NamedTuple):
    network: "InferenceSession"
    characters: list[str]
    """The character for each of the network's outputs. The first is no character."""


_read: Memory[list[Letter]] = Memory(2048)
"""The letters for each line, with `x` as a share of its width."""


def recognise(picture: Picture, lines: Sequence[Box]) -> list[list[Letter]]:
    """The letters and spaces of each line, given the box of its ink."""
    regions = [line.grown(MARGIN * line.height) for line in lines]
    close_ups = _close_ups(picture, regions)
    aspects = [round(region.width / region.height, 3) for region in regions]
    keys = [digest(pixels, aspect) for pixels, aspect in zip(close_ups, aspects, strict=True)]
    read = _read.each(keys, [*zip(close_ups, aspects, strict=True)], _read_anew)
    return [
        [letter._replace(x=region.x + letter.x * region.width) for letter in letters]
        for region, letters in zip(regions, read, strict=True)
    ]


def _read_anew(lines: list[tuple[Pixels, float]]) -> list[list[Letter]]:
    return side_by_side(partial(_letters_in, _model()), *zip(*lines, strict=True))


def unload() -> None:
    """The next line to be read loads the model again."""
    _model.cache_clear()


@cache
def _model() -> _Model:
    with reading_model(MODEL):
        path = Path(str(distribution("rapidocr").locate_file(MODEL)))
    network = open_model(path)
    return _Model(network, ["", *network.get_modelmeta().custom_metadata_map["character"].splitlines(), " "])


def _close_ups(picture: Picture, regions: Sequence[Box]) -> list[Pixels]:
    """Lines of about one length are drawn together, so that they share the work on what lies under them."""
    sides_px = [2 ** round(np.log2(STRIP_HEIGHT_PX * region.long_side / region.height)) for region in regions]
    drawn: dict[Box, Pixels] = {}
    for side_px in set(sides_px):
        alike = [region for region, side in zip(regions, sides_px, strict=True) if side == side_px]
        drawn.update(zip(alike, picture.close_ups(alike, side_px), strict=True))
    return [drawn[region] for region in regions]


def _letters_in(model: _Model, pixels: Pixels, aspect: float) -> list[Letter]:
    for squeeze in SQUEEZES:
        columns = max(round(squeeze * STRIP_HEIGHT_PX * aspect / COLUMN_PX), 4)
        shares = model.network.run(None, {"x": _strip(pixels, columns * COLUMN_PX)})[0][0]
        best, confidences = shares.argmax(axis=1), shares.max(axis=1).tolist()
        # A character that spans several columns is named in each. Doubled letters have an empty column between them.
        starts = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0)).tolist()
        letters = [Letter(model.characters[best[at]], (at + 0.5) / columns, confidences[at]) for at in starts]
        sureness = [letter.confidence for letter in letters if letter.character != " "] or [0]
        if (min(sureness) >= SURE and len(letters) <= MOST_CROWDED * columns) or fmean(sureness) < HOPELESS:
            break
    return letters


def _strip(pixels: Pixels, width_px: int) -> NDArray[np.float32]:
    """The line as the network takes it: black on white, whatever its colours were."""
    image = Image.fromarray(pixels).convert("L").resize((width_px, STRIP_HEIGHT_PX), Image.Resampling.BICUBIC)
    grey = np.asarray(image, np.float32)
    away = grey - np.median(grey[[0, -1]])
    ink = away.flat[np.abs(away).argmax()] or 1
    return np.repeat((1 - 2 * (away / ink).clip(0, 1))[None, None], 3, axis=1).astype(np.float32)
