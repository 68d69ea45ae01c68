"""Chooses faults of craft to plant in a sound design. `pages` and `drawn` carry them out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import Literal

from companion_server.core.geometry import Box
from companion_server.layout.records import Layout, PlacedIcon
from companion_server.vision.identity import Match, index
from model_export.icons import iconify

Kind = Literal["size", "line", "weight", "fill", "family", "none"]
PLANTED: tuple[Kind, ...] = ("size", "line", "weight", "fill", "family")
FILLED = 1.7
"""How many times heavier than an outline its filled style is, at least."""
APART = 4
"""Planted faults lie at least this many places apart in a row or a column."""
WITHIN_FRAME = 0.25
"""The share of resized and moved icons whose layers stay as they were."""
REDRAWN = 0.2
"""The share of sound icons that are drawn again as they were, so that no model can learn the marks of planting."""


@dataclass(frozen=True)
class Plant:
    """What to do to one icon. Lengths are in design pixels."""

    kind: Kind
    icon: PlacedIcon
    scale: float = 1
    shift: tuple[float, float] = (0, 0)
    stroke: float = 1
    is_within_frame: bool = False
    """Whether its layer stays as it was."""
    public: tuple[str, Box] | None = None
    """The SVG of a public icon to draw in its place, and the frame for it."""

    def applied_to(self, box: Box, centre: tuple[float, float]) -> Box:
        """The box, scaled about the centre and shifted."""
        x, y = centre
        return box.moved(-x, -y).scaled(self.scale).moved(x, y).moved(*self.shift)


@dataclass(frozen=True)
class Planter:
    layout: Layout
    icons: Sequence[PlacedIcon]
    """Those of the layout that can be drawn again."""
    sets: Path
    random: Random

    def plants(self) -> Iterator[Plant]:
        spared: set[PlacedIcon] = set()
        for icon in self.random.sample(self.icons, len(self.icons)):
            plant = None if icon in spared else self._plant(self.random.choice(PLANTED), icon)
            if plant:
                spared.update(self._around(icon))
                yield plant
            elif self.random.random() < REDRAWN:
                yield Plant("none", icon, shift=(self.random.uniform(-0.2, 0.2), self.random.uniform(-0.2, 0.2)))

    def _plant(self, kind: Kind, icon: PlacedIcon) -> Plant | None:
        groups = [group for group in self.layout.groups_of.get(icon, ()) if len(group.icons) > 2]
        if not groups:
            return None
        is_within_frame = self.random.random() < WITHIN_FRAME
        if kind == "size":
            return Plant(kind, icon, scale=self._either((0.6, 0.8), (1.25, 1.6)), is_within_frame=is_within_frame)
        if kind == "line":
            away = self._either((-6, -2), (2, 6))
            is_down = self.random.choice(groups).is_row or (icon.label and self.random.random() < 0.3)
            return Plant(kind, icon, shift=(0, away) if is_down else (away, 0), is_within_frame=is_within_frame)
        if kind == "weight":
            strokes = icon.appearance.strokes
            is_line = strokes.thickest < 2 * strokes.width < 0.3 * icon.box.long_side
            return Plant(kind, icon, stroke=self._either((0.45, 0.7), (1.4, 1.9))) if is_line else None
        return self._in_other_style(kind, icon, icon.match) if icon.match else None

    def _in_other_style(self, kind: Kind, icon: PlacedIcon, ours: Match) -> Plant | None:
        """The same subject, filled as its own family fills it or from another family."""
        rows = index().rows_of(ours.subject).tolist()
        matches = (index().match(row, 0) for row in self.random.sample(rows, len(rows)))
        if kind == "fill":
            others = (one for one in matches if one.set.family == ours.set.family and one.weight > FILLED * ours.weight)
        else:
            # A designer takes from a lesser set now and then, but mostly from those that everybody knows.
            known = (one for one in matches if one.set.widely_used or self.random.random() < 0.15)
            others = (one for one in known if one.set.family != ours.set.family)
        other = next(others, None)
        if not (other and (svg := public_icons(self.sets, other.set.prefix).get(other.name))):
            return None
        frame = icon.appearance.frame_as(ours.centre, ours.radius).scaled(1 / self.layout.density)
        return Plant(kind, icon, public=(svg, frame))

    def _around(self, icon: PlacedIcon) -> list[PlacedIcon]:
        runs = ((group.icons, group.icons.index(icon)) for group in self.layout.groups_of.get(icon, ()))
        return [other for run, at in runs for other in run[max(at - APART, 0) : at + APART + 1]]

    def _either(self, *ranges: tuple[float, float]) -> float:
        return self.random.uniform(*self.random.choice(ranges))


@cache
def public_icons(sets: Path, prefix: str) -> dict[str, str]:
    return {drawing.full_name: drawing.svg for drawing in iconify.drawings(sets, prefix)}
