"""One drawing as the models see it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import exp

import numpy as np

from companion_server.vision.concepts import NOT_ICONS, concepts
from companion_server.vision.encoder import Codes, Vectors, encode
from companion_server.vision.identity import Match, index
from companion_server.vision.ink import INK_PX, Ink, Inks
from companion_server.vision.set_names import base_of
from companion_server.vision.vocabulary import vocabulary

TRUST_IN_SET, TRUST_IN_PART = 25.0, 8.0
"""How many times likelier a concept is for being a known icon's name in its set, or the start of that name."""
BARE_SHAPES = ("circle", "toggle")
"""Sets call these "record" or "lens", but in a design they are radio buttons and switches."""
LEAST_SHARE = 0.02
"""What the set's name starts from when the encoder sees nothing of it."""


@dataclass(frozen=True, eq=False)
class Glyph:
    ink: Ink
    meaning: Vectors
    look: Vectors
    """With `meaning`, its row of the encoder's `Codes`."""
    fingerprint: Vectors
    matches: tuple[Match, ...]
    """The public icons that it is a copy of, the likeliest first."""
    subject: str
    """What most of them say that it depicts. Empty when there are none."""


def glyphs_of(inks: Inks) -> list[Glyph]:
    codes = encode(inks)
    fingerprints = index().fingerprints(inks.reshape(-1, INK_PX, INK_PX))
    matches = map(index().matches, fingerprints)
    return [
        Glyph(ink, meaning, look, fingerprint, found, _subject_of(found))
        for ink, meaning, look, fingerprint, found in zip(
            inks, codes.meaning, codes.look, fingerprints, matches, strict=True
        )
    ]


def codes_of(glyphs: Sequence[Glyph]) -> Codes:
    if not glyphs:
        return encode(np.empty((0, INK_PX, INK_PX), np.float32))
    return Codes(np.stack([glyph.meaning for glyph in glyphs]), np.stack([glyph.look for glyph in glyphs]))


def shares_of(glyphs: Sequence[Glyph]) -> Vectors:
    return shares_when_named(codes_of(glyphs), [glyph.subject for glyph in glyphs])


def shares_when_named(codes: Codes, subjects: Sequence[str]) -> Vectors:
    """Icons x concepts: the encoder's readings, weighed with what each icon's own set calls it.

    Sets have odd names too, such as "back" for an undo arrow. So the encoder's readings are squared, which keeps a
    sure one in the running and lets scattered guesses fall away.
    """
    shares = concepts().shares(codes.meaning)
    for readings, subject in zip(shares[:, : -len(NOT_ICONS)], subjects, strict=True):
        is_concept = subject in concepts().rows and subject not in NOT_ICONS
        is_bare_shape = concepts().names[readings.argmax()] in BARE_SHAPES
        if not is_bare_shape and (name := subject if is_concept else base_of(subject)):
            row, total = concepts().rows[name], readings.sum()
            odds = np.square(readings)
            odds[row] = (readings[row] + LEAST_SHARE) * (
                TRUST_IN_SET if name == subject in vocabulary() else TRUST_IN_PART
            )
            readings[:] = odds * total / odds.sum()
    return shares


def _subject_of(matches: Sequence[Match]) -> str:
    votes: defaultdict[str, float] = defaultdict(float)
    for match in matches:
        votes[match.subject] += exp(-match.cost)
    return max(filter(None, votes), key=votes.__getitem__, default="")
