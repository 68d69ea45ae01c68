"""The part that an icon plays where it stands, and the name that goes with it."""

from dataclasses import dataclass

from companion_server.detection.companions import text_before
from companion_server.detection.layout import LARGEST_BUTTON_PX, Layout
from companion_server.review import Icon, Role
from companion_server.scene import Layer
from companion_server.vision.vocabulary import split_name, vocabulary

NEIGHBOURHOOD_PX = 90
STATUS_BAR_PX = 26
TITLE_BAR_PX = 52
LARGEST_CONTROL_PX = 48

_STATUS = frozenset({"battery", "wifi", "signal"})
_WINDOW_BUTTONS = frozenset({"close", "minus", "square", "fullscreen", "exit fullscreen", "copy", "add"})
_ARROWS = frozenset({"back", "forward", "arrow up", "arrow down", "arrow up right", "undo", "redo", "reply"})
_TITLE_BAR_LEADS = frozenset({"back", "menu", "close"})
_NOT_OURS_NAMES = frozenset({"logo", "logos", "brand", "avatar", "illustration", "cursor", "checkbox", "placeholder"})
_AS_CONTROLS = {"chevron right": "next", "chevron down": "expand", "chevron up": "collapse"}


@dataclass(frozen=True)
class Place:
    """An icon with what is around it."""

    icon: Icon
    layer: Layer | None
    label: Layer | None
    beside_lettering: bool
    neighbours: list[Icon]
    layout: Layout

    def px(self, length: float) -> float:
        return length / self.layout.density

    @property
    def in_line(self) -> list[Icon]:
        y = self.icon.box.centre[1]
        return [other for other in self.neighbours if self.px(abs(other.box.centre[1] - y)) <= 5]


def role_of(place: Place) -> Role:
    if place.layer and (place.layer.marks.is_icon or place.layer.marks.function):
        return "labelled" if is_labelled(place) else "control"
    if any(test(place) for test in _NOT_OURS):
        return "decoration"
    return "labelled" if is_labelled(place) else "control"


def is_labelled(place: Place) -> bool:
    icon, label = place.icon, place.label
    if icon.drawing in _TITLE_BAR_LEADS:
        # What follows a back arrow is the screen's title, and what precedes a cross is a chip's or a field's text.
        return bool(label and label.box.x >= icon.box.x - 40 and place.px(label.box.gap(icon.box)) <= 10) and (
            icon.drawing != "close" or label.box.right > icon.box.right
        )
    return bool(label) or (place.beside_lettering and not place.layout.texts_near(icon.box, 60 * place.layout.density))


def name_in_place(place: Place) -> str | None:
    icon = place.icon
    if icon.drawing == "close" and icon.role == "control" and _ends_text_field(place):
        return "clear"
    return _AS_CONTROLS.get(icon.drawing or "", icon.drawing) if icon.role == "control" else icon.drawing


def _ends_text_field(place: Place) -> bool:
    """A field is a low, wide plate with room left after its text; a chip has none, and a title bar spans its window."""
    box, screen = place.icon.box, place.icon.screen
    for plate in place.layout.plates_under(box, place.layer):
        field = plate.box
        if place.px(field.height) > LARGEST_BUTTON_PX or place.px(field.width) < 110:
            continue
        if (screen and field.width > 0.97 * screen.width) or place.px(field.right - box.right) > 56:
            return False
        words = {word for layer in (plate, *list(plate.ancestors())[:2]) for word in split_name(layer.name)}
        if words & {"search", "input", "field", "textfield", "entry"}:
            return True
        text = text_before(box, place.layout, place.px(box.x - field.x))
        starts_at_left = text is not None and place.px(text.box.x - field.x) < 52 and len(text.text) < 32
        return (
            starts_at_left
            and text is not None
            and place.px(box.x - text.box.right) > 32
            and not words & {"tab", "toast", "banner"}
        )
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
    """Too large to be a control, or the picture that stands in for a photo."""
    icon = place.icon
    if place.px(icon.box.long_side) > LARGEST_CONTROL_PX:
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
    if icon.target and place.px(icon.target.long_side) > 26:
        return False
    return place.label is not None or not place.layout.texts or text_before(icon.box, place.layout, 560) is not None


def _is_in_system_bar(place: Place) -> bool:
    icon, screen = place.icon, place.icon.screen
    if screen is None:
        return False
    from_top_px, from_bottom_px = place.px(icon.box.centre[1] - screen.y), place.px(screen.bottom - icon.box.centre[1])
    drawings = {icon.drawing, *(other.drawing for other in place.in_line)}
    if from_top_px <= TITLE_BAR_PX and len(drawings & _STATUS) >= (1 if icon.touch else 2):
        return True
    android_keys = from_bottom_px <= 30 and place.layout.scene.source == "rico"
    return icon.touch and ((from_top_px <= STATUS_BAR_PX - 8 and place.px(icon.box.height) <= 18) or android_keys)


def _is_window_button(place: Place) -> bool:
    icon, screen = place.icon, place.icon.screen
    if icon.touch or screen is None or icon.drawing not in _WINDOW_BUTTONS:
        return False
    x, y = icon.box.centre
    from_corner_px = place.px(min(x - screen.x, screen.right - x))
    if place.px(y - screen.y) > TITLE_BAR_PX:
        return False
    if icon.drawing in ("close", "fullscreen"):
        return from_corner_px <= TITLE_BAR_PX
    return (
        icon.drawing in ("minus", "square")
        and from_corner_px <= 130
        and any(o.drawing == "close" for o in place.in_line)
    )


def _is_annotation_arrow(place: Place) -> bool:
    """It points from one screen of a sheet to the next."""
    return place.icon.drawing in _ARROWS and place.icon.screen is None and place.icon.target is None


_NOT_OURS = (
    _is_logo_or_form_control,
    _is_artwork,
    _is_rating_star,
    _is_tick,
    _is_list_chevron,
    _is_in_system_bar,
    _is_window_button,
    _is_annotation_arrow,
)
