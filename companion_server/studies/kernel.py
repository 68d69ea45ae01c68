"""How far the ratings of one icon bear on another. A predictor is kernel ridge regression on the default's mistakes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion_server.results.ratings import Score
from companion_server.vision.encoder import Vectors

Floats = NDArray[np.float64]

# Squared distances between codes over which likeness fades. Unrelated icons are about 4 apart.
BROAD_REACH = 4.0
CLOSE_REACH = 1.0

FITTING_RANGE = (2.5, 4.5)
"""The default semantics over which an icon goes from not fitting its function to fitting it fully."""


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
    general = 1 + np.exp(-distances / BROAD_REACH)
    if score == "familiarity":
        return general
    # A study shows icons with their own functions, and says nothing of a bin that is meant as "Save". So a correction
    # counts as far as the default finds that an icon fits at all, or else for much the same drawing and function.
    fitting = np.outer(*(np.interp(one.defaults, FITTING_RANGE, (0, 1)) for one in (cases, others)))
    return general * fitting + np.exp(-distances / CLOSE_REACH) * (cases.phrases[:, None] == others.phrases)


def corrected(defaults: Floats, corrections: Floats) -> Floats:
    return np.clip(defaults + corrections, 1, 5)
