"""How far the ratings of one icon bear on another. A predictor is kernel ridge regression on the default's mistakes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion_server.rating.results import Score
from companion_server.vision.encoder import Vectors

Floats = NDArray[np.float64]

FALLOFF = 1.0
"""How fast likeness fades with the squared distance between two icons' codes."""


class Cases(NamedTuple):
    """Icons to be scored, one row each."""

    features: Vectors
    defaults: Floats
    phrases: NDArray[np.str_]
    """The words that each one's function is judged by."""


def kernel(score: Score, cases: Cases, others: Cases) -> Floats:
    """A part that all icons share, which shifts the whole scale, and a part for icons that are alike."""
    first, second = cases.features.astype(np.float64), others.features.astype(np.float64)
    distances = np.square(first).sum(axis=1)[:, None] + np.square(second).sum(axis=1) - 2 * first @ second.T
    likeness = 1 + np.exp(-FALLOFF * distances / 2)
    if score == "familiarity":
        return likeness
    # A study shows icons with their own functions, and says nothing of a bin that is meant as "Save". So across
    # functions a correction counts only as far as the default finds that the icon fits at all.
    fitting = np.outer(cases.defaults - 1, others.defaults - 1) / 16
    return likeness * (fitting + (cases.phrases[:, None] == others.phrases))


def corrected(defaults: Floats, corrections: Floats) -> Floats:
    return np.clip(defaults + corrections, 1, 5)
