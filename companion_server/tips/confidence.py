"""How likely a suggestion is to be right: a logistic fit to judged examples, which `model_export.tips` makes."""

from collections.abc import Mapping
from functools import cache
from math import exp

import msgspec
from msgspec import Struct

from companion_server.core.errors import reading_model
from companion_server.core.home import SHIPPED_MODELS
from companion_server.results.tips import Part

FITS_PATH = SHIPPED_MODELS / "tips-confidence.json"

Evidence = Mapping[str, float]
"""What speaks for and against a suggestion. What is not named is 0."""
AT_MOST = "at most"
"""The evidence that is not weighed: a tooltip is no likelier to be right than the name that it rests on."""


class LogisticFit(Struct, frozen=True):
    intercept: float
    weights: dict[str, float]
    preselected: float
    """The probability from which a suggestion is filled in unasked."""

    def probability(self, evidence: Evidence) -> float:
        log_odds = self.intercept + sum(self.weights.get(name, 0) * value for name, value in evidence.items())
        return round(min(1 / (1 + exp(-log_odds)), evidence.get(AT_MOST, 1)), 3)


@cache
def fit_for(part: Part) -> LogisticFit:
    """The fit for an icon's tooltip, or a label's infotip."""
    with reading_model(FITS_PATH):
        return msgspec.json.decode(FITS_PATH.read_bytes(), type=dict[str, LogisticFit])[part]
