"""Decides which set each known icon is from. A plain shape is in many, so the design's other icons decide."""

from collections import Counter
from collections.abc import Sequence

from companion_server.vision.glyph import Glyph
from companion_server.vision.identity import Match

COMPANY = 5.5
"""What comes off a match's cost when all the design's other known icons are in its set."""
FEWEST_TO_VOUCH = 2
"""So many exact copies from one set make a near copy count as that set's too."""


def choose_matches(glyphs: Sequence[Glyph]) -> list[Match | None]:
    drawings = {glyph.matches[0].name: glyph for glyph in glyphs if glyph.matches}.values()
    votes = Counter(icon_set for glyph in drawings for icon_set in {one.set for one in glyph.matches})
    vouching = Counter(
        icon_set for glyph in drawings for icon_set in {one.set for one in glyph.matches if one.is_exact}
    )

    def choice(glyph: Glyph) -> Match | None:
        likely = (one for one in glyph.matches if one.is_exact or vouching[one.set] >= FEWEST_TO_VOUCH)
        return min(likely, key=lambda one: one.cost - COMPANY * (votes[one.set] - 1) / len(drawings), default=None)

    return [*map(choice, glyphs)]
