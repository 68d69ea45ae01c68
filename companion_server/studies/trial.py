"""Fits a predictor, and tries it against the default on icons that it has not seen."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from scipy import stats
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import precision_recall_fscore_support, root_mean_squared_error
from sklearn.model_selection import GroupKFold

from companion_server.results.ratings import LEVELS, Audience, Score, level_of
from companion_server.studies.kernel import Cases, Floats, corrected, kernel
from companion_server.studies.records import FEWEST_RATERS, FOLDS, Accuracy, Trial
from companion_server.studies.screening import Vote
from companion_server.studies.summary import commonest

# Variances, in levels squared. They are set beforehand, as a team's study is too small to tune them as well.
CORRECTION_VARIANCE = 2.0
VOTE_VARIANCE = 1.0
QUIRK_VARIANCE = 0.1
"""The variance of what is peculiar to one icon, and would remain with any number of raters."""

LEAST_GAIN = 0.05
"""The share of the default's error that a predictor must remove."""
CONFIDENCE = 0.975

Votes = Sequence[Sequence[Vote]]
"""The votes on each case."""


def try_predictor(
    audience: Audience, score: Score, cases: Cases, votes: Votes, drawings: NDArray[np.int32]
) -> tuple[Trial, Floats | None]:
    """The trial and, for a winner, its weights fitted to all cases. Cases of one drawing share a fold."""
    raters = len({vote.rater for of_case in votes for vote in of_case})
    trial = Trial(audience=audience, score=score, raters=raters, icons=len(set(drawings)), verdict="no-clear-win")
    if raters < FEWEST_RATERS:
        return replace(trial, verdict="too-few-raters"), None
    if trial.icons < FOLDS:
        return replace(trial, verdict="too-few-icons"), None

    means = np.array([fmean(vote.point for vote in of_case) for of_case in votes])
    trust = 1 / (VOTE_VARIANCE / np.array([len(of_case) for of_case in votes]) + QUIRK_VARIANCE)
    bearings, mistakes = kernel(score, cases, cases), means - cases.defaults
    corrections = np.empty(len(means))
    for seen, unseen in GroupKFold(FOLDS).split(means, groups=drawings):
        model = _fitted(bearings[np.ix_(seen, seen)], mistakes[seen], trust[seen])
        corrections[unseen] = model.predict(bearings[np.ix_(unseen, seen)])
    predicted = corrected(cases.defaults, corrections)

    default, predictor = _accuracy(cases.defaults, means, votes), _accuracy(predicted, means, votes)
    trial = replace(trial, default=default, predictor=predictor)
    if _is_better(predictor, default) and _is_beyond_chance(predicted, cases.defaults, votes, drawings):
        return replace(trial, verdict="used"), _fitted(bearings, mistakes, trust).dual_coef_
    return trial, None


def _fitted(bearings: Floats, mistakes: Floats, trust: Floats) -> KernelRidge:
    return KernelRidge(alpha=1 / CORRECTION_VARIANCE, kernel="precomputed").fit(bearings, mistakes, sample_weight=trust)


def _accuracy(scores: Floats, means: Floats, votes: Votes) -> Accuracy:
    chosen = [LEVELS[commonest(of_case) - 1] for of_case in votes]
    precision, recall, *_ = precision_recall_fscore_support(
        chosen, list(map(level_of, scores)), average="weighted", zero_division=0
    )
    return Accuracy(
        *(round(float(figure), 3) for figure in (precision, recall, root_mean_squared_error(means, scores)))
    )


def _is_better(predictor: Accuracy, default: Accuracy) -> bool:
    is_closer = predictor.error < (1 - LEAST_GAIN) * default.error
    return is_closer and predictor.precision + predictor.recall >= default.precision + default.recall


def _is_beyond_chance(predicted: Floats, defaults: Floats, votes: Votes, drawings: NDArray[np.int32]) -> bool:
    """A one-sided t-test on the gain in squared error, with both the icons and the raters taken as samples.

    A few generous raters lift every icon alike, which a test over icons alone would take for a finding.
    """
    by_drawing, by_rater = defaultdict(list), defaultdict(list)
    for ours, default, of_case, drawing in zip(predicted, defaults, votes, drawings, strict=True):
        for rater, point in of_case:
            gain = (point - default) ** 2 - (point - ours) ** 2
            by_drawing[drawing].append(gain)
            by_rater[rater].append(gain)
    samples = [list(map(fmean, gains.values())) for gains in (by_drawing, by_rater)]
    doubt = np.hypot(*map(stats.sem, samples))
    return bool(min(map(fmean, samples)) > stats.t.ppf(CONFIDENCE, min(map(len, samples)) - 1) * doubt)
