"""What a design shows of an icon that has no label: its company, and what speaks for its being that control."""

from collections.abc import Iterator
from math import log

import numpy as np

from companion_server.core.boxes import Boxes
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
DIVIDED_PX, LEAST_LONG_ROW = 96, 10
TOP_BAR_PX, CORNER_PX = 80, 64
GREYEST_PLATE = 12
"""How far the channels of a colour may differ for it to pass as grey."""
LIKELIEST = 0.5
LEAST_COLUMNS = 3
"""From this many texts, a line may be the header or a row of a table."""


class Sightings:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._density = layout, layout.density
        self._icons = [icon for icon in layout.icons if icon.role == "control" or _is_logo(icon)]
        self._boxes = Boxes([icon.box for icon in self._icons])
        self._worded_buttons = Boxes([one.box for one in layout.controls if one.kind == "button"])
        self._rows: dict[PlacedIcon, list[PlacedIcon]] = {}
        self._has_layers = 2 * sum(icon.layer is not None for icon in layout.icons) > len(layout.icons)
        # A specialist's tool also gives familiar drawings meanings of its own. A few icons say little of that.
        self._strangeness = 4 * sum(not icon.drawing for icon in self._icons) / (len(self._icons) + 4)

    def is_link(self, icon: PlacedIcon) -> bool:
        """No rule judges a logo, but one in a row of icons leads to its service, and needs a name."""
        return _is_logo(icon) and bool(self._in_line(icon, NEIGHBOUR_PX))

    def company_of(self, icon: PlacedIcon) -> list[str]:
        """The names of the others in its row, or level with it and near, as a pager's are."""
        row = (one for group in self._layout.groups_of.get(icon, ()) if group.is_row for one in group.icons)
        others = dict.fromkeys(
            (*row, *self._in_line(icon, ROW_REACH_PX), *self._wrapped_rows(icon), *self._long_row(icon))
        )
        return [one.name for one in others if one.name and one is not icon]

    def chance_of_control(self, icon: PlacedIcon) -> float:
        """How likely the icon is there to be pressed, and not a statistic's emblem, a logo or an avatar."""
        return fit_for("tooltip").conditions[IS_CONTROL].probability(self.evidence_of(icon, icon.name_confidence))

    def evidence_of(self, icon: PlacedIcon, name_confidence: float) -> Evidence:
        """The names that start with "seen" bear on its being a control, and the others on what it is called."""
        look, screen = icon.appearance, icon.screen
        x, y = icon.box.moved(-screen.x, -screen.y).centre if screen else icon.box.centre
        in_toolbar = any(one.drawing != icon.drawing for one in self._in_line(icon, NEIGHBOUR_PX))
        is_at_top = y <= TOP_BAR_PX * self._density
        if is_at_top:
            place = "in the corner" if x <= CORNER_PX * self._density else "at the top"
        else:
            place = "in a toolbar" if in_toolbar else "alone"
        return {
            "seen in a doubtful role": _doubt(icon.role_confidence) if icon.role == "control" else 0,
            "seen with a doubtful name": _doubt(name_confidence),
            "seen in a toolbar": in_toolbar,
            "seen at the top": is_at_top,
            "seen beside words": bool(icon.context.adjacent),
            "seen in a row of words": len(icon.context.line) >= LEAST_COLUMNS and not is_at_top,
            "seen in a worded button": bool(self._worded_buttons.near(icon.box, 0)),
            "seen on colour": max(look.backdrop) - min(look.backdrop) > GREYEST_PLATE and not is_at_top,
            "seen shaded": not look.is_glyph,
            "seen in a bitmap": self._has_layers and icon.layer is None,
            "seen in a public set": icon.glyph.is_identified,
            f"seen as: {icon.drawing}": 1,
            "doubt of name": _doubt(name_confidence),
            "doubt of drawing": _doubt(float(icon.glyph.shares.max())),
            "guessed": not icon.name,
            "shaded": not look.is_glyph,
            "among strange drawings": self._strangeness,
            "neighbours": min(len(self._in_line(icon, ROW_REACH_PX / 2)), 5) / 3,
            f"place: {kind_of_drawing(icon.drawing)} {place}": 1,
        }

    def _wrapped_rows(self, icon: PlacedIcon) -> Iterator[PlacedIcon]:
        """The icons of a long row just above or below, as a toolbar that wraps is still one toolbar."""
        for row in self._boxes.near(icon.box, WRAPPED_PX * self._density):
            for group in self._layout.groups_of.get(self._icons[row], ()):
                if group.is_row and len(group.icons) >= LEAST_THAT_WRAPS:
                    yield from group.icons

    def _long_row(self, icon: PlacedIcon) -> list[PlacedIcon]:
        """All the icons of a long toolbar, which dividers and the arrows of its menus break into small groups."""
        if icon not in self._rows:
            row = [icon]
            for one in row:
                row += [other for other in self._in_line(one, DIVIDED_PX) if other not in row]
            self._rows |= dict.fromkeys(row, row if len(row) >= LEAST_LONG_ROW else [])
        return self._rows[icon]

    def _in_line(self, icon: PlacedIcon, reach_px: float) -> list[PlacedIcon]:
        near = (self._icons[row] for row in self._boxes.near(icon.box, reach_px * self._density))
        return [
            one
            for one in near
            if abs(one.box.centre[1] - icon.box.centre[1]) <= LEVEL_PX * self._density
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
