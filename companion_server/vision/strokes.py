"""Measures the lines of a drawing."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion_server.vision.ink import Ink

INKED = 0.5
_DIAGONAL = 2**0.5


class Strokes(NamedTuple):
    width: float
    """The width of most of the lines, so that dots, joints and arrowheads do not count."""
    thickest: float
    """How thick the drawing's most solid tenth is. In a line icon, that is little more than `width`."""


def strokes_of(coverage: Ink, scale: float = 1) -> Strokes:
    """A pixel's thickness is the shortest run of ink through it, in four directions."""
    lines, places = _lines_through(*coverage.shape)
    runs = _runs(np.append(coverage, np.float32(0))[lines])[places[:, (coverage >= INKED).ravel()]]
    runs[2:] *= _DIAGONAL
    thickness = np.sort(runs.min(axis=0))
    if not len(thickness):
        return Strokes(scale, scale)
    # Weighed by length and not by area, or one solid dot would outvote the lines.
    length = np.cumsum(1 / thickness)
    width = thickness[length.searchsorted(length[-1] / 2)]
    return Strokes(float(width) * scale, float(thickness[int(0.9 * len(thickness))]) * scale)


@lru_cache(maxsize=32)
def _lines_through(rows: int, columns: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The pixels along every row, column and diagonal, end to end, and the four places of each pixel among them.

    Each line has at both ends the number after the last pixel's, which stands for no ink.
    """
    down, across = np.indices((rows, columns)).reshape(2, -1)
    lines, places, start = [], [], 0
    for line_numbers in (down, across, down + across, down + columns - 1 - across):
        order = np.argsort(line_numbers, kind="stable")
        place = np.empty_like(order)
        place[order] = np.arange(len(order)) + 2 * line_numbers[order] + 1
        lines.append(np.full(place.max() + 2, len(order)))
        lines[-1][place] = np.arange(len(order))
        places.append(place + start)
        start += len(lines[-1])
    return np.concatenate(lines), np.stack(places)


def _runs(ink: Ink) -> Ink:
    """For each pixel of a line, all the ink of its run. A run's faint ends count for their share."""
    inked = ink >= INKED
    starts_here = np.append(inked[1:] & ~inked[:-1], False)
    near_ink = inked | np.roll(inked, 1) | starts_here
    numbers = np.cumsum(starts_here)
    return np.bincount(numbers, ink * near_ink).astype(np.float32)[numbers]
