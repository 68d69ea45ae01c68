"""Which drawing a design uses for which function."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from companion_server.analysis import Analysis
from companion_server.layout.records import PlacedIcon
from companion_server.meaning.functions import understand
from companion_server.meaning.spelling import content_words
from companion_server.meaning.stated import is_everyday_function
from companion_server.meaning.words import are_opposites, leading, phrase_key, words
from companion_server.rating.likeness import SAME_PIXELS, pixel_correlation
from companion_server.results.ratings import GOOD, NEUTRAL, Rating
from companion_server.text.lexicon import is_mostly_verb, singular_of
from companion_server.text.words import words_of
from companion_server.vision.ink import Ink

IDENTICAL = 0.995
"""The correlation of a drawing's pixels with an exact copy's, side by side on one screen."""
FEWEST_OTHER_ITEMS, DEPICTING = 2, 1 / 3
"""A menu has this many other drawings, and this share of them depict their labels. In a list of files, few do."""
SURELY_NAMED = SURE_OF_ROLE = 0.9
SYNONYMS = 0.72
"""How far the drawings for two functions overlap, when they are one function in other words."""


@dataclass(frozen=True, eq=False)
class Use:
    """A drawing in one role and with one function, however often a design repeats it."""

    analysis: Analysis
    icons: list[PlacedIcon] = field(default_factory=list)

    @property
    def icon(self) -> PlacedIcon:
        return self.icons[0]

    @property
    def rating(self) -> Rating:
        return self.analysis.ratings[self.icon]

    @property
    def ink(self) -> Ink:
        return self.icon.glyph.ink

    @property
    def function(self) -> str:
        return self.icon.function or ""

    @property
    def key(self) -> str:
        return phrase_key(self.function)

    @property
    def is_written(self) -> bool:
        return self.icon.has_written_function

    @property
    def is_captioned_subject(self) -> bool:
        """Whether the label names a thing or a place and no action, and so may be a user's content."""
        return self.icon.function_source == "label" and not leading(self.function, words().actions)

    @property
    def is_surely_read(self) -> bool:
        """We read shaded pictures less well than people do. Beside a noun, more must be certain than beside a verb."""
        least = SURELY_NAMED if self.is_captioned_subject else 0
        is_named = self.rating.taken_for == self.icon.drawing and self.icon.name_confidence >= least
        is_its_label = self.icon.function_source != "label" or self.icon.role_confidence >= SURE_OF_ROLE
        return self.icon.contrast is not None and is_its_label and (self.icon.source is not None or is_named)

    @property
    def fits(self) -> bool:
        """Whether the drawing is rated Good or better for its function."""
        return (self.rating.semantics or 0) >= GOOD

    @property
    def misfits(self) -> bool:
        """Whether the drawing is rated Bad or worse for its function."""
        return (self.rating.semantics or NEUTRAL) < NEUTRAL

    @property
    def is_teams_own(self) -> bool:
        """Whether the library has this drawing for this function."""
        return self.icon.own is not None and self.icon.own.stands_for(self.function)

    @property
    def neighbours(self) -> set[PlacedIcon]:
        """The other drawings in the icon's row or column."""
        groups = self.analysis.layout.groups_of.get(self.icon, ())
        return {other for group in groups for other in group.icons if other.drawing_id != self.icon.drawing_id}

    @property
    def is_sample(self) -> bool:
        """Whether the icon shows a value to choose, as a line does for "Thin", and stands for no act or place."""
        is_bare = self.icon.drawing in words().samples or not (self.icon.drawing or self.icon.source)
        return is_bare and bool(self.function) and not is_everyday_function(self.function)

    @cached_property
    def is_to_depict(self) -> bool:
        """Whether the text is surely what the icon is there to show.

        A noun may be a user's own, unless it is a menu's item. A caret only opens the thing that its tooltip names.
        """
        if self.icon.role == "control":
            is_command = any(map(is_mostly_verb, words_of(self.function)[:1]))
            explains = self.icon.drawing in words().explainers and not is_command
            return not (self.is_sample or explains or self.icon.drawing in words().openers)
        if not self.is_captioned_subject:
            return True
        others = {other.drawing_id: other for other in self.neighbours}.values()
        if len(others) < max(FEWEST_OTHER_ITEMS, len(self.neighbours) / 2):
            return False
        depicting = sum((self.analysis.ratings[other].semantics or 0) >= GOOD for other in others)
        return depicting >= DEPICTING * len(others) or is_everyday_function(self.function)

    def is_beside(self, other: "Use") -> bool:
        """Whether the two uses are in one row or column."""
        groups = self.analysis.layout.groups_of
        ours = {id(group) for icon in self.icons for group in groups.get(icon, ())}
        return any(id(group) in ours for icon in other.icons for group in groups.get(icon, ()))


def uses_of(icons: Iterable[PlacedIcon], analysis: Analysis) -> list[Use]:
    uses: dict[tuple[object, ...], Use] = {}
    for icon in icons:
        first = analysis.layout.icons[icon.drawing_id]
        # What passes for a repeat may be a near-copy under another name.
        differs = icon is not first and pixel_correlation(icon.glyph.ink, first.glyph.ink) < IDENTICAL
        variant = icon.layer.name if differs and icon.layer else None
        key = icon.drawing_id, variant, phrase_key(icon.function or ""), icon.role
        uses.setdefault(key, Use(analysis)).icons.append(icon)
    return list(uses.values())


def same_drawing(one: Use, other: Use) -> bool:
    return pixel_correlation(one.ink, other.ink) >= SAME_PIXELS


def share_a_word(one: Use, other: Use) -> bool:
    """Whether two functions share a word, as "Delete message" and "Delete folder" do."""
    ours, theirs = ({singular_of(word) for word in content_words(use.function)} for use in (one, other))
    return bool(ours & theirs)


def are_synonyms(one: Use, other: Use) -> bool:
    ours, theirs = understand(one.function), understand(other.function)
    return one.key == other.key or bool(ours and theirs and ours.overlap(theirs) >= SYNONYMS)


def have_opposite_functions(one: Use, other: Use) -> bool:
    return are_opposites(one.function.lower(), other.function.lower())
