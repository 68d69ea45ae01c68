"""Measures an icon against the others of its row or column."""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import log1p, nan
from statistics import median

from companion_server.core.geometry import Box
from companion_server.layout.name_hints import hints_of
from companion_server.layout.records import Group, Layout, PlacedIcon
from companion_server.layout.wrappers import with_wrappers
from companion_server.rules.chances import Evidence
from companion_server.rules.evidence import agreement, of_icon
from companion_server.vision.identity import Match

FEWEST_NEIGHBOURS, MOST_NEIGHBOURS = 2, 8
AGREEING = 0.75
"""Neighbours have a common measure when this share of them do."""
LIKE_BUTTONS = 1.15
LEAST_INDENT_PX = 3
SAME_COLOUR = 24
"""The largest difference in any channel, of 255, between colours that count as one."""
AS_LIKELY = 4.0
"""A match that costs no more than this over the best may be the right one."""


@dataclass(frozen=True, eq=False)
class AmongNeighbours:
    """An icon, and the nearest icons like it in one row or column."""

    icon: PlacedIcon
    neighbours: Sequence[PlacedIcon]
    is_row: bool
    layout: Layout

    @property
    def them(self) -> str:
        return f"the {len(self.neighbours)} others in its {'row' if self.is_row else 'column'}"

    @cached_property
    def frames(self) -> list[Box]:
        """The squares that the icon may have been drawn in. Empty unless its neighbours' are known in the same way."""
        return _frames_of(self.icon, self.family) if self.are_of_one_family else []

    @cached_property
    def family(self) -> str | None:
        """The family of sets that most of the neighbours are from. A plain shape is in many, with other paddings."""
        families = Counter(other.match.set.family for other in self.neighbours if other.match)
        return max(families, key=families.__getitem__, default=None)

    @property
    def are_of_one_family(self) -> bool:
        """Whether enough of the neighbours are known to say how their family draws."""
        return len(self.neighbours_frames) >= max(FEWEST_NEIGHBOURS, len(self.neighbours) / 2)

    @cached_property
    def neighbours_frames(self) -> list[Box]:
        return [frames[0] for other in self.neighbours if (frames := _frames_of(other, self.family))]

    @cached_property
    def evidence(self) -> Evidence:
        """How far the neighbours make a set, and whether the icon is meant to differ, as a selected tab is."""
        icon, others = self.icon, self.neighbours
        look, along = icon.appearance, int(not self.is_row)
        places = [other.box.centre[along] - icon.box.centre[along] for other in others]
        return {
            **of_icon(icon, self.layout),
            "is in a row": self.is_row,
            "neighbours": len(others),
            "drawings beside it": len({other.drawing_id for other in others} - {icon.drawing_id}),
            "neighbours of one family": len(self.neighbours_frames) / len(others),
            "is first": min(places) > 0,
            "is last": max(places) < 0,
            "stands apart": min(map(abs, places)) / _usual_step(places),
            "other colour": median(look.colour.difference(other.appearance.colour) for other in others),
            "other backdrop": median(look.backdrop.difference(other.appearance.backdrop) for other in others),
            "other depth": abs(self.beyond_theirs(lambda one: len([*one.layer.ancestors()]) if one.layer else None)),
            "other label size": abs(self.beyond_theirs(lambda one: one.label_box and log1p(one.label_box.height))),
        }

    def beyond_theirs(self, measure: Callable[[PlacedIcon], float | None]) -> float:
        """The icon's measure less its neighbours' median. NaN where it, or all of them, have none."""
        ours, *others = map(measure, (self.icon, *self.neighbours))
        theirs = [one for one in others if one is not None]
        return ours - median(theirs) if theirs and ours is not None else nan

    @property
    def is_selected(self) -> bool:
        """Whether its colour, its plate or its layer's name marks the icon out."""
        is_named_so = self.icon.layer is not None and "selected" in hints_of(*with_wrappers(self.icon.layer))
        is_marked = self.evidence["other colour"] > 2 * SAME_COLOUR or self.evidence["other backdrop"] > SAME_COLOUR / 4
        return is_marked or is_named_so


def _usual_step(places: Sequence[float]) -> float:
    return max(median(later - earlier for earlier, later in pairwise(sorted((0, *places)))), 1)


def among_neighbours(judged: Container[PlacedIcon], layout: Layout) -> Iterator[AmongNeighbours]:
    """Shaded pictures have no style to share, and an icon on a button of another size is meant to differ."""
    for group in layout.groups:
        # The magnifier above a menu belongs to a search field.
        has_field = not group.is_row and group.icons[0].drawing == "search" and group.icons[0].role == "labelled"
        flat = [icon for icon in group.icons[has_field:] if icon.contrast is not None]
        for place, icon in enumerate(flat):
            start = max(min(place - MOST_NEIGHBOURS // 2, len(flat) - MOST_NEIGHBOURS - 1), 0)
            near = flat[start : start + MOST_NEIGHBOURS + 1]
            neighbours = [other for other in near if other is not icon and _are_peers(icon, other, group, layout)]
            if icon in judged and len(neighbours) >= FEWEST_NEIGHBOURS:
                yield AmongNeighbours(icon, neighbours, group.is_row, layout)


def common_measure(values: Sequence[float], tolerance: float) -> float | None:
    """The median of the values, if most of them lie within the tolerance of it."""
    return median(values) if agreement(values, tolerance) >= AGREEING else None


def likely_matches(icon: PlacedIcon) -> list[Match]:
    """The public icons that this one may be, the chosen one first."""
    chosen = icon.match
    return [chosen, *(one for one in icon.glyph.matches if one.cost <= chosen.cost + AS_LIKELY)] if chosen else []


def _frames_of(icon: PlacedIcon, family: str | None) -> list[Box]:
    """The squares in which the library or that family would have drawn an icon so, the likeliest first."""
    if icon.own:
        return [icon.appearance.frame_as(icon.own.centre, icon.own.radius)]
    likely = (match for match in likely_matches(icon) if match.set.family == family)
    return [icon.appearance.frame_as(match.centre, match.radius) for match in likely]


def _are_peers(icon: PlacedIcon, other: PlacedIcon, group: Group, layout: Layout) -> bool:
    if not _have_like_buttons(icon, other):
        return False
    if group.is_row:
        return True
    # A control's row is its set. What happens to lie above or below it is not, unless a table repeats it.
    has_row = icon.role == "control" and len(layout.groups_of[icon]) > 1
    return _are_on_one_level(icon, other, layout.density) and (not has_row or other.name == icon.name)


def _are_on_one_level(one: PlacedIcon, other: PlacedIcon, density: float) -> bool:
    """A submenu is indented with its labels, and may have smaller icons."""
    ours, theirs = one.label_box, other.label_box
    if not (ours and theirs and ours.x > one.box.centre[0]):
        return True
    shifts = abs(ours.x - theirs.x), abs(one.box.centre[0] - other.box.centre[0])
    return min(shifts) < LEAST_INDENT_PX * density


def _have_like_buttons(one: PlacedIcon, other: PlacedIcon) -> bool:
    if one.target and other.target:
        return 1 / LIKE_BUTTONS < one.target.short_side / other.target.short_side < LIKE_BUTTONS
    return one.label is not None or one.target == other.target
