"""How likely a suggestion is to be right: logistic fits to judged examples, which `model_export.tips` makes."""

from collections.abc import Mapping
from functools import cache
from math import exp, prod

import msgspec
from msgspec import Struct

from companion_server.core.errors import reading_model
from companion_server.core.home import SHIPPED_MODELS
from companion_server.results.tips import Part

FITS_PATH = SHIPPED_MODELS / "tips-confidence.json"
IS_CONTROL, IS_RIGHT = "is a control", "is right"

Evidence = Mapping[str, float]
"""What speaks for and against a suggestion. What is not named is 0."""


class LogisticFit(Struct, frozen=True):
    intercept: float
    weights: dict[str, float]

    def probability(self, evidence: Evidence) -> float:
        log_odds = self.intercept + sum(self.weights.get(name, 0) * value for name, value in evidence.items())
        return 1 / (1 + exp(-log_odds))


class Confidence(Struct, frozen=True):
    conditions: dict[str, LogisticFit]
    """All of these must hold, so their probabilities are multiplied: no toolbar makes up for a doubtful name."""
    preselected: float
    """The probability from which a suggestion is filled in unasked."""

    def probability(self, evidence: Evidence) -> float:
        return round(prod(fit.probability(evidence) for fit in self.conditions.values()), 3)


@cache
def fit_for(part: Part) -> Confidence:
    """The fit for an icon's tooltip, or a label's infotip."""
    with reading_model(FITS_PATH):
        return msgspec.json.decode(FITS_PATH.read_bytes(), type=dict[str, Confidence])[part]
