"""Puts the winning predictors to use. Every rating comes by here, so it needs NumPy alone."""

import hashlib
from collections.abc import Sequence
from functools import cache

import numpy as np

from companion_server.core.home import SHIPPED_MODELS
from companion_server.results.ratings import Audience, Scores
from companion_server.studies import store
from companion_server.studies.kernel import Cases, corrected, kernel
from companion_server.studies.records import Predictor, StudyFit
from companion_server.vision.encoder import Vectors

OUT_OF_DATE = "Your studies are not in use until you run `glyphwise study fit`, as the models or answers have changed."


@cache
def models_digest() -> str:
    """A fit holds these models' codes and corrects their scores, so it means nothing to any others."""
    files = ("encoder.onnx", "concepts.npz", "rater.onnx", "dictionary/labels.onnx", "dictionary/calibration.json")
    return hashlib.sha256(b"".join((SHIPPED_MODELS / file).read_bytes() for file in files)).hexdigest()


def current_fit() -> StudyFit | None:
    """The stored fit. None when the studies need fitting again."""
    state = store.state()
    if not state.revision:
        return StudyFit()
    is_current = (state.fitted_revision, state.fitted_models) == (state.revision, models_digest())
    return store.fit_at(state) if is_current else None


def study_note(audience: Audience) -> str | None:
    """One sentence on what the team's studies do to this audience's scores, if anything."""
    fit = current_fit()
    if fit is None:
        return OUT_OF_DATE
    used = [predictor for predictor in fit.predictors if predictor.audience == audience]
    if not used:
        return None
    source = f"predicted from the answers of {max(predictor.raters for predictor in used):,} raters in your studies"
    if len(used) > 1:
        return f"Both scores are {source}."
    return f"{used[0].score.capitalize()} is {source}; the other score is the default estimate."


def with_studies(audience: Audience, defaults: list[Scores], features: Vectors, phrases: Sequence[str]) -> list[Scores]:
    """The scores, corrected by the team's studies. A function that the default cannot judge stays unjudged."""
    fit = current_fit() or StudyFit()
    scores = list(defaults)
    for predictor in fit.predictors:
        if predictor.audience != audience:
            continue
        score = predictor.score
        values = [getattr(default, score) for default in defaults]
        rows = [row for row, value in enumerate(values) if value is not None]
        cases = Cases(features[rows], np.array(values, float)[rows], np.array(phrases)[rows])
        corrections = kernel(score, cases, _studied(fit, predictor)) @ np.array(predictor.weights)
        for row, value in zip(rows, corrected(cases.defaults, corrections).tolist(), strict=True):
            scores[row] = scores[row]._replace(**{score: value}, from_study=(*scores[row].from_study, score))
    return scores


def _studied(fit: StudyFit, predictor: Predictor) -> Cases:
    features = np.frombuffer(b"".join(fit.features[row] for row in predictor.rows), "<f4")
    return Cases(features.reshape(len(predictor.rows), -1), np.array(predictor.defaults), np.array(predictor.phrases))
