"""What a drawing is called where it stands: a cross clears a field, removes a row and closes a dialog."""

from companion_server.layout.place import AS_WINDOW_BUTTONS, FAR_PARTNER_PX, NEIGHBOURHOOD_PX, Place
from companion_server.results.review import Role

WIDEST_ROW_PX = 800
TOP_BAR_PX, SIDEBAR_PX = 48, 340

_AS_CONTROLS = {"chevron right": "next", "chevron down": "expand", "chevron up": "collapse"}
_ALIGNMENTS = frozenset({"align left", "align center", "align right"})


def name_in_place(place: Place, role: Role) -> str | None:
    drawing = place.drawing
    if drawing in AS_WINDOW_BUTTONS and place.is_window_button:
        return AS_WINDOW_BUTTONS[drawing]
    if drawing == "square" and any(other.drawing in ("play", "pause") for other in place.in_line):
        return "stop"
    if role != "control" or not drawing:
        return place.icon.drawing
    return _by_neighbours(place, drawing) or _AS_CONTROLS.get(drawing, drawing)


def _by_neighbours(place: Place, drawing: str) -> str | None:
    match drawing:
        case "close" | "backspace" if place.ends_text_field:
            return "clear"
        case "close" if any(other.drawing == "close" for other in place.stacked_within(NEIGHBOURHOOD_PX)):
            return "remove"
        case "add" | "minus":
            return _of_plus_and_minus(place, is_plus=drawing == "add")
        case "menu" if any(other.drawing in _ALIGNMENTS for other in place.in_line):
            return "justify"
        case "text" | "align left" | "justify" | "list" if _starts_top_bar(place) and not place.in_line:
            return "menu"
        case "chevron down" if _is_where_back_would_be(place):
            return "collapse"
    return None


def _of_plus_and_minus(place: Place, *, is_plus: bool) -> str | None:
    """Stacked, a plus and a minus zoom a map; at the ends of rows, they fold an accordion. A stepper has a number."""
    partner = "minus" if is_plus else "add"
    stacked = [other for other in place.stacked_within(FAR_PARTNER_PX) if other.drawing == partner]
    if not stacked or place.is_beside_value or not place.index.texts:
        return None
    if place.text_before(WIDEST_ROW_PX):
        return "expand" if is_plus else "collapse"
    box, nearest = place.icon.box, stacked[0].box
    is_pair = place.px(nearest.gap(box)) <= 48 and (box.y < nearest.y) == is_plus
    return ("zoom in" if is_plus else "zoom out") if is_pair else None


def _starts_top_bar(place: Place) -> bool:
    """Whether the icon is where a menu's button is, at the screen's top left or just past its sidebar."""
    icon, screen = place.icon, place.icon.screen
    return bool(
        screen and place.px(icon.box.y - screen.y) <= TOP_BAR_PX and place.px(icon.box.x - screen.x) <= SIDEBAR_PX
    )


def _is_where_back_would_be(place: Place) -> bool:
    """Whether the icon is at a phone's top left, where a chevron puts away a sheet such as a player."""
    icon, screen = place.icon, place.icon.screen
    if not (icon.touch and screen):
        return False
    return place.px(icon.box.x - screen.x) <= 40 and place.px(icon.box.y - screen.y) <= 90
