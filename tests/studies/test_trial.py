"""The choice between predictor and default, on made-up codes and simulated raters."""

import numpy as np

from companion_server.studies.kernel import Cases
from companion_server.studies.screening import Vote
from companion_server.studies.trial import try_predictor
from tests.studies.simulated import points


def trial_of(truth, seed=0, *, icons=30, raters=20, copies=1, generosity=0.3):
    """`truth` gives the raters' mean opinion from the default scores, a trait of the drawings and a generator."""
    rng = np.random.default_rng(seed)
    trait = rng.choice([-1, 1], icons)
    features = np.column_stack((trait * 0.6, rng.normal(0, 0.2, (icons, 40)))).astype(np.float32)
    defaults = rng.uniform(2.3, 3.7, icons)
    rows = np.arange(icons).repeat(copies)
    opinions = truth(defaults, trait, rng)[rows]
    answers = [points(opinions, rng, generosity=generosity) for _ in range(raters)]
    votes = [[Vote(f"simulated-{n}", point) for n, point in enumerate(column)] for column in zip(*answers, strict=True)]
    cases = Cases(features[rows], defaults[rows], rows.astype(str))
    return try_predictor("everyone", "familiarity", cases, votes, rows)[0]


def dislike_of_a_trait(defaults, trait, _):
    return defaults - trait


def test_what_the_default_misses_is_learnt():
    trial = trial_of(dislike_of_a_trait)
    assert trial.verdict == "used"
    assert trial.predictor.error < trial.default.error / 2
    assert trial.predictor.precision > trial.default.precision
    assert trial.predictor.recall > trial.default.recall


def test_a_few_generous_or_harsh_raters_are_no_win():
    trials = [trial_of(lambda defaults, *_: defaults, seed, raters=6, generosity=0.8) for seed in range(15)]
    assert sum(trial.predictor.error < 0.9 * trial.default.error for trial in trials) >= 5
    assert {trial.verdict for trial in trials} == {"no-clear-win"}


def test_copies_of_a_drawing_share_a_fold():
    """These quirks can only be memorised, which a copy in another fold would reward."""
    trial = trial_of(lambda defaults, _, rng: defaults + rng.normal(0, 1, len(defaults)), copies=4)
    assert (trial.icons, trial.verdict) == (30, "no-clear-win")
    assert trial.predictor.error > 0.9 * trial.default.error


def test_a_small_study_is_not_tried():
    assert trial_of(dislike_of_a_trait, raters=4).verdict == "too-few-raters"
    assert trial_of(dislike_of_a_trait, icons=9, copies=3).verdict == "too-few-icons"
