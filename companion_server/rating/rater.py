"""The rater: how strongly a drawing reads as a function, and how familiar it is. It never sees a layer's name."""

from collections.abc import Container, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from companion_server.core.home import SHIPPED_MODELS
from companion_server.core.runtime import open_model
from companion_server.meaning.dictionary import damped, dictionary
from companion_server.meaning.functions import Intent, understand
from companion_server.meaning.spelling import content_words
from companion_server.meaning.words import phrase_key
from companion_server.rating.audiences import as_seen_by
from companion_server.rating.stored import RATER_FILE
from companion_server.results.ratings import NEUTRAL, Audience, Rating, Reading, Scores, Source, level_of
from companion_server.store.team import Team
from companion_server.studies.applying import with_studies
from companion_server.vision.concepts import NOT_ICONS, concepts
from companion_server.vision.encoder import Codes, Vectors
from companion_server.vision.glyph import Glyph, codes_of, shares_of, shares_when_named
from companion_server.vision.identity import source_of
from companion_server.vision.vocabulary import names_by_alias

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

READINGS = 3
FAINTEST_READING = 0.04
CLEAR_READING = 0.5
"""From this share on, a drawing is taken for its strongest reading. Below it, we do not know the drawing."""
LEAST_LEGIBLE = 0.01
AGREED_SUPPORT = 0.8
"""The support for a drawing to which the team gives this very meaning."""

NOT_UNDERSTOOD = "Too little is known about how this function is drawn; try a plainer English word."
NO_USUAL_ICON = "This function has no usual icon, so no drawing says it without a label."
UNKNOWN_DRAWING = "Glyphwise does not know this drawing, so people may read it better than it does."


class Drawings(NamedTuple):
    """What the rater needs of some icons."""

    codes: Codes
    subjects: Sequence[str]
    sources: Sequence[Source | None]
    vouched: Container[int] = ()
    """The rows of the icons that the team's library has for the very function that they are rated for."""
    shares: Vectors | None = None
    """The icons' readings, where more is known than their codes and subjects say."""


def drawings_of(glyphs: Sequence[Glyph]) -> Drawings:
    sources = [next((source_of(match) for match in glyph.matches if match.is_exact), None) for glyph in glyphs]
    return Drawings(codes_of(glyphs), [glyph.subject for glyph in glyphs], sources, shares=shares_of(glyphs))


def unknown_drawings(codes: Codes) -> Drawings:
    """Drawings as the encoder alone sees them."""
    return Drawings(codes, [""] * len(codes), [None] * len(codes))


def features_of(codes: Codes) -> Vectors:
    return np.concatenate((codes.meaning, codes.look), axis=1)


def rate(
    drawings: Drawings,
    functions: Sequence[str | None],
    team: Team,
    *,
    audience: Audience = "everyone",
    studies: bool = True,
) -> list[Rating]:
    """Rates each icon for its own function."""
    pairs = list(zip(range(len(drawings.codes)), functions, strict=True))
    return rate_pairs(drawings, pairs, team, audience=audience, studies=studies)


def rate_pairs(
    drawings: Drawings,
    pairs: Sequence[tuple[int, str | None]],
    team: Team,
    *,
    audience: Audience = "everyone",
    studies: bool = True,
) -> list[Rating]:
    """One rating for each pair of a drawing's row and a function. Without `studies`, the scores are the defaults."""
    if not pairs:
        return []
    codes, subjects, sources, vouched, shares = drawings
    rows, functions = [row for row, _ in pairs], [(function or "").strip() for _, function in pairs]
    intents = {function: understand(function) for function in set(functions)}
    shares = shares_when_named(codes, subjects) if shares is None else shares
    vectors = dictionary().vectors_of(codes, subjects)
    legible = np.maximum(1 - shares[:, concepts().rows["scribble"]], LEAST_LEGIBLE)
    supports = [
        max(
            _support(intents[function], vectors[row]) * legible[row],
            AGREED_SUPPORT if row in vouched else _agreed_support(function, shares[row], team),
        )
        for row, function in zip(rows, functions, strict=True)
    ]
    features = features_of(codes)[rows]
    semantics, by_likeness = scores_of(np.array(supports, np.float32), features)
    familiarity = np.maximum(by_likeness, (shares @ dictionary().familiarity)[rows])
    estimates = [
        Scores(score if support else None, familiar)
        for support, score, familiar in zip(supports, semantics.tolist(), familiarity.tolist(), strict=True)
    ]
    seen = as_seen_by(audience, estimates)
    if studies:
        phrases = [intent.phrase if (intent := intents[function]) else "" for function in functions]
        seen = with_studies(audience, seen, features, phrases)
    readings = [_readings_of(*icon) for icon in zip(shares, subjects, strict=True)]
    return [
        _rating(function, intents[function], scores, readings[row], sources[row], audience)
        for row, function, scores in zip(rows, functions, seen, strict=True)
    ]


def scores_of(supports: Vectors, features: Vectors) -> list[Vectors]:
    """Semantics, from the share of people who would read each icon rightly, and familiarity from its features."""
    return _model().run(None, {"support": supports, "codes": features})


@cache
def _model() -> "InferenceSession":
    return open_model(SHIPPED_MODELS / RATER_FILE)


def _support(intent: Intent | None, icon: Vectors) -> float:
    """The share of people who would read the icon as the function. 0 only for a function that is not understood."""
    if intent is None:
        return 0
    calibration = dictionary().calibration
    (evidence,) = damped(intent.evidence(icon[None]), len(intent.phrase.split()), calibration.damping)
    log_odds = np.interp(evidence, calibration.evidence, calibration.log_odds)
    return float(1 / (1 + np.exp(-log_odds)))


def _agreed_support(function: str, shares: Vectors, team: Team) -> float:
    agreed = (name for name, meaning in team.meanings.items() if phrase_key(meaning) == phrase_key(function))
    rows = [concepts().rows[drawn] for name in agreed if (drawn := names_by_alias().get(name, name)) in concepts().rows]
    share = float(shares[rows].sum())
    return AGREED_SUPPORT * share if share >= CLEAR_READING else 0


def _readings_of(shares: Vectors, subject: str) -> list[Reading]:
    names = concepts().names
    noticed = [Reading(names[row], round(float(shares[row]), 3)) for row in np.flatnonzero(shares >= FAINTEST_READING)]
    if subject and subject not in concepts().rows and shares.max() < CLEAR_READING:
        noticed = [Reading(subject, CLEAR_READING), *(Reading(one.name, round(one.share / 2, 3)) for one in noticed)]
    noticed.sort(key=lambda reading: -reading.share)
    return [reading for reading in noticed if reading.name not in NOT_ICONS][:READINGS]


def _rating(
    function: str,
    intent: Intent | None,
    scores: Scores,
    reads_as: list[Reading],
    source: Source | None,
    audience: Audience,
) -> Rating:
    semantics = scores.semantics and round(scores.semantics, 4)
    familiarity = round(scores.familiarity, 4)
    taken_for = reads_as[0].name if reads_as and reads_as[0].share >= CLEAR_READING else None
    usual = intent.usual if intent else []
    note = NOT_UNDERSTOOD if function and semantics is None else None
    if semantics and semantics < NEUTRAL:
        note = NO_USUAL_ICON if not usual else UNKNOWN_DRAWING if not taken_for else None
    return Rating(
        function=function or None,
        semantics=semantics,
        familiarity=familiarity,
        source=source,
        reads_as=reads_as,
        taken_for=taken_for,
        usual=usual,
        semantics_level=level_of(semantics) if semantics else None,
        familiarity_level=level_of(familiarity),
        understood_as=intent.phrase if intent and intent.phrase.split() != content_words(function) else None,
        note=note,
        audience=audience,
        from_study=list(scores.from_study),
    )
