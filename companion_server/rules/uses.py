"""Which drawing a design uses for which function, and where two such uses clash."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from companion_server.core.geometry import Box
from companion_server.layout.records import PlacedIcon
from companion_server.meaning.functions import understand
from companion_server.meaning.words import are_opposites, are_states, leading, phrase_key, words
from companion_server.rating.likeness import SAME_PIXELS, pixel_correlation
from companion_server.results.ratings import Rating
from companion_server.rules.rule import Design
from companion_server.store.team import Team
from companion_server.vision.ink import Ink

REAL_READING = 0.2
"""A fainter one only echoes how icon sets name things: a star reads faintly as a heart, through "favorite"."""

MOST_SHADING = 0.2
IDENTICAL = 0.995
"""The correlation of a drawing's pixels with an exact copy's, side by side on one screen."""


@dataclass(eq=False)
class Use:
    """A drawing in one role and with one function, however often a design repeats it."""

    design: Design
    icons: list[PlacedIcon] = field(default_factory=list)
    """Its repeats."""

    @property
    def icon(self) -> PlacedIcon:
        return self.icons[0]

    @property
    def rating(self) -> Rating:
        return self.design.analysis.ratings[self.icon]

    @property
    def ink(self) -> Ink:
        return self.icon.glyph.ink

    @property
    def screens(self) -> set[Box | None]:
        return {icon.screen for icon in self.icons}

    @property
    def function(self) -> str:
        return self.rating.function or ""

    @property
    def key(self) -> str:
        return phrase_key(self.function)

    @property
    def reading(self) -> str:
        return self.rating.reads_as[0].name if self.rating.reads_as else ""

    @property
    def clarity(self) -> float:
        """The share of its strongest reading."""
        return self.rating.reads_as[0].share if self.rating.reads_as else 0

    @property
    def flat(self) -> bool:
        """Drawn in one tone. We read shaded illustrations less well than people do, so their doubt is ours."""
        down, across = np.gradient(self.ink)
        shaded = (self.ink > 0.15) & (self.ink < 0.7) & (np.hypot(down, across) < 0.08)
        return bool(shaded.sum() < MOST_SHADING * (self.ink > 0.15).sum())

    @property
    def trusted(self) -> bool:
        """Whether its function was written for people to read. Layers keep their names when they are redrawn."""
        return self.rating.function_source in ("designer", "label", "tooltip")

    @property
    def is_captioned_subject(self) -> bool:
        """Beside a label that names a thing or place, where almost any picture will do."""
        return self.rating.function_source == "label" and not leading(self.function, words().actions)


Clash = tuple[Use, Use]
"""The earlier use first."""


def uses_in(design: Design) -> list[Use]:
    uses: dict[tuple[object, ...], Use] = {}
    for icon in design.icons:
        first = design.layout.icons[icon.drawing_id]
        # What the detector takes for a repeat may be a near-copy under another name.
        differs = icon is not first and pixel_correlation(icon.glyph.ink, first.glyph.ink) < IDENTICAL
        variant = icon.layer.name if differs and icon.layer else None
        key = icon.drawing_id, variant, phrase_key(icon.function or ""), icon.role
        uses.setdefault(key, Use(design)).icons.append(icon)
    return list(uses.values())


def same_drawing(one: Use, other: Use) -> bool:
    return pixel_correlation(one.ink, other.ink) >= SAME_PIXELS


def side_by_side_and_unequal(one: Use, other: Use) -> bool:
    """Icon-only controls of one screen that differ, if only by a dot. People must tell them apart by sight."""
    together = one.design is other.design and one.screens & other.screens
    controls = one.icon.role == other.icon.role == "control"
    first, second = (use.icon.layer and use.icon.layer.component_key for use in (one, other))
    one_component = first and first == second
    return bool(together) and controls and not one_component and pixel_correlation(one.ink, other.ink) < IDENTICAL


def functions_differ(one: Use, other: Use, team: Team) -> bool:
    """Not for synonyms, one action on two objects, or two conventional meanings of the drawing."""
    if not (one.function and other.function) or one.key == other.key:
        return False
    first, second = understand(one.function, team), understand(other.function, team)
    if not (first and second):
        return True
    conventional = first.drawings & second.drawings
    return first.fit.argmax() != second.fit.argmax() and not conventional.issuperset({one.reading, other.reading})


def shared_drawings(uses: Iterable[Use], team: Team) -> Iterator[Clash]:
    """One drawing with two functions."""

    def clash(one: Use, other: Use) -> bool:
        bullets = one.is_captioned_subject and other.is_captioned_subject
        shared = same_drawing(one, other) and not side_by_side_and_unequal(one, other)
        return shared and not bullets and functions_differ(one, other, team)

    return _clashes(uses, lambda use: use.reading, clash)


def shared_functions(uses: Iterable[Use], team: Team) -> Iterator[Clash]:
    """One function with two subjects. Two styles or states of one subject are no clash."""

    def clash(one: Use, other: Use) -> bool:
        names = one.icon.drawing, other.icon.drawing
        if not (names[0] and names[1] and one.flat and other.flat) or names[0] == names[1]:
            return False
        readings = ({read.name for read in use.rating.reads_as if read.share >= REAL_READING} for use in (one, other))
        return not (set.intersection(*readings) or are_opposites(names[0], names[1]) or are_states(names[0], names[1]))

    return _clashes(uses, lambda use: use.key, clash)


def _clashes(uses: Iterable[Use], group_of: Callable[[Use], str], clash: Callable[[Use, Use], bool]) -> Iterator[Clash]:
    """Each use against the first of its group that it clashes with. Repeats are not kept, so many files stay quick."""
    groups: dict[str, list[Use]] = defaultdict(list)
    for use in uses:
        if not use.function:
            continue
        earlier = groups[group_of(use)]
        if any(other.key == use.key and same_drawing(other, use) for other in earlier):
            continue
        if rival := next((other for other in earlier if clash(other, use)), None):
            yield rival, use
        earlier.append(use)
