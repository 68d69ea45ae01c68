"""An icon's label and its button."""

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.detection.layout import LARGEST_BUTTON_PX, Layout
from companion_server.text.layer_names import split_name

WIDEST_LABEL_GAP_PX = 36
BUTTON_WORDS = frozenset({"button", "btn", "fab", "target", "hit", "touch", "tap"})


def button_of(box: Box, layer: Layer | None, other_icons: list[Box], layout: Layout) -> Box | None:
    """The largest button-sized plate or frame that holds this icon alone."""
    if layer is None and layout.scene.source != "rico":
        return None
    frames = [outer for outer in (layer, *layer.ancestors()) if _has_own_bounds(outer, layer)] if layer else []
    boxes = [outer.box for outer in (*frames, *layout.plates_under(box, layer))]
    fitting = [
        button
        for button in boxes
        if 1.15 * box.long_side < button.long_side <= LARGEST_BUTTON_PX * layout.density
        and not any(button.holds(*other.centre) for other in other_icons)
    ]
    return max(fitting, key=lambda button: button.area, default=None)


def label_of(box: Box, layer: Layer | None, other_icons: list[Box], layout: Layout) -> Layer | None:
    """The text that follows the icon, stands below it, or comes just before it."""
    plates = layout.plates_under(box, layer)
    for text in layout.texts_near(box, WIDEST_LABEL_GAP_PX * layout.density):
        span = Box.around((box, text.box))
        is_unobstructed = not any(span.holds(*other.centre) for other in other_icons)
        is_beside = is_unobstructed and _is_in_line(layout.as_read(text.box), layout.as_read(box), layout.density)
        if (is_beside or _is_below(text.box, box, layout.density)) and _shares_plate(text, box, plates, layout):
            return text
    return None


def text_before(box: Box, layout: Layout, reach_px: float) -> Layer | None:
    """The nearest text that comes before the box on its line."""
    start = layout.as_read(box).x
    line = layout.as_read(Box(start - reach_px * layout.density, box.y, reach_px * layout.density, box.height))
    before = [text for text in layout.texts_near(line, 4 * layout.density) if layout.as_read(text.box).x < start]
    return max(before, key=lambda text: layout.as_read(text.box).right, default=None)


def _has_own_bounds(outer: Layer, icon: Layer) -> bool:
    """A group is only as large as what it draws; a frame around an icon is its hit area."""
    named_as_button = not BUTTON_WORDS.isdisjoint(split_name(f"{outer.name} {outer.component}"))
    return named_as_button or outer.clickable or (outer is not icon and outer.kind in ("frame", "instance"))


def _is_below(text: Box, icon: Box, density: float) -> bool:
    centred = abs(text.centre[0] - icon.centre[0]) <= 3 * density + 0.08 * text.width
    return centred and -2 * density <= text.y - icon.bottom <= 22 * density


def _is_in_line(text: Box, icon: Box, density: float) -> bool:
    if not text.y - 6 * density <= icon.centre[1] <= text.bottom + 6 * density:
        return False
    return text.centre[0] > icon.right or icon.x - text.right <= 12 * density


def _shares_plate(text: Layer, icon: Box, plates: list[Layer], layout: Layout) -> bool:
    """False for text on the neighbouring button or in a tooltip, and for text that a menu or dialog covers."""
    if any(plate.box.holds(*text.box.centre) and layout.order[plate] > layout.order[text] for plate in plates):
        return False
    own = [
        plate for plate in layout.plates_under(text.box, text) if plate.box.height <= LARGEST_BUTTON_PX * layout.density
    ]
    return not own or own[0].box.holds(*icon.centre)
