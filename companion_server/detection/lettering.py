"""Tells from pixels alone whether an icon has a label, for screenshots and for text that was turned into outlines."""

import numpy as np
from numpy.typing import NDArray

from companion_server.core.geometry import Box
from companion_server.core.scene import Pixels

EDGE_STEP = 24
LEAST_EDGES = 7
"""A row of pixels through three letters crosses about this many."""


def has_lettering_beside(pixels: Pixels, icon: Box, icons: NDArray[np.float32]) -> bool:
    x, y = icon.centre
    to_the_right = Box(icon.right + 2, y - 9, 40 + icon.long_side, 18)
    below = Box(x - 22, icon.bottom + 3, 44, 18)
    return any(_is_lettered(pixels, strip, icons) for strip in (to_the_right, below))


def _is_lettered(pixels: Pixels, strip: Box, icons: NDArray[np.float32]) -> bool:
    left, top, right, bottom = (max(int(edge), 0) for edge in strip.edges)
    grey = pixels[top:bottom, left:right, 1].astype(np.int16)
    if min(grey.shape) < 3:
        return False
    steps = grey[:, 1:] - grey[:, :-1]
    rising = steps > EDGE_STEP
    stroke_starts = rising[:, 1:] & ~rising[:, :-1]
    in_the_way = (icons[:, 1] < bottom) & (icons[:, 1] + icons[:, 3] > top) & (icons[:, 0] < right)
    for x, _, width, _ in icons[in_the_way & (icons[:, 0] + icons[:, 2] > left)]:
        stroke_starts[:, max(int(x) - left - 3, 0) : max(int(x + width) - left + 2, 0)] = False
    return bool((2 * stroke_starts.sum(axis=1) >= LEAST_EDGES).sum() >= 2)
