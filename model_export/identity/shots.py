"""Icons as `check` sees them in a screenshot."""

import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import resvg_py
from numpy.random import Generator
from PIL import Image

from companion_server.core.geometry import Box
from companion_server.detection.confirming import close_ups_of
from companion_server.rendering.raster import RasterPicture
from companion_server.vision.ink import Ink, inks_of
from model_export.icons import iconify
from model_export.icons.gallery import RenderedSet

MARGIN_PX = 8
BOX_ERROR_PX = 0.4


class Medium(NamedTuple):
    scale: int
    sizes_px: tuple[int, ...]
    jpeg: bool = False


SHARP, SMALL, COMPRESSED = Medium(2, (16, 20, 24)), Medium(1, (20, 24)), Medium(2, (16, 20, 24), jpeg=True)


class Shot(NamedTuple):
    icon_set: RenderedSet
    row: int
    ink: Ink


def shots_of(
    sets: Sequence[RenderedSet], work: Path, counts: dict[Medium, int], rng: Generator
) -> dict[Medium, list[Shot]]:
    """So many from each set, in each medium."""
    shots: dict[Medium, list[Shot]] = {medium: [] for medium in counts}
    for icon_set in sets:
        svgs = {one.full_name: one.svg for one in iconify.drawings(iconify.fetch(work), icon_set.prefix)}
        for medium, count in counts.items():
            for row in rng.integers(len(icon_set.names), size=count).tolist():
                inks = _shot(svgs[icon_set.full_names[row]], medium, rng)
                shots[medium] += [Shot(icon_set, row, ink) for ink in inks]
    return shots


def _shot(svg: str, medium: Medium, rng: Generator) -> Iterator[Ink]:
    """Nothing where the icon is too faint to show."""
    size = int(rng.choice(medium.sizes_px)) * medium.scale
    x, y = MARGIN_PX * medium.scale + rng.random(2) * rng.integers(2)
    side = size + 2 * MARGIN_PX * medium.scale
    placed = re.sub("^<svg ", f'<svg x="{x}" y="{y}" width="{size}" height="{size}" ', svg)
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    page = f'<svg {spaces} width="{side}" height="{side}" color="#345">{placed}</svg>'
    png = resvg_py.svg_to_bytes(svg_string=page, skip_system_fonts=True, background="#fff")
    picture = Image.open(io.BytesIO(bytes(png))).convert("RGB")
    if edges := Image.fromarray(np.asarray(picture)[..., 1] < 230).getbbox():
        if medium.jpeg:
            picture.save(saved := io.BytesIO(), "JPEG", quality=80)
            picture = Image.open(saved)
        box = Box.from_edges(*(edges + rng.normal(0, BOX_ERROR_PX * medium.scale, 4)))
        yield inks_of(close_ups_of(RasterPicture(picture), [box], medium.scale))[0]
