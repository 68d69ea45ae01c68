"""One drawing as the models see it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import exp

import numpy as np

from companion_server.core.remembering import Memory, digest
from companion_server.vision import second_opinion
from companion_server.vision.concepts import NOT_ICONS, concepts
from companion_server.vision.encoder import Codes, Vectors, encode
from companion_server.vision.identity import Match, index
from companion_server.vision.ink import INK_PX, Ink, Inks
from companion_server.vision.set_names import base_of, subject_of
from companion_server.vision.vocabulary import vocabulary
from companion_server.vision.weights import shipped_weights
from companion_server.vision.witnesses import lookalikes_of, with_lookalikes, with_opinions

TRUST_IN_SET, TRUST_IN_PART = 25.0, 8.0
"""How many times likelier a concept is for being a known icon's name in its set, or the start of that name."""
BARE_SHAPES = ("circle", "toggle")
"""Sets call these "record" or "lens", but in a design they are radio buttons and switches."""
LEAST_SHARE = 0.02
"""What the set's name starts from when the encoder sees nothing of it."""
CORRECTED_SHARE = 0.9
"""The encoder learnt the misleading names too, so it has little say against their corrections."""
SAME_LOOK, SAME_INK = 0.96, 0.93


@dataclass(frozen=True, eq=False)
class Glyph:
    ink: Ink
    meaning: Vectors
    look: Vectors
    """With `meaning`, the drawing's row of the encoder's `Codes`."""
    fingerprint: Vectors
    matches: tuple[Match, ...]
    """The public icons that the drawing is a copy of, the likeliest first."""
    subject: str
    """What most of the matches depict, or what a second opinion settled on. Else empty."""
    shares: Vectors
    """How strongly the drawing's pixels read as each concept."""

    @property
    def is_identified(self) -> bool:
        return any(match.is_exact for match in self.matches)

    def repeats(self, other: "Glyph") -> bool:
        if self.look @ other.look <= SAME_LOOK:
            return False
        return bool(np.vdot(self.ink, other.ink) > SAME_INK * np.linalg.norm(self.ink) * np.linalg.norm(other.ink))


_Seen = tuple[Vectors, Vectors, Vectors, tuple[Match, ...], str, Vectors]
"""A Glyph without its ink, which is a picture and so may not be kept."""
_seen: Memory[_Seen] = Memory(1024)
_lookalikes: Memory[Vectors] = Memory(1024)


def glyphs_of(inks: Inks) -> list[Glyph]:
    each = [*inks]
    return [Glyph(ink, *seen) for ink, seen in zip(each, _seen.each([*map(digest, each)], each, _see), strict=True)]


def _see(new: list[Ink]) -> list[_Seen]:
    inks = np.stack(new)
    codes, probes = encode(inks), index().probes(inks)
    fingerprints, matches = [probe.fingerprint for probe in probes], [*map(index().matches, probes)]
    subjects = [*map(_subject_of, matches)]
    shares = map(_corrected, shares_when_named(codes, subjects), subjects, matches)
    # A row that was not copied would keep its whole batch in memory.
    meaning, look, prints, read = (map(np.copy, rows) for rows in (codes.meaning, codes.look, fingerprints, shares))
    return [*zip(meaning, look, prints, matches, subjects, read, strict=True)]


def seen_among_lookalikes(glyph: Glyph) -> Glyph:
    """The glyph of a drawing in no set, with the names of the nearest public icons as a hint."""
    lookalikes = _lookalikes.one(digest(glyph.ink), lambda: lookalikes_of(glyph.fingerprint))
    (shares,) = with_lookalikes(glyph.shares[None], lookalikes[None], shipped_weights())
    return replace(glyph, shares=shares)


def seen_again(glyphs: Sequence[Glyph]) -> list[Glyph]:
    """The glyphs after a second opinion, which takes as long for one as the encoder takes for hundreds."""
    opinions = np.stack(second_opinion.opinions_on([glyph.ink for glyph in glyphs]))
    seen = []
    for glyph, shares in zip(glyphs, with_opinions(shares_of(glyphs), opinions, shipped_weights()), strict=True):
        best = int(shares[: len(vocabulary())].argmax())
        subject = concepts().names[best] if shares[best] >= shipped_weights().named else glyph.subject
        seen.append(replace(glyph, shares=shares, subject=subject))
    return seen


def codes_of(glyphs: Sequence[Glyph]) -> Codes:
    if not glyphs:
        return encode(np.empty((0, INK_PX, INK_PX), np.float32))
    return Codes(np.stack([glyph.meaning for glyph in glyphs]), np.stack([glyph.look for glyph in glyphs]))


def shares_of(glyphs: Sequence[Glyph]) -> Vectors:
    return np.array([glyph.shares for glyph in glyphs], np.float32).reshape(-1, len(concepts().names))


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


def _corrected(shares: Vectors, subject: str, matches: Sequence[Match]) -> Vectors:
    if any(subject_of(match.set.prefix, match.name) == subject for match in matches):
        shares *= 1 - CORRECTED_SHARE
        shares[concepts().rows[subject]] += CORRECTED_SHARE
    return shares


def _subject_of(matches: Sequence[Match]) -> str:
    votes: defaultdict[str, float] = defaultdict(float)
    for match in matches:
        votes[subject_of(match.set.prefix, match.name) or match.subject] += exp(-match.cost)
    return max(filter(None, votes), key=votes.__getitem__, default="")
