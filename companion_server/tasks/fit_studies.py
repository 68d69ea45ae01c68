"""Pools all studies, and keeps for each audience and score the predictor that beats the default, if one does."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components

from companion_server.meaning.functions import understand
from companion_server.rating.rater import drawings_of, features_of, rate
from companion_server.results.ratings import AUDIENCES, SCORES, Audience, Score
from companion_server.store.team import Team
from companion_server.studies import store
from companion_server.studies.applying import models_digest
from companion_server.studies.kernel import Cases
from companion_server.studies.making import pixels_of
from companion_server.studies.records import Predictor, Study, StudyFit
from companion_server.studies.screening import Vote, kept, votes_of
from companion_server.studies.trial import try_predictor
from companion_server.vision.encoder import Vectors
from companion_server.vision.glyph import glyphs_of
from companion_server.vision.ink import inks_of

SAME_DRAWING = 0.97
"""The similarity from which two pictures are one drawing, in another size, colour or weight."""

Question = tuple[Audience, Score]
QUESTIONS: list[Question] = list(product(AUDIENCES, SCORES))


class _Rated(NamedTuple):
    """An icon for one function, with what all studies say of it."""

    features: Vectors
    look: Vectors
    phrase: str
    defaults: dict[Question, float | None]
    votes: dict[Question, set[Vote]]
    """Sets, so that answers which were imported into two studies count once."""


def refit() -> StudyFit:
    """Fits the predictors from the stored pictures and answers, with the models of this release."""
    revision = store.state().revision
    if not revision:
        return StudyFit()
    pool: dict[tuple[bytes, str], _Rated] = {}
    for study in store.studies():
        for icon, rated in zip(study.icons, _rated_in(study), strict=True):
            pooled = pool.setdefault(icon.identity, rated)
            for question in QUESTIONS:
                pooled.votes[question] |= rated.votes[question]
    fit = _fit_of(list(pool.values()))
    store.save_fit(fit, revision, models_digest())
    return fit


def _rated_in(study: Study) -> list[_Rated]:
    team, raters = Team(meanings=study.meanings), kept(store.raters_of(study))
    drawings = drawings_of(glyphs_of(inks_of([pixels_of(icon) for icon in study.icons])))
    codes = drawings.codes
    functions = [icon.function for icon in study.icons]
    ratings = {audience: rate(drawings, functions, team, audience=audience, studies=False) for audience in AUDIENCES}
    votes = {
        (audience, score): votes_of((rater for rater in raters if rater.is_in(audience)), score)
        for audience, score in QUESTIONS
    }
    return [
        _Rated(
            features,
            codes.look[row],
            intent.phrase if (intent := understand(functions[row])) else "",
            {(audience, score): getattr(ratings[audience][row], score) for audience, score in QUESTIONS},
            {question: set(votes[question][row]) for question in QUESTIONS},
        )
        for row, features in enumerate(features_of(codes))
    ]


def _fit_of(pool: Sequence[_Rated]) -> StudyFit:
    features, phrases = np.array([icon.features for icon in pool]), np.array([icon.phrase for icon in pool])
    drawings = _drawings_of(np.array([icon.look for icon in pool]))
    trials, predictors = [], []
    for question in QUESTIONS:
        rows = [row for row, icon in enumerate(pool) if icon.votes[question] and icon.defaults[question]]
        cases = Cases(features[rows], np.array([pool[row].defaults[question] for row in rows]), phrases[rows])
        votes = [sorted(pool[row].votes[question]) for row in rows]
        trial, weights = try_predictor(*question, cases, votes, drawings[rows])
        trials.append(trial)
        if weights is not None:
            learnt = cases.defaults.tolist(), cases.phrases.tolist(), weights.tolist()
            predictors.append(Predictor(*question, trial.raters, rows, *learnt))
    return StudyFit(trials, predictors, [row.astype("<f4").tobytes() for row in features])


def _drawings_of(looks: Vectors) -> NDArray[np.int32]:
    """A number for each icon, which copies of one drawing share."""
    return connected_components(looks @ looks.T >= SAME_DRAWING)[1]
