"""Measures the lines of a drawing."""

from typing import NamedTuple

import numpy as np

from companion_server.vision.ink import Ink

INKED = 0.5
_DIAGONAL = 2**0.5


class Strokes(NamedTuple):
    width: float
    """Of most of its lines, so that dots, joints and arrowheads do not count."""
    thickest: float
    """How thick its most solid tenth is. In a line icon, that is little more than `width`."""


def strokes_of(coverage: Ink, scale: float = 1) -> Strokes:
    """A pixel's thickness is the shortest run of ink through it, in four directions."""
    rows, columns = coverage.shape
    down, across = np.indices(coverage.shape)
    runs = [_runs(coverage), _runs(coverage.T).T]
    for diagonal in (down + across, down + columns - 1 - across):
        sheared = np.zeros((rows + columns, columns), np.float32)
        sheared[diagonal, across] = coverage
        runs.append(_runs(sheared)[diagonal, across] * _DIAGONAL)
    thickness = np.sort(np.minimum.reduce(runs)[coverage >= INKED])
    if not len(thickness):
        return Strokes(scale, scale)
    # Weighed by length and not by area, or one solid dot would outvote the lines.
    length = np.cumsum(1 / thickness)
    width = thickness[length.searchsorted(length[-1] / 2)]
    return Strokes(float(width) * scale, float(thickness[int(0.9 * len(thickness))]) * scale)


def _runs(coverage: Ink) -> Ink:
    """For each pixel, all the ink of its run along the row. A run's faint ends count for their share."""
    padded = np.pad(coverage, ((0, 0), (1, 1))).ravel()
    inked = padded >= INKED
    starts_here = np.append(inked[1:] & ~inked[:-1], False)
    near_ink = inked | np.roll(inked, 1) | starts_here
    numbers = np.cumsum(starts_here)
    totals = np.bincount(numbers, padded * near_ink)
    return totals[numbers].reshape(len(coverage), -1)[:, 1:-1].astype(np.float32)
