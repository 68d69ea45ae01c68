"""An icon with what is around it, from which its role and its name there are worked out."""

import re
from dataclasses import dataclass
from itertools import islice
from statistics import median

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.detection.layer_index import LayerIndex
from companion_server.layout.labels import text_before
from companion_server.layout.name_hints import hints_of
from companion_server.layout.records import PlacedIcon

NEIGHBOURHOOD_PX = 90
FAR_PARTNER_PX = 380
TITLE_BAR_PX = 52
NARROWEST_WINDOW_PX = 580
"""Narrower surfaces are dialogs, whose close button is the designer's own."""
LARGEST_FIELD_PX = 56

AS_WINDOW_BUTTONS = {"minus": "minimize", "square": "maximize", "stop": "maximize"}
_WITH_FAR_PARTNERS = frozenset({"back", "chevron right", "close", "add", "minus"})
_MIRRORED = {"back": "chevron right", "chevron right": "back", "forward": "back"}
_VALUE = re.compile(
    r"(?:\W ?){0,2}\d[\d.,:/ ()+-]*(?:[^\W\d]{1,4}|[%€$£])?|[A-Z][a-z]{2} \d\d?(?:, \d{4})?|\d\d? [A-Z][a-z]+,? \d{4}"
    r"|\d+ [a-z]+ ago|\S+\w\.[a-z]{2,4}"
)
"""A count, time, amount, date, address or file name."""
_MASKED = re.compile(r"[•●·* ]{3,}")


def reach_px(drawing: str | None) -> float:
    """How far away other icons bear on this drawing."""
    return FAR_PARTNER_PX if drawing in _WITH_FAR_PARTNERS else NEIGHBOURHOOD_PX


def usual_side_of(icons: list[PlacedIcon]) -> float:
    return median(icon.box.long_side for icon in icons) if icons else 0


def is_value(text: Layer) -> bool:
    return bool(_VALUE.fullmatch(text.text.strip()))


@dataclass(frozen=True)
class Place:
    icon: PlacedIcon
    label: Layer | None
    shaded: bool
    neighbours: list[PlacedIcon]
    index: LayerIndex
    usual_side: float
    """The median of the longer sides of the design's icons."""

    @property
    def layer(self) -> Layer | None:
        return self.icon.layer

    def px(self, length: float) -> float:
        return length / self.index.density

    @property
    def drawing(self) -> str | None:
        """The icon's drawing, as it would be in a design that reads from left to right."""
        drawing = self.icon.drawing
        return _MIRRORED.get(drawing or "", drawing) if self.index.reads_leftwards else drawing

    @property
    def in_line(self) -> list[PlacedIcon]:
        return self.level_within(NEIGHBOURHOOD_PX)

    def level_within(self, reach_px: float) -> list[PlacedIcon]:
        return self._aligned(1, 5, reach_px)

    def stacked_within(self, reach_px: float) -> list[PlacedIcon]:
        return self._aligned(0, 1, reach_px)

    def _aligned(self, axis: int, slack_px: float, reach_px: float) -> list[PlacedIcon]:
        box = self.icon.box
        return [
            other
            for other in self.neighbours
            if self.px(abs(other.box.centre[axis] - box.centre[axis])) <= slack_px
            and self.px(other.box.gap(box)) <= reach_px
        ]

    def text_before(self, reach_px: float) -> Layer | None:
        return text_before(self.icon.box, self.index, reach_px)

    @property
    def is_beside_value(self) -> bool:
        return self.label is not None and (is_value(self.label) or bool(_MASKED.fullmatch(self.label.text)))

    @property
    def ends_text_field(self) -> bool:
        """A field is a low, wide surface with room left after its text. A chip has none, and tabs come in rows."""
        box, screen = self.icon.box, self.icon.screen
        for surface in self.index.surfaces_under(box, self.layer):
            field = surface.box
            if self.px(field.height) > LARGEST_FIELD_PX or self.px(field.width) < 110:
                continue
            if (screen and field.width > 0.97 * screen.width) or self.px(field.right - box.right) > 56:
                return False
            hints = hints_of(surface, *islice(surface.ancestors(), 2))
            if "field" in hints:
                return True
            text = self.text_before(self.px(box.x - field.x))
            is_tab = any(other.drawing == "close" for other in self.level_within(self.px(field.width)))
            if text is None or is_tab or hints & {"tab", "notice"}:
                return False
            starts_at_left = self.px(text.box.x - field.x) < 52 and len(text.text) < 32
            return starts_at_left and self.px(box.x - text.box.right) > 32
        return False

    @property
    def is_window_button(self) -> bool:
        """Whether the icon is close or maximise in a window's top corner, or a small button beside close."""
        icon = self.icon
        if icon.touch or (window := self._window) is None:
            return False
        x, y = icon.box.centre
        from_corner_px = self.px(min(x - window.x, window.right - x))
        if self.px(y - window.y) > TITLE_BAR_PX or from_corner_px > 130 or self._is_dialog(window):
            return False
        if icon.drawing in ("close", "fullscreen"):
            return from_corner_px <= TITLE_BAR_PX and not self.ends_text_field
        is_small = icon.drawing in AS_WINDOW_BUTTONS or self.px(icon.box.long_side) <= 11
        return is_small and any(other.drawing == "close" for other in self.in_line)

    @property
    def _window(self) -> Box | None:
        """A window that is cut off or torn to save room is not among the screens, but still has its title bar."""
        surfaces = (surface.box for surface in reversed(self.index.surfaces_under(self.icon.box, self.layer)))
        windows = (box for box in surfaces if self.px(box.width) >= NARROWEST_WINDOW_PX)
        return next((box for box in windows if self.px(self.icon.box.y - box.y) <= TITLE_BAR_PX), self.icon.screen)

    def _is_dialog(self, window: Box) -> bool:
        is_drawn_alone = window in self.index.scene.pages_shown and self.px(window.width) < NARROWEST_WINDOW_PX
        return is_drawn_alone or self.index.is_on_modal(self.icon.box, self.layer)
