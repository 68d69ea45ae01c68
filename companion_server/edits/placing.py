"""Finds free room on the canvas for badges, name tags and bubbles."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, product
from math import floor

from companion_server.core.geometry import Box

Point = tuple[float, float]


class Occupied:
    """Boxes that must stay uncovered, in a grid, so that a look-up costs the same on a sheet of any size."""

    def __init__(self, cell_side: float, boxes: Iterable[Box] = ()) -> None:
        self._cell_side = cell_side
        self._cells: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)
        for box in boxes:
            self.add(box)

    def add(self, box: Box) -> None:
        for cell in self._cells_under(box):
            self._cells[cell].append(box)

    def leaves_free(self, box: Box) -> bool:
        return not any(box.shared_area(other) for cell in self._cells_under(box) for other in self._cells.get(cell, ()))

    def crossed_by(self, start: Point, end: Point, apart_from: Box | None = None) -> bool:
        """Whether the line runs through a box, other than those that overlap `apart_from`."""
        span = Box.around((Box(*start, 0, 0), Box(*end, 0, 0)))
        boxes = {box for cell in self._cells_under(span) for box in self._cells.get(cell, ())}
        return any(_runs_through(start, end, box) and not (apart_from and apart_from.shared_area(box)) for box in boxes)

    def _cells_under(self, box: Box) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = (floor(edge / self._cell_side) for edge in box.edges)
        return product(range(left, right + 1), range(top, bottom + 1))


def _runs_through(start: Point, end: Point, box: Box) -> bool:
    """Clips the line to the box, along one axis and then the other."""
    enters, leaves = 0.0, 1.0
    for first, last, low, high in zip(start, end, (box.x, box.y), (box.right, box.bottom), strict=True):
        if first != last:
            at_low, at_high = sorted(((low - first) / (last - first), (high - first) / (last - first)))
            enters, leaves = max(enters, at_low), min(leaves, at_high)
        elif not low < first < high:
            return False
    return enters < leaves


def places_beside(anchor: Box, width: float, height: float, gap: float) -> list[Box]:
    """Below and above the anchor, centred on it and then flush with its edges; then to its right and left."""
    x, y = anchor.centre
    rows = (anchor.bottom + gap, anchor.y - gap - height)
    columns = (anchor.right + gap, anchor.x - gap - width)
    corners = [
        *((x - width / 2, top) for top in rows),
        *((left, top) for top in rows for left in (anchor.x, anchor.right - width)),
        *((left, y - height / 2) for left in columns),
    ]
    return [Box(left, top, width, height) for left, top in corners]


def rings_around(anchor: Box, width: float, height: float, gap: float) -> Iterator[list[Box]]:
    """The places beside the anchor, ever further out.

    The steps lengthen, so that even a packed sheet is soon left behind.
    """
    for ring in count():
        yield places_beside(anchor, width, height, gap + ring * (height + gap) * max(1, ring / 6))


def nearest_point(box: Box, x: float, y: float) -> Point:
    return min(max(x, box.x), box.right), min(max(y, box.y), box.bottom)


def shortest_link(one: Box, other: Box) -> tuple[Point, Point]:
    """The ends of a line between the two outlines, which points at the middle of the first."""
    end = nearest_point(other, *one.centre)
    return nearest_point(one, *end), end
