"""Many boxes at once, for finding those near one of them."""

from collections.abc import Sequence

import numpy as np

from companion_server.core.geometry import Box


class Boxes:
    """Sorted from top to bottom, so that a search looks at one band of a page and not at all of it."""

    def __init__(self, boxes: Sequence[Box]) -> None:
        edges = np.array([box.edges for box in boxes], np.float64).reshape(-1, 4)
        self._rows = np.argsort(edges[:, 1], kind="stable")
        self._lefts, self._tops, self._rights, self._bottoms = edges[self._rows].T
        self._tallest = max((box.height for box in boxes), default=0.0)

    def near(self, box: Box, reach: float) -> list[int]:
        """The places in the given list of the boxes within `reach` of this one, the nearest first."""
        if not self._rows.size:  # As for all the layers of a screenshot, which has none.
            return []
        first = self._tops.searchsorted(box.y - reach - self._tallest)
        band = slice(first, self._tops.searchsorted(box.bottom + reach, "right"))
        across = np.maximum(np.maximum(self._lefts[band] - box.right, box.x - self._rights[band]), 0)
        down = np.maximum(np.maximum(self._tops[band] - box.bottom, box.y - self._bottoms[band]), 0)
        gaps = np.hypot(across, down)
        within = np.flatnonzero(gaps <= reach)
        return self._rows[band][within[np.argsort(gaps[within], kind="stable")]].tolist()
