"""Ink maps: an icon with its colour, backdrop, padding and export size taken away."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from companion_server.core.scene import Pixels

INK_PX = 40
MARGIN_PX = 2
VISIBLE_INK = 0.25

Ink = NDArray[np.float32]
"""How inked each pixel is: 0 is backdrop and 1 is full ink."""
Inks = NDArray[np.float32]
"""Icons x INK_PX x INK_PX."""


def backdrop_of(pixels: Pixels) -> NDArray[np.uint8]:
    """The median colour of the picture's rim."""
    rim = np.concatenate((pixels[0], pixels[-1], pixels[1:-1, 0], pixels[1:-1, -1]))
    return np.sort(rim, axis=0)[len(rim) // 2]


def coverage_of(pixels: Pixels) -> Ink:
    """How far each pixel is from the backdrop, in place. The icon must leave most of the picture's rim free."""
    away = pixels.astype(np.float32) - backdrop_of(pixels)
    # Brightness counts most: JPEG smears colour, and people read shapes by brightness too.
    distance = np.sqrt(np.square(away) @ np.array([0.3, 0.55, 0.15], np.float32))
    return distance / max(float(distance.max()), 8.0)


def framed(coverage: Ink) -> Ink:
    """The inked part, centred and scaled to fill an ink map."""
    inked = coverage > VISIBLE_INK
    rows, columns = np.flatnonzero(inked.any(axis=1)), np.flatnonzero(inked.any(axis=0))
    if not len(rows):
        return np.zeros((INK_PX, INK_PX), np.float32)
    left, top, right, bottom = int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1
    half = max(right - left, bottom - top) / 2 * INK_PX / (INK_PX - 2 * MARGIN_PX)
    x, y = (left + right) / 2, (top + bottom) / 2
    whole = (int(x - half) - 1, int(y - half) - 1, int(x + half) + 1, int(y + half) + 1)
    x, y = x - whole[0], y - whole[1]
    square = Image.fromarray(coverage).crop(whole)
    window = (x - half, y - half, x + half, y + half)
    return np.asarray(square.resize((INK_PX, INK_PX), Image.Resampling.BILINEAR, window))


def inks_of(pictures: Sequence[Pixels]) -> Inks:
    inks = np.empty((len(pictures), INK_PX, INK_PX), np.float32)
    for row, pixels in enumerate(pictures):
        inks[row] = framed(coverage_of(pixels))
    return inks
