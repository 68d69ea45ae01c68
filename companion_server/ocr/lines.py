"""Finds what look like lines of text, and the surfaces under them, from the edges in a picture at its design's scale.

RapidOCR's own text detector takes longer than all the rest of a check, and takes icons for letters.
"""

from collections.abc import Sequence
from math import ceil, floor

import cv2
import numpy as np
from numpy.typing import NDArray

from companion_server.core.geometry import Box
from companion_server.core.scene import Pixels

LETTER_EDGE, SURFACE_EDGE = 22, 4
"""The least step in grey, of 255, at the edge of a letter and of a surface."""
LETTER_PEAK = 40
"""A letter's edge is this steep somewhere. The pieces into which a faint border breaks are not."""
LINE_HEIGHT_PX = (5, 48)
WORD_GAP = 0.42
"""Marks of a line reach this share of their height towards each other."""
SMALLEST_SURFACE_PX = (24, 18)
TALLEST_ROW_PX = 64

Marks = NDArray[np.int32]
"""Rows of x, y, width and height."""


class Edges:
    """The edges in a picture, and the lines and surfaces that they make. Boxes are in the picture's pixels."""

    def __init__(self, pixels: Pixels) -> None:
        grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
        self._steps = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
        self._marks, self._borders = self._marks_and_borders()

    def lines(self, icons: Sequence[Box]) -> list[Box]:
        """The box of each line's ink. An icon is part of a line only if it is set as close to it as a letter."""
        marks = self._marks
        for icon in icons:
            own = _inside(marks, icon.grown(2))
            if not _is_in_word(marks[own], marks[~own]):
                marks = marks[~own]
        lines = (_around(_without_pictograms(line)) for line in self._joined(marks))
        return [line for line in lines if LINE_HEIGHT_PX[0] <= line.height <= LINE_HEIGHT_PX[1]]

    def surfaces(self) -> list[Box]:
        """The boxes of small closed borders, and of stretches of even colour that are roughly rectangles."""
        _, _, stats, _ = cv2.connectedComponentsWithStats((self._steps < SURFACE_EDGE).view(np.uint8), connectivity=4)
        _, _, width, height, area = stats[1:].T
        kept = (width >= SMALLEST_SURFACE_PX[0]) & (height >= SMALLEST_SURFACE_PX[1]) & (area > 0.4 * width * height)
        boxes = [Box(x - 1, y - 1, across + 1, down + 1) for x, y, across, down, _ in stats[1:][kept].tolist()]
        return [*self._borders, *(box for stack in _stacks(boxes) for box in _surfaces_of(stack))]

    def _marks_and_borders(self) -> tuple[Marks, list[Box]]:
        """Marks are letters, runs of touching letters, and icons. Rules and large pictures are neither."""
        edges = (self._steps >= LETTER_EDGE).view(np.uint8)
        # Text may touch the side of its panel.
        without_sides = cv2.morphologyEx(edges, cv2.MORPH_TOPHAT, np.ones((LINE_HEIGHT_PX[1] + 1, 1), np.uint8))
        count, labels, stats, _ = cv2.connectedComponentsWithStats(without_sides)
        # An edge lies between two pixels, and is marked in the later one.
        marks: Marks = (stats[:, :4] - (0, 0, 1, 1)).astype(np.int32)
        width, height = marks[:, 2], marks[:, 3]
        is_rule = ((height <= 3) & (width > 14)) | ((width <= 2) & (height > 20))
        is_steep = np.bincount(labels[self._steps >= LETTER_PEAK], minlength=count) > 0
        kept = is_steep & (height <= LINE_HEIGHT_PX[1]) & ~is_rule & (np.minimum(width, height) > 0)
        kept[0] = False
        borders = []
        for label in np.flatnonzero(kept & (width >= 18) & ((height >= 12) | (width > 8 * height))):
            x, y, across, down = stats[label, :4]
            middle = labels[y + down // 2, x : x + across] == label
            is_hollow, is_closed = middle.mean() <= 0.2, middle[:2].any() and middle[-2:].any()
            # A large T or L is hollow too, but upright and open.
            kept[label] = not (is_hollow and (is_closed or across > down))
            if is_hollow and is_closed and down > SMALLEST_SURFACE_PX[1]:
                borders.append(Box(*marks[label].tolist()))
        return marks[kept], borders

    def _joined(self, marks: Marks) -> list[Marks]:
        """The marks of each line, from left to right."""
        reaches = np.zeros(self._steps.shape, np.uint8)
        for x, y, width, height in marks.tolist():
            reach = max(WORD_GAP * height, 2)
            reaches[y : y + height, max(floor(x - reach), 0) : ceil(x + width + reach)] = 1
        line_of = cv2.connectedComponents(reaches, connectivity=4)[1][marks[:, 1], marks[:, 0]]
        order = np.lexsort((marks[:, 0], line_of))
        return np.split(marks[order], np.flatnonzero(np.diff(line_of[order])) + 1) if len(marks) else []


def _around(marks: Marks) -> Box:
    return Box.from_edges(*marks[:, :2].min(axis=0).tolist(), *(marks[:, :2] + marks[:, 2:]).max(axis=0).tolist())


def _without_pictograms(line: Marks) -> Marks:
    """The line without a checkbox or missed icon: a square at either end, set apart, that towers over the letters."""
    for end in (0, -1):
        mark = Box(*line[end].tolist())
        rest = line[~_inside(line, mark)]
        if len(rest) and mark.short_side >= max(0.75 * mark.long_side, 9) and mark.gap(_around(rest)) >= 3:
            stands_on_baseline = np.abs(rest[:, 1] + rest[:, 3] - mark.bottom).min() <= 1
            if rest[:, 1].min() - mark.y > 1 + 0.25 * mark.height * stands_on_baseline:
                line = rest
    return line


def _stacks(boxes: Sequence[Box]) -> list[list[Box]]:
    """The boxes in stacks of one width that only a rule parts, from the top down."""
    stacks: list[list[Box]] = []
    for box in boxes:
        above = (one for one in stacks if abs(one[-1].bottom - box.y) <= 3 and _has_same_sides(one[-1], box))
        if stack := next(above, None):
            stack.append(box)
        else:
            stacks.append([box])
    return stacks


def _has_same_sides(one: Box, other: Box) -> bool:
    return abs(one.x - other.x) <= 2 and abs(one.right - other.right) <= 2


def _surfaces_of(stack: Sequence[Box]) -> list[Box]:
    """A list has rows. The parts of a menu, or a window and its title bar, are one surface."""
    has_rows = len(stack) > 1 and all(box.height <= TALLEST_ROW_PX for box in stack)
    return [Box.around(stack), *(stack if has_rows else ())]


def _inside(marks: Marks, box: Box) -> NDArray[np.bool_]:
    x, y, width, height = marks.T
    return (x >= box.x) & (y >= box.y) & (x + width <= box.right) & (y + height <= box.bottom)


def _is_in_word(own: Marks, others: Marks) -> bool:
    """Whether another mark stands on or hangs from the same baseline, as close as the next letter of a word."""
    if not len(own):
        return False
    left, top, right, bottom = _around(own).edges
    x, y, width, height = others.T
    gaps = np.maximum(x - right, left - x - width)
    descent = y + height - bottom
    is_level = (descent >= -1) & (descent <= 0.4 * (bottom - top)) & (height >= 0.6 * (bottom - top))
    return bool((is_level & (gaps <= 1 + 0.08 * (bottom - top))).any())
