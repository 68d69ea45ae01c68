"""The rater: how strongly a drawing reads as a function, and how familiar it is. It never sees a layer's name."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from companion_server.core.home import SHIPPED_MODELS
from companion_server.core.runtime import open_model
from companion_server.core.scene import Pixels
from companion_server.meaning.functions import Intent, understand
from companion_server.meaning.stored import RATER_FILE
from companion_server.rating.audiences import as_seen_by
from companion_server.results.ratings import Audience, Rating, Reading, Scores, level_of
from companion_server.store.team import Team
from companion_server.studies.applying import with_studies
from companion_server.text.words import key_of
from companion_server.vision.concepts import NOT_ICONS, concepts
from companion_server.vision.encoder import Codes, Vectors, encode
from companion_server.vision.ink import inks_of

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

READINGS = 3
FAINTEST_READING = 0.04
LOWEST_TENTATIVE_SCORE = 3.0
"""For a function that we know only in part, a lower score would say more about us than about the icon."""


@cache
def _model() -> "InferenceSession":
    return open_model(SHIPPED_MODELS / RATER_FILE)


def features_of(codes: Codes) -> Vectors:
    return np.concatenate((codes.meaning, codes.look), axis=1)


def rate_pictures(
    pictures: Sequence[Pixels], functions: Sequence[str | None], team: Team, *, audience: Audience = "everyone"
) -> list[Rating]:
    return rate(encode(inks_of(pictures)), functions, team, audience=audience)


def rate(
    codes: Codes, functions: Sequence[str | None], team: Team, *, audience: Audience = "everyone", studies: bool = True
) -> list[Rating]:
    """Each icon for its own function."""
    return rate_pairs(
        codes, list(zip(range(len(codes)), functions, strict=True)), team, audience=audience, studies=studies
    )


def rate_pairs(
    codes: Codes,
    pairs: Sequence[tuple[int, str | None]],
    team: Team,
    *,
    audience: Audience = "everyone",
    studies: bool = True,
) -> list[Rating]:
    """One rating for each pair of a row of `codes` and a function. Without `studies`, the scores are the defaults."""
    if not pairs:
        return []
    rows = [row for row, _ in pairs]
    functions = [(function or "").strip() for _, function in pairs]
    intents = {function: understand(function, team) for function in set(functions)}
    shares = concepts().shares(codes.meaning)
    support = [
        shares[row] @ intent.fit if (intent := intents[function]) else 0
        for row, function in zip(rows, functions, strict=True)
    ]
    features = features_of(codes)[rows]
    semantics, familiarity = _model().run(None, {"support": np.array(support, np.float32), "codes": features})
    estimates = [
        Scores(score if _can_judge(intents[function], score) else None, familiar)
        for function, score, familiar in zip(functions, semantics.tolist(), familiarity.tolist(), strict=True)
    ]
    seen = as_seen_by(audience, estimates)
    if studies:
        phrases = [intent.phrase if (intent := intents[function]) else "" for function in functions]
        seen = with_studies(audience, seen, features, phrases)
    readings = _readings_of(shares)
    return [
        _rating(function, intents[function], scores, readings[row], audience)
        for row, function, scores in zip(rows, functions, seen, strict=True)
    ]


def _can_judge(intent: Intent | None, semantics: float) -> bool:
    return intent is not None and (intent.thorough or semantics >= LOWEST_TENTATIVE_SCORE)


def _readings_of(shares: Vectors) -> list[list[Reading]]:
    names = concepts().names
    readings = []
    for icon in shares:
        noticed = [Reading(names[row], round(float(icon[row]), 3)) for row in np.flatnonzero(icon >= FAINTEST_READING)]
        noticed.sort(key=lambda reading: -reading.share)
        readings.append([reading for reading in noticed if reading.name not in NOT_ICONS][:READINGS])
    return readings


def _rating(
    function: str, intent: Intent | None, scores: Scores, reads_as: list[Reading], audience: Audience
) -> Rating:
    semantics = scores.semantics and round(scores.semantics, 4)
    familiarity = round(scores.familiarity, 4)
    unjudged = function and semantics is None
    return Rating(
        function=function or None,
        semantics=semantics,
        familiarity=familiarity,
        reads_as=reads_as,
        semantics_level=level_of(semantics) if semantics else None,
        familiarity_level=level_of(familiarity),
        understood_as=intent.phrase if intent and semantics and intent.phrase != key_of(function) else None,
        note="Too little is known about how this function is drawn; try a plainer English word." if unjudged else None,
        audience=audience,
        from_study=list(scores.from_study),
    )
