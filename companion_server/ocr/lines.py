"""Finds what look like lines of text, and the surfaces under them, from the edges in a picture at its design's scale.

RapidOCR's own text detector takes fifty times as long, and takes icons for letters.
"""

from collections.abc import Sequence
from functools import cached_property
from math import ceil, floor

import cv2
import numpy as np
from numpy.typing import NDArray

from companion_server.core.geometry import Box
from companion_server.core.scene import Pixels

LETTER_EDGE, SURFACE_EDGE = 28, 4
"""The least step in grey, of 255, at the edge of each."""
LINE_HEIGHT_PX = (5, 48)
WORD_GAP = 0.42
"""Marks of a line reach this share of their height towards each other."""
SMALLEST_SURFACE_PX = (24, 18)

Marks = NDArray[np.int32]
"""Rows of x, y, width and height."""


class Edges:
    """Boxes are in the given pixels."""

    def __init__(self, pixels: Pixels) -> None:
        grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
        self._steps = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))

    def lines(self, icons: Sequence[Box]) -> list[Box]:
        """The box of each line's ink. An icon is part of a line only if it is set as close to it as a letter."""
        marks = self._marks
        for icon in icons:
            own = _inside(marks, icon.grown(2))
            if not _is_in_word(marks[own], marks[~own]):
                marks = marks[~own]
        return [line for line in self._joined(marks) if LINE_HEIGHT_PX[0] <= line.height <= LINE_HEIGHT_PX[1]]

    def surfaces(self) -> list[Box]:
        """The box of each stretch of even colour that is roughly a rectangle, give or take what is drawn on it."""
        _, _, stats, _ = cv2.connectedComponentsWithStats((self._steps < SURFACE_EDGE).view(np.uint8), connectivity=4)
        _, _, width, height, area = stats[1:].T
        kept = (width >= SMALLEST_SURFACE_PX[0]) & (height >= SMALLEST_SURFACE_PX[1]) & (area > 0.4 * width * height)
        return [Box(x - 1, y - 1, across + 1, down + 1) for x, y, across, down, _ in stats[1:][kept].tolist()]

    @cached_property
    def _marks(self) -> Marks:
        """Letters, runs of touching letters, and icons; but no rules, borders or large pictures."""
        count, labels, stats, _ = cv2.connectedComponentsWithStats((self._steps >= LETTER_EDGE).view(np.uint8))
        # An edge lies between two pixels, and is marked in the later one.
        marks = stats[:, :4] - np.array([0, 0, 1, 1], np.int32)
        width, height = marks[:, 2], marks[:, 3]
        is_rule = ((height <= 3) & (width > 14)) | ((width <= 2) & (height > 20))
        kept = (np.arange(count) > 0) & (height <= LINE_HEIGHT_PX[1]) & ~is_rule & (np.minimum(width, height) > 0)
        for label in np.flatnonzero(kept & (width >= 18) & (height >= 12)):
            x, y, across, down = stats[label, :4]
            middle = labels[y + down // 2, x : x + across] == label
            kept[label] = middle.mean() > 0.2 or not (middle[:2].any() and middle[-2:].any())
        return marks[kept].astype(np.int32)

    def _joined(self, marks: Marks) -> list[Box]:
        reaches = np.zeros(self._steps.shape, np.uint8)
        for x, y, width, height in marks.tolist():
            reach = max(WORD_GAP * height, 2)
            reaches[y : y + height, max(floor(x - reach), 0) : ceil(x + width + reach)] = 1
        line_of = cv2.connectedComponents(reaches, connectivity=4)[1][marks[:, 1], marks[:, 0]]
        order = np.argsort(line_of, kind="stable")
        firsts = np.flatnonzero(np.diff(line_of[order], prepend=0))
        starts, ends = marks[order, :2], marks[order, :2] + marks[order, 2:]
        edges = np.hstack((np.minimum.reduceat(starts, firsts), np.maximum.reduceat(ends, firsts)))
        return [Box.from_edges(*line) for line in edges.tolist()]


def _inside(marks: Marks, box: Box) -> NDArray[np.bool_]:
    x, y, width, height = marks.T
    return (x >= box.x) & (y >= box.y) & (x + width <= box.right) & (y + height <= box.bottom)


def _is_in_word(own: Marks, others: Marks) -> bool:
    """Whether another mark stands on the same baseline, no further off than the next letter of a word."""
    if not len(own):
        return False
    (left, top), (right, bottom) = own[:, :2].min(axis=0), (own[:, :2] + own[:, 2:]).max(axis=0)
    x, y, width, height = others.T
    gaps = np.maximum(x - right, left - x - width)
    is_level = (np.abs(y + height - bottom) <= 1) & (height >= 0.6 * (bottom - top))
    return bool((is_level & (gaps <= 0.2 * (bottom - top))).any())
