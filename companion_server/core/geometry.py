"""Axis-aligned boxes."""

from collections.abc import Iterable
from math import ceil, floor, hypot
from typing import NamedTuple


class Box(NamedTuple):
    """An upright rectangle. In JSON, `[x, y, width, height]`."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def from_edges(cls, left: float, top: float, right: float, bottom: float) -> "Box":
        return cls(left, top, right - left, bottom - top)

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*(box.edges for box in boxes), strict=True)
        return cls.from_edges(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def edges(self) -> tuple[float, float, float, float]:
        x, y, width, height = self
        return x, y, x + width, y + height

    @property
    def whole_edges(self) -> tuple[int, int, int, int]:
        """The edges, rounded outwards to whole pixels."""
        return floor(self.x), floor(self.y), ceil(self.right), ceil(self.bottom)

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def long_side(self) -> float:
        return max(self.width, self.height)

    @property
    def short_side(self) -> float:
        return min(self.width, self.height)

    def grown(self, margin: float) -> "Box":
        return Box(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def moved(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.width, self.height)

    def scaled(self, factor: float) -> "Box":
        return Box(self.x * factor, self.y * factor, self.width * factor, self.height * factor)

    def rounded(self, digits: int = 2) -> "Box":
        return Box(*(round(float(value), digits) for value in self))

    def holds(self, x: float, y: float) -> bool:
        left, top, width, height = self
        return left <= x <= left + width and top <= y <= top + height

    def encloses(self, other: "Box") -> bool:
        return self.holds(other.x, other.y) and self.holds(other.right, other.bottom)

    def intersection(self, other: "Box") -> "Box | None":
        (x, y, width, height), (other_x, other_y, other_width, other_height) = self, other
        left, top = max(x, other_x), max(y, other_y)
        right, bottom = min(x + width, other_x + other_width), min(y + height, other_y + other_height)
        return Box(left, top, right - left, bottom - top) if left <= right and top <= bottom else None

    def shared_area(self, other: "Box") -> float:
        shared = self.intersection(other)
        return shared.area if shared else 0.0

    def iou(self, other: "Box") -> float:
        shared = self.shared_area(other)
        return shared / (self.area + other.area - shared) if shared else 0.0

    def gap(self, other: "Box") -> float:
        """The shortest distance between the two outlines; 0 when they touch or overlap."""
        across = max(other.x - self.right, self.x - other.right, 0)
        down = max(other.y - self.bottom, self.y - other.bottom, 0)
        return hypot(across, down)
