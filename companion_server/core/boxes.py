"""Many boxes at once, for finding those near one of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import numpy as np

from companion_server.core.geometry import Box


class Boxes:
    """Boxes sorted from top to bottom, so that a search looks at one band of a page and not at all of it."""

    def __init__(self, boxes: Sequence[Box]) -> None:
        edges = np.array([box.edges for box in boxes], np.float64).reshape(-1, 4)
        self._rows = np.argsort(edges[:, 1], kind="stable")
        # With right and bottom negated, one subtraction gives the gaps on all four sides.
        self._edges = np.ascontiguousarray((edges[self._rows] * (1, 1, -1, -1)).T)
        self._tops: list[float] = self._edges[1].tolist()
        self._tallest = max((box.height for box in boxes), default=0.0)

    def near(self, box: Box, reach: float) -> list[int]:
        """The indices of the boxes within `reach` of this one, the nearest first."""
        left, top, right, bottom = box.edges
        first, end = bisect_left(self._tops, top - reach - self._tallest), bisect_right(self._tops, bottom + reach)
        if first >= end:
            return []
        sides = self._edges[:, first:end] - np.array((right, bottom, -left, -top))[:, None]
        across, down = np.maximum(np.maximum(sides[:2], sides[2:]), 0)
        gaps = np.hypot(across, down)
        (within,) = (gaps <= reach).nonzero()
        return self._rows[first:end][within[gaps[within].argsort(kind="stable")]].tolist()
