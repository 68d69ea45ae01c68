"""How likely a suspected fault is a real one. A rule measures, and trees that were fitted on real screens decide."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from companion_server.core.errors import reading_model
from companion_server.core.home import SHIPPED_MODELS

FOLDER = SHIPPED_MODELS / "verdicts"
REPORTED = {"odd-size": 0.7, "off-line": 0.7, "other-family": 0.7, "odd-weight": 0.5}
"""The chance from which a fault is a finding. At these, the rules raise about as many false alarms as each other."""
SURE = 0.9
"""The chance from which it has its rule's own severity."""

Evidence = Mapping[str, float]
"""What speaks for and against a fault. What could not be measured is NaN."""


@dataclass(frozen=True)
class Forest:
    """Boosted decision trees, with all their nodes in one row. A leaf leads to itself."""

    evidence: NDArray[np.str_]
    """The names of the model's inputs."""
    roots: NDArray[np.int32]
    asks: NDArray[np.int32]
    limits: NDArray[np.float32]
    leads_to: NDArray[np.int32]
    """For each node, the next one when its input is within the limit, above it, and unknown."""
    log_odds: NDArray[np.float32]

    def chances(self, cases: Sequence[Evidence]) -> NDArray[np.float32]:
        names = self.evidence.tolist()
        inputs = np.array([[case[name] for name in names] for case in cases], np.float32)
        nodes = np.tile(self.roots, (len(cases), 1))
        while True:
            values = np.take_along_axis(inputs, self.asks[nodes], axis=1)
            further = self.leads_to[nodes, np.where(np.isnan(values), 2, values > self.limits[nodes])]
            if np.array_equal(further, nodes):
                return 1 / (1 + np.exp(-self.log_odds[nodes].sum(axis=1)))
            nodes = further


@cache
def forest_for(rule_id: str) -> Forest:
    with reading_model(FOLDER), np.load(FOLDER / f"{rule_id}.npz") as arrays:
        return Forest(**arrays)
