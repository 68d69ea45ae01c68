"""How often a study's predictor is used, where it should be and where it should not. The raters are simulated.

python -m benchmarks.studies
"""

from collections.abc import Callable
from statistics import fmean

import numpy as np
from msgspec.structs import astuple

from companion_server.rating.catalogue import catalogue
from companion_server.rating.rater import features_of
from companion_server.studies.kernel import Cases, Floats
from companion_server.studies.records import Trial
from companion_server.studies.screening import Vote
from companion_server.studies.trial import try_predictor

RUNS = 100
FUNCTIONS, ICONS_EACH = 10, 5
RATERS = (10, 30)
GENEROSITY_SD, VOTE_SD = 0.5, 0.7

# How far the raters' mean opinion is from the default, with a row for each function.
EFFECTS: dict[str, Callable[[np.random.Generator], Floats]] = {
    "agree with the default": lambda rng: np.zeros((FUNCTIONS, ICONS_EACH)),
    "differ at random on each icon": lambda rng: rng.normal(0, 0.7, (FUNCTIONS, ICONS_EACH)),
    "rate every icon a level lower": lambda rng: -np.ones((FUNCTIONS, ICONS_EACH)),
    "differ by kind of drawing": lambda rng: rng.choice([-1.0, 1.0], (FUNCTIONS, 1)).repeat(ICONS_EACH, axis=1),
}


def simulated_trial(effect: str, raters: int, rng: np.random.Generator) -> Trial:
    """A study of the familiarity of real reference icons, five of each kind."""
    icons = catalogue()
    kinds = icons.readings[:, 0]
    common = rng.choice(np.flatnonzero(np.bincount(kinds) >= ICONS_EACH), FUNCTIONS, replace=False)
    rows = np.concatenate([rng.choice(np.flatnonzero(kinds == kind), ICONS_EACH, replace=False) for kind in common])
    cases = Cases(features_of(icons.codes.take(rows)), icons.familiarity[rows].astype(float), kinds[rows].astype(str))
    opinions = cases.defaults + EFFECTS[effect](rng).ravel()
    answers = opinions[:, None] + rng.normal(0, GENEROSITY_SD, raters) + rng.normal(0, VOTE_SD, (len(rows), raters))
    votes = [
        [Vote(f"simulated-{rater}", point) for rater, point in enumerate(points)]
        for points in answers.round().clip(1, 5).astype(int).tolist()
    ]
    return try_predictor("everyone", "familiarity", cases, votes, icons.varieties[rows].astype(np.int32))[0]


def main() -> None:
    rng = np.random.default_rng(0)
    print("| Simulated raters | Raters | Used | Precision | Recall | Error |\n|---|---|---|---|---|---|")
    for effect in EFFECTS:
        for raters in RATERS:
            trials = [simulated_trial(effect, raters, rng) for _ in range(RUNS)]
            before, after = np.mean([(astuple(one.default), astuple(one.predictor)) for one in trials], axis=0)
            figures = " | ".join(f"{old:.2f} → {new:.2f}" for old, new in zip(before, after, strict=True))
            print(f"| {effect} | {raters} | {fmean(one.verdict == 'used' for one in trials):.0%} | {figures} |")


if __name__ == "__main__":
    main()
