"""What a design shows of an icon that has no label: its company, and what speaks for its being that control."""

from collections.abc import Iterator
from math import log, log2
from typing import Literal

import numpy as np

from companion_server.core.boxes import Boxes
from companion_server.layout.place import usual_side_of
from companion_server.layout.records import Layout, PlacedIcon
from companion_server.layout.role_evidence import kind_of_drawing
from companion_server.tips.confidence import IS_CONTROL, Evidence, fit_for
from companion_server.tips.icon_texts import usage
from companion_server.vision.vocabulary import vocabulary
from companion_server.vision.witnesses import by_name

ROW_REACH_PX = 260
NEIGHBOUR_PX = 48
LEVEL_PX = 6
WRAPPED_PX, LEAST_THAT_WRAPS = 28, 6
TOP_BAR_PX = 80
GREYEST_PLATE = 12
"""How far the channels of a colour may differ for it to pass as grey."""
LIKELIEST = 0.5


class Sightings:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._density = layout, layout.density
        self._icons = [icon for icon in layout.icons if icon.role == "control" or _is_logo(icon)]
        self._boxes = Boxes([icon.box for icon in self._icons])
        self._usual_side = usual_side_of([*layout.icons])

    def is_link(self, icon: PlacedIcon) -> bool:
        """No rule judges a logo, but one in a row of icons leads to its service, and needs a name."""
        return _is_logo(icon) and bool(self._in_line(icon, "row", NEIGHBOUR_PX))

    def company_of(self, icon: PlacedIcon) -> list[str]:
        """The names of the others in its row, or level with it and near, as a pager's are."""
        row = (one for group in self._layout.groups_of.get(icon, ()) if group.is_row for one in group.icons)
        others = dict.fromkeys((*row, *self._in_line(icon, "row", ROW_REACH_PX), *self._wrapped_rows(icon)))
        return [one.name for one in others if one.name and one is not icon]

    def chance_of_control(self, icon: PlacedIcon) -> float:
        """How likely the icon is there to be pressed, and not a statistic's emblem, a logo or an avatar."""
        return fit_for("tooltip").conditions[IS_CONTROL].probability(self.evidence_of(icon, icon.name_confidence))

    def evidence_of(self, icon: PlacedIcon, name_confidence: float) -> Evidence:
        """The names that start with "seen" bear on its being a control, and the others on what it is called."""

        def has_others(line: Literal["row", "column"], reach_px: float) -> bool:
            return any(one.drawing != icon.drawing for one in self._in_line(icon, line, reach_px))

        backdrop, in_toolbar = icon.appearance.backdrop, has_others("row", NEIGHBOUR_PX)
        is_at_top = icon.box.centre[1] - (icon.screen.y if icon.screen else 0) <= TOP_BAR_PX * self._density
        return {
            "seen with doubt": _doubt(icon.confidence),
            "seen in a doubtful role": _doubt(icon.role_confidence) if icon.role == "control" else 0,
            "seen in a toolbar": in_toolbar,
            "seen in a column": has_others("column", 3 * NEIGHBOUR_PX),
            "seen in a button": icon.target is not None,
            "seen at the top": is_at_top,
            "seen on colour": max(backdrop) - min(backdrop) > GREYEST_PLATE and not is_at_top,
            "seen larger": 2 * min(max(log2(icon.box.long_side / self._usual_side), 0), 1),
            "seen in a public set": icon.glyph.is_identified,
            f"seen as: {icon.drawing}": 1,
            "doubt of name": _doubt(name_confidence),
            "guessed": not icon.name,
            # Down the side of a window, a pencil or a pie chart leads to a page, whatever it does in a toolbar.
            "in a rail": has_others("column", NEIGHBOUR_PX) and not in_toolbar,
        }

    def _wrapped_rows(self, icon: PlacedIcon) -> Iterator[PlacedIcon]:
        """The icons of a long row just above or below, as a toolbar that wraps is still one toolbar."""
        for row in self._boxes.near(icon.box, WRAPPED_PX * self._density):
            for group in self._layout.groups_of.get(self._icons[row], ()):
                if group.is_row and len(group.icons) >= LEAST_THAT_WRAPS:
                    yield from group.icons

    def _in_line(self, icon: PlacedIcon, line: Literal["row", "column"], reach_px: float) -> list[PlacedIcon]:
        near = (self._icons[row] for row in self._boxes.near(icon.box, reach_px * self._density))
        across = int(line == "row")
        return [
            one
            for one in near
            if abs(one.box.centre[across] - icon.box.centre[across]) <= LEVEL_PX * self._density
            and one is not icon
            and one.screen == icon.screen
        ]


def likeliest_control(icon: PlacedIcon) -> tuple[str, float] | None:
    """A name for a drawing that is unclear by itself, as a bell under a count is, with its probability.

    Few drawings are ever used without a label, so each reading is weighed by how many products use it so.
    """
    names = [*vocabulary()]
    weights = [1 + 2 * usage()[name].unlabelled if name in usage() else 1 for name in names]
    odds = by_name(icon.glyph.shares[None])[0] * np.array([*weights, 1])
    best = int(odds[:-1].argmax())
    probability = float(odds[best] / odds.sum())
    return (names[best], probability) if probability >= LIKELIEST else None


def _is_logo(icon: PlacedIcon) -> bool:
    return icon.role == "decoration" and kind_of_drawing(icon.drawing) == "logo" and icon.appearance.is_glyph


def _doubt(probability: float) -> float:
    """0 for certainty, and more the lower the probability."""
    return log(1 + 20 * (1 - probability))
