"""Fits the confidence of tooltips and infotips to judged examples."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import msgspec
import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from companion_server.results.tips import PARTS, Part
from companion_server.tips.confidence import FITS_PATH, IS_CONTROL, IS_RIGHT, Confidence, Evidence, LogisticFit
from model_export.tips.examples import Example, read_examples

PRESELECTED: dict[Part, float] = {"tooltip": 0.9, "infotip": 0.96}
"""For an infotip, about the lowest from which two in a hundred are wrong. For a tooltip that would be 0.95, which
leaves seven controls in ten without one.
"""
FREEDOM: dict[Part, float] = {"tooltip": 1.5, "infotip": 0.6}
"""scikit-learn's C."""
FOLDS = 10
BARS = (0.8, 0.85, 0.9, 0.92, 0.93, 0.94, 0.95, 0.96, 0.97)
BANDS = (0, 0.5, 0.8, 0.9, 0.95, 1.01)


def write_fits(report: Callable[[str], object]) -> None:
    fits = {}
    for part in PARTS:
        judged = [example for example in read_examples(part) if example.verdict]
        fits[part] = fit_to(judged, part)
        for line in measure(judged, part):
            report(line)
    FITS_PATH.write_bytes(msgspec.json.format(msgspec.json.encode(fits), indent=1) + b"\n")


def fit_to(examples: Sequence[Example], part: Part) -> Confidence:
    """Where the evidence tells how the thing was seen, its being a control is a condition of its own."""

    def condition(among: Sequence[Example], *, of_control: bool) -> LogisticFit:
        evidence = [
            {name: value for name, value in one.evidence.items() if name.startswith("seen ") == of_control}
            for one in among
        ]
        holds = [one.verdict != "no control" if of_control else one.verdict == "right" for one in among]
        return _logistic(evidence, holds, FREEDOM[part])

    if part == "infotip":
        return Confidence({IS_RIGHT: condition(examples, of_control=False)}, PRESELECTED[part])
    controls = [example for example in examples if example.verdict != "no control"]
    conditions = {
        IS_CONTROL: condition(examples, of_control=True),
        IS_RIGHT: condition(controls, of_control=False),
    }
    return Confidence(conditions, PRESELECTED[part])


def held_out(examples: Sequence[Example], part: Part) -> list[float]:
    """Each example's probability by a fit that saw nothing of its product."""
    probabilities = [0.0] * len(examples)
    for seen, unseen in GroupKFold(FOLDS).split(examples, groups=[example.product for example in examples]):
        fit = fit_to([examples[row] for row in seen], part)
        for row in unseen:
            probabilities[row] = fit.probability(examples[row].evidence)
    return probabilities


def measure(examples: Sequence[Example], part: Part) -> list[str]:
    said, right = np.array(held_out(examples, part)), np.array([example.verdict == "right" for example in examples])
    lines = [f"{part}: {len(examples)} examples, {right.sum()} of them right. Held out:"]
    for bar in sorted({*BARS, PRESELECTED[part]}):
        lines.append(f"  from {bar}: {(said >= bar).sum()} preselected, {(~right[said >= bar]).sum()} wrong")
    for low, high in pairwise(BANDS):
        if (band := (said >= low) & (said < high)).any():
            lines.append(f"  said {said[band].mean():.2f}, was {right[band].mean():.2f}, of {band.sum()}")
    return lines


def _logistic(evidence: Sequence[Evidence], holds: Sequence[bool], freedom: float) -> LogisticFit:
    columns = DictVectorizer()
    model = LogisticRegression(C=freedom, max_iter=1000).fit(columns.fit_transform(evidence), holds)
    weights = dict(zip(columns.feature_names_, model.coef_[0].round(2).tolist(), strict=True))
    return LogisticFit(round(float(model.intercept_[0]), 2), {name: one for name, one in weights.items() if one})
