"""Fits the confidence of tooltips and infotips to judged examples."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

import msgspec
import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from companion_server.results.tips import PARTS, Part
from companion_server.tips.confidence import FITS_PATH, IS_CONTROL, IS_RIGHT, Confidence, Evidence, LogisticFit
from model_export.tips.examples import Example, read_examples

PRESELECTED: dict[Part, float] = {"tooltip": 0.93, "infotip": 0.96}
"""By `measure`, with products weighed equally. For an infotip, the lowest from which two in a hundred are wrong. No bar
gives a tooltip that, and above this one only fewer are preselected.
"""
FREEDOM: dict[Part, float] = {"tooltip": 1.0, "infotip": 0.6}
"""scikit-learn's C."""
APPLICATION_WEIGHT = 2
"""Templates, mockups and tables of labels are most of the examples, and are easier than real applications."""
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
        weights = [APPLICATION_WEIGHT if one.is_of_application else 1 for one in among]
        return _logistic(evidence, holds, weights, FREEDOM[part])

    if part == "infotip":
        return Confidence({IS_RIGHT: condition(examples, of_control=False)}, PRESELECTED[part])
    controls = [example for example in examples if example.verdict != "no control"]
    conditions = {
        IS_CONTROL: condition(examples, of_control=True),
        IS_RIGHT: condition(controls, of_control=False),
    }
    return Confidence(conditions, PRESELECTED[part])


def held_out(examples: Sequence[Example], part: Part) -> list[tuple[Example, float]]:
    """The examples of real applications, each with its probability by a fit that saw nothing of its product."""
    products = sorted({example.product for example in examples if example.is_of_application})
    fits = {product: fit_to([one for one in examples if one.product != product], part) for product in products}
    return [(one, fits[one.product].probability(one.evidence)) for one in examples if one.is_of_application]


def measure(examples: Sequence[Example], part: Part) -> list[str]:
    tested, probabilities = zip(*held_out(examples, part), strict=True)
    said, right = np.array(probabilities), np.array([example.verdict == "right" for example in tested])
    sizes = Counter(example.product for example in tested)
    weights = np.array([1 / sizes[example.product] for example in tested])
    lines = [f"{part}: {len(examples)} examples; {len(tested)} of {len(sizes)} applications, {right.sum()} right."]
    for bar in sorted({*BARS, PRESELECTED[part]}):
        if (sure := said >= bar).any():
            lines.append(
                f"  from {bar}: {sure.sum()} preselected, {(~right[sure]).sum()} wrong; with products weighed equally,"
                f" {np.average(sure, weights=weights):.0%} preselected,"
                f" {np.average(~right[sure], weights=weights[sure]):.1%} of them wrong"
            )
    for low, high in pairwise(BANDS):
        if (band := (said >= low) & (said < high)).any():
            lines.append(f"  said {said[band].mean():.2f}, was {right[band].mean():.2f}, of {band.sum()}")
    return lines


def _logistic(
    evidence: Sequence[Evidence], holds: Sequence[bool], counts: Sequence[int], freedom: float
) -> LogisticFit:
    columns = DictVectorizer()
    model = LogisticRegression(C=freedom, max_iter=1000).fit(columns.fit_transform(evidence), holds, counts)
    weights = dict(zip(columns.feature_names_, model.coef_[0].round(2).tolist(), strict=True))
    return LogisticFit(round(float(model.intercept_[0]), 2), {name: one for name, one in weights.items() if one})
