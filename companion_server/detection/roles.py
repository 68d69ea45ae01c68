"""The part that an icon plays where it stands, and the name that goes with it."""

import re
from dataclasses import dataclass

from companion_server.detection.companions import text_before
from companion_server.detection.layout import LARGEST_BUTTON_PX, Layout
from companion_server.geometry import Box
from companion_server.review import Icon, Role
from companion_server.scene import Layer
from companion_server.vision.vocabulary import split_name, vocabulary

NEIGHBOURHOOD_PX = 90
WIDEST_PAGER_PX = 380
STATUS_BAR_PX = 18
TITLE_BAR_PX = 52
NARROWEST_WINDOW_PX = 580
"""Narrower plates are dialogs, whose close button is the designer's own."""
LARGEST_CONTROL_PX = 56
LARGEST_SHADED_CONTROL_PX = 28
LARGEST_FIELD_PX = 56

_TIME = re.compile(r"\s*\d\d?[:.]\d\d")
_VALUE = re.compile(r"[^\w\s]?\d[\d.,:/ ]*(?:[^\W\d]{1,4}|%)?|\S+@\S+\.\w+")
"""A count, time, amount or address, which names nothing."""
_MASKED = re.compile(r"[•●·* ]{3,}")
_BAD_NEWS = re.compile(r"\b(?:fail(?:ed|ure)|error|invalid|unable|could not|couldn.t|declined|rejected)\b", re.I)
_ACTS_ON_VALUES = frozenset(
    {"heart", "like", "dislike", "chat", "reply", "share", "send", "repeat", "bookmark", "cart", "notifications"}
    | {"add", "minus", "edit", "delete", "copy", "play", "pause", "next track", "previous track", "rewind"}
    | {"fast forward", "back", "menu", "close", "more", "drag handle"}
)
_STATUS = frozenset({"battery", "wifi", "signal"})
_ARROWS = frozenset({"back", "forward", "arrow up", "arrow down", "arrow up right", "undo", "redo", "reply"})
_NEVER_DEPICT_TEXT = frozenset({"back", "menu", "close", "more", "drag handle"})
_NOT_OURS_NAMES = frozenset({"logo", "logos", "brand", "avatar", "illustration", "cursor", "checkbox", "placeholder"})
_AS_WINDOW_BUTTONS = {"minus": "minimize", "square": "maximize", "stop": "maximize"}
_AS_CONTROLS = {"chevron right": "next", "chevron down": "expand", "chevron up": "collapse"}


@dataclass(frozen=True)
class Place:
    """An icon with what is around it."""

    icon: Icon
    layer: Layer | None
    label: Layer | None
    beside_lettering: bool
    shaded: bool
    neighbours: list[Icon]
    layout: Layout

    def px(self, length: float) -> float:
        return length / self.layout.density

    @property
    def in_line(self) -> list[Icon]:
        return self.level_within(NEIGHBOURHOOD_PX)

    def level_within(self, reach_px: float) -> list[Icon]:
        box = self.icon.box
        level = (other for other in self.neighbours if self.px(abs(other.box.centre[1] - box.centre[1])) <= 5)
        return [other for other in level if self.px(other.box.gap(box)) <= reach_px + 0.01]

    @property
    def is_beside_value(self) -> bool:
        text = self.label.text.strip() if self.label else ""
        return bool(_VALUE.fullmatch(text) or _MASKED.fullmatch(text))


def reach_px(drawing: str | None) -> float:
    """How far away other icons bear on the role of this drawing."""
    return WIDEST_PAGER_PX if drawing == "chevron right" else NEIGHBOURHOOD_PX


def role_of(place: Place) -> Role:
    is_marked = place.layer and (place.layer.marks.is_icon or place.layer.marks.function)
    if not is_marked and any(test(place) for test in _NOT_OURS):
        return "decoration"
    return "labelled" if _is_labelled(place) else "control"


def _is_labelled(place: Place) -> bool:
    icon, label = place.icon, place.label
    if place.is_beside_value:
        return False
    if icon.drawing not in _NEVER_DEPICT_TEXT:
        return bool(label) or (
            place.beside_lettering and not place.layout.texts_near(icon.box, 60 * place.layout.density)
        )
    # Near these, text is a title, a chip or a row's content, unless it comes hard after or below them.
    return label is not None and label.box.right > icon.box.right and place.px(label.box.gap(icon.box)) <= 10


def name_in_place(place: Place) -> str | None:
    icon = place.icon
    if icon.drawing == "close" and icon.role == "control" and _ends_text_field(place):
        return "clear"
    if icon.drawing == "close" and icon.role == "control" and _is_in_column_of_twins(place):
        return "remove"
    if icon.drawing in _AS_WINDOW_BUTTONS and _is_window_button(place):
        return _AS_WINDOW_BUTTONS[icon.drawing]
    if icon.drawing == "square" and any(other.drawing in ("play", "pause") for other in place.in_line):
        return "stop"
    return _AS_CONTROLS.get(icon.drawing or "", icon.drawing) if icon.role == "control" else icon.drawing


def _is_in_column_of_twins(place: Place) -> bool:
    icon = place.icon
    twins = (other for other in place.neighbours if other.drawing == icon.drawing)
    return any(place.px(abs(twin.box.centre[0] - icon.box.centre[0])) <= 1 for twin in twins)


def _ends_text_field(place: Place) -> bool:
    """A field is a low, wide plate with room left after its text; a chip has none, and a title bar spans its window."""
    box, screen = place.icon.box, place.icon.screen
    for plate in place.layout.plates_under(box, place.layer):
        field = plate.box
        if place.px(field.height) > LARGEST_FIELD_PX or place.px(field.width) < 110:
            continue
        if (screen and field.width > 0.97 * screen.width) or place.px(field.right - box.right) > 56:
            return False
        words = {word for layer in (plate, *list(plate.ancestors())[:2]) for word in split_name(layer.name)}
        if words & {"search", "input", "field", "textfield", "entry"}:
            return True
        text = text_before(box, place.layout, place.px(box.x - field.x))
        if text is None or words & {"tab", "toast", "banner"}:
            return False
        starts_at_left = place.px(text.box.x - field.x) < 52 and len(text.text) < 32
        return starts_at_left and place.px(box.x - text.box.right) > 32
    return False


def _is_logo_or_form_control(place: Place) -> bool:
    drawing, layer = place.icon.drawing, place.layer
    if drawing and vocabulary()[drawing].decoration:
        return True
    own = (
        [outer for outer in (layer, *layer.ancestors()) if place.px(outer.box.height) <= LARGEST_BUTTON_PX]
        if layer
        else []
    )
    return any(_NOT_OURS_NAMES.intersection(split_name(f"{outer.name} {outer.component}")) for outer in own[:3])


def _is_artwork(place: Place) -> bool:
    """Too large to be a control; an app's icon or an avatar; or the picture that stands in for a photo."""
    icon = place.icon
    if place.px(icon.box.long_side) > (LARGEST_SHADED_CONTROL_PX if place.shaded else LARGEST_CONTROL_PX):
        return True
    plates = place.layout.plates_under(icon.box, place.layer) if icon.drawing == "image" and not icon.target else []
    return (
        any(plate.box.grown(-0.4 * plate.box.short_side).holds(*icon.box.centre) for plate in plates[:1])
        and not place.in_line
    )


def _is_rating_star(place: Place) -> bool:
    if place.icon.drawing != "star":
        return False
    beside_number = place.label is not None and place.label.text.strip()[0].isdigit()
    return beside_number or any(other.drawing == "star" for other in place.in_line)


def _is_tick(place: Place) -> bool:
    """In a checkbox, or marking the chosen row of a list."""
    icon = place.icon
    if icon.drawing != "check":
        return False
    if icon.target:
        return place.px(icon.target.long_side) <= 26
    return place.label is not None or place.beside_lettering or text_before(icon.box, place.layout, 300) is not None


def _is_list_chevron(place: Place) -> bool:
    """It ends a row or a dropdown that is the control itself."""
    icon = place.icon
    if icon.drawing not in ("chevron right", "chevron down", "chevron up", "unfold"):
        return False
    if any(other.drawing in ("back", "chevron up", "chevron down") for other in place.in_line):
        return False
    if _ends_pager(place) or (icon.target and place.px(icon.target.long_side) > 26):
        return False
    return place.label is not None or not place.layout.texts or text_before(icon.box, place.layout, 560) is not None


def _ends_pager(place: Place) -> bool:
    """As in "< March >", where the text is midway between the two."""
    box = place.icon.box
    backs = [one.box for one in place.level_within(WIDEST_PAGER_PX) if one.drawing == "back" and one.box.x < box.x]
    text = text_before(box, place.layout, WIDEST_PAGER_PX) if backs else None
    return text is not None and any(
        place.px(abs((back.centre[0] + box.centre[0]) / 2 - text.box.centre[0])) <= 12 for back in backs
    )


def _is_sort_arrow(place: Place) -> bool:
    """Hard after a column's heading, which is the control."""
    icon = place.icon
    is_arrow = icon.drawing in ("arrow up", "arrow down") and not icon.target
    return is_arrow and text_before(icon.box, place.layout, 14) is not None


def _marks_a_value_or_failure(place: Place) -> bool:
    """The clock of "23 min", the lock of a password, or the cross of "Upload failed"; not the heart of "128"."""
    drawing, label = place.icon.drawing, place.label
    if label and drawing == "close" and label.box.x > place.icon.box.x and _BAD_NEWS.search(label.text):
        return True
    reveals = label is not None and drawing in ("show", "hide") and _MASKED.fullmatch(label.text.strip())
    return place.is_beside_value and not (reveals or drawing in _ACTS_ON_VALUES or place.icon.target)


def _is_behind_dialog(place: Place) -> bool:
    """It is out of use here, and dimmed on purpose."""
    return place.layer is not None and place.layout.is_behind_scrim(place.icon.box, place.layer)


def _is_in_system_bar(place: Place) -> bool:
    icon, screen = place.icon, place.icon.screen
    if screen is None:
        return False
    from_top_px, from_bottom_px = place.px(icon.box.centre[1] - screen.y), place.px(screen.bottom - icon.box.centre[1])
    drawings = {icon.drawing, *(other.drawing for other in place.in_line)}
    if from_top_px <= TITLE_BAR_PX and len(drawings & _STATUS) >= (1 if icon.touch else 2):
        return True
    if icon.drawing in _STATUS and (clock := text_before(icon.box, place.layout, 400)) and _TIME.match(clock.text):
        return True
    android_keys = from_bottom_px <= 30 and icon.drawing == "back" and place.layout.scene.source in ("rico", "picture")
    return icon.touch and (
        (from_top_px <= STATUS_BAR_PX and place.px(icon.box.height) <= STATUS_BAR_PX) or android_keys
    )


def _window_around(place: Place) -> Box | None:
    """A window that is cut off or torn to save room is not among the screens, but still has its title bar."""
    plates = (plate.box for plate in reversed(place.layout.plates_under(place.icon.box, place.layer)))
    windows = (box for box in plates if place.px(box.width) >= NARROWEST_WINDOW_PX)
    return next((box for box in windows if place.px(place.icon.box.y - box.y) <= TITLE_BAR_PX), place.icon.screen)


def _is_window_button(place: Place) -> bool:
    """Close or maximise in a window's top corner, and the small buttons beside close."""
    icon, screen = place.icon, _window_around(place)
    x, y = icon.box.centre
    if icon.touch or screen is None or place.px(y - screen.y) > TITLE_BAR_PX:
        return False
    is_lone_dialog = screen in place.layout.scene.pages_shown and place.px(screen.width) < NARROWEST_WINDOW_PX
    if is_lone_dialog or place.layout.is_on_modal(icon.box, place.layer):
        return False
    from_corner_px = place.px(min(x - screen.x, screen.right - x))
    if icon.drawing in ("close", "fullscreen"):
        return from_corner_px <= TITLE_BAR_PX and not _ends_text_field(place)
    is_small = icon.drawing in _AS_WINDOW_BUTTONS or place.px(icon.box.long_side) <= 11
    return is_small and from_corner_px <= 130 and any(other.drawing == "close" for other in place.in_line)


def _is_annotation_arrow(place: Place) -> bool:
    """It points from one screen of a sheet to the next."""
    return place.icon.drawing in _ARROWS and place.icon.screen is None and place.icon.target is None


_NOT_OURS = (
    _is_logo_or_form_control,
    _is_artwork,
    _is_rating_star,
    _is_tick,
    _is_list_chevron,
    _is_sort_arrow,
    _marks_a_value_or_failure,
    _is_behind_dialog,
    _is_in_system_bar,
    _is_window_button,
    _is_annotation_arrow,
)
