"""Decides which set each known icon is from. A plain shape is in many, so the design's other icons decide."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from companion_server.vision.glyph import Glyph
from companion_server.vision.identity import IconSet, Match, index

COMPANY = 5.5
"""What comes off a match's cost when all the design's other known icons are in its set."""
FEWEST_TO_VOUCH = 2
"""So many exact copies from one set make a near copy count as that set's too."""
FEWEST_TO_TELL, MOSTLY_PUBLIC = 6, 2 / 3
"""A design of so many drawings has icons of its own when a smaller share than this are exact copies."""
MOST_FAMILIES = 3
"""A shape that more families draw is a plain one, which anybody may draw again by chance."""


def choose_matches(glyphs: Sequence[Glyph], drawing_ids: Sequence[int]) -> list[Match | None]:
    drawings = [glyphs[row] for row in set(drawing_ids)]
    known = [glyph for glyph in drawings if glyph.matches]
    votes, vouching = _sets_of(known, lambda match: True), _sets_of(known, lambda match: match.is_exact)
    proving = _sets_of((glyph for glyph in known if not is_plain(glyph)), lambda match: match.is_exact)
    public = sum(glyph.is_identified for glyph in known)
    has_own = len(drawings) >= FEWEST_TO_TELL and public < MOSTLY_PUBLIC * len(drawings)

    def is_likely(match: Match, glyph: Glyph) -> bool:
        if not has_own:
            return match.is_exact or vouching[match.set] >= FEWEST_TO_VOUCH
        is_unmistakable = _families(glyph) == 1 and match.distance <= index().manifest.same_drawing / 2
        return is_unmistakable or proving[match.set] >= FEWEST_TO_VOUCH or 2 * votes[match.set] >= len(drawings)

    def choice(glyph: Glyph) -> Match | None:
        likely = (one for one in glyph.matches if is_likely(one, glyph))
        return min(likely, key=lambda one: one.cost - COMPANY * (votes[one.set] - 1) / max(len(known), 1), default=None)

    return [*map(choice, glyphs)]


def is_plain(glyph: Glyph) -> bool:
    return _families(glyph) > MOST_FAMILIES


def _sets_of(glyphs: Iterable[Glyph], counts: Callable[[Match], bool]) -> Counter[IconSet]:
    """For each set, how many of the glyphs have such a match in it."""
    return Counter(icon_set for glyph in glyphs for icon_set in {one.set for one in glyph.matches if counts(one)})


def _families(glyph: Glyph) -> int:
    return len({match.set.family for match in glyph.matches})
