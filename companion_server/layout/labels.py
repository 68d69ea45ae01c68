"""An icon's label and its button."""

from collections.abc import Container
from typing import Literal

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.detection.layer_index import LARGEST_BUTTON_PX, WIDEST_LABEL_GAP_PX, LayerIndex
from companion_server.layout.name_hints import hints_of
from companion_server.text.labels import UNREAD

CLEARLY_NEARER_PX = 6
WRAPPED_GAP, LIKE_FONT = 0.9, 0.9
"""As shares of the font's size."""


def button_of(box: Box, layer: Layer | None, other_icons: list[Box], index: LayerIndex) -> Box | None:
    """The largest button-sized surface or frame that holds this icon alone."""
    if layer is None and index.scene.source != "rico":
        return None
    frames = [outer for outer in (layer, *layer.ancestors()) if _has_own_bounds(outer, layer)] if layer else []
    boxes = [outer.box for outer in (*frames, *index.surfaces_under(box, layer))]
    fitting = [
        button
        for button in boxes
        if 1.15 * box.long_side < button.long_side <= LARGEST_BUTTON_PX * index.density
        and not any(button.holds(*other.centre) for other in other_icons)
    ]
    return max(fitting, key=lambda button: button.area, default=None)


def label_of(
    box: Box, layer: Layer | None, other_icons: list[Box], index: LayerIndex, left_out: Container[Layer]
) -> Layer | None:
    """The text that follows the icon, stands below it, or comes just before it. Of a row's lines, it is the first."""
    surfaces, icon = index.surfaces_under(box, layer), index.as_read(box)
    near = [text for text in index.texts_near(box, WIDEST_LABEL_GAP_PX * index.density) if text not in left_out]
    # An icon belongs to the text that follows it, unless another is clearly nearer.
    handicaps = {text: (side_of(text.box, box, index) != "after") * CLEARLY_NEARER_PX for text in near}
    for text in sorted(near, key=lambda text: text.box.gap(box) + handicaps[text] * index.density):
        span = Box.around((box, text.box))
        is_unobstructed = not any(span.holds(*other.centre) for other in other_icons)
        is_beside = is_unobstructed and _is_in_line(index.as_read(text.box), icon, index.density)
        is_placed = (is_beside or _is_below(text.box, box, index.density)) and not _is_badge(text, box, index.density)
        if is_placed and _shares_surface(text, box, surfaces, index):
            return next((line for line in near if _heads(line, text, box, index)), text)
    return None


def whole_text_of(label: Layer, icon: Box, index: LayerIndex) -> str | None:
    """A caption under an icon may wrap, onto a centred line that is no smaller. None if a part was not read."""
    box, density = label.box, index.density
    lines = index.texts_near(box, WRAPPED_GAP * label.font_size) if _is_below(box, icon, density) else []
    rest = [
        line.text
        for line in lines
        if line.box.y > box.centre[1]
        and abs(line.box.centre[0] - box.centre[0]) <= 3 * density
        and line.font_size >= LIKE_FONT * label.font_size
        and not line.text[:1].isdigit()
    ]
    parts = [label.text, *rest[:1]]
    return None if UNREAD in parts else " ".join(" ".join(parts).split())


def side_of(text: Box, icon: Box, index: LayerIndex) -> Literal["below", "after", "before"]:
    if _is_below(text, icon, index.density):
        return "below"
    return "after" if index.as_read(text).centre[0] > index.as_read(icon).centre[0] else "before"


def text_before(box: Box, index: LayerIndex, reach_px: float) -> Layer | None:
    """The nearest text that comes before the box on its line."""
    start = index.as_read(box).x
    line = index.as_read(Box(start - reach_px * index.density, box.y, reach_px * index.density, box.height))
    before = [text for text in index.texts_near(line, 4 * index.density) if index.as_read(text.box).x < start]
    return max(before, key=lambda text: index.as_read(text.box).right, default=None)


def _has_own_bounds(outer: Layer, icon: Layer) -> bool:
    """A group is only as large as what it draws; a frame around an icon is its hit area."""
    return "button" in hints_of(outer) or outer.clickable or (outer is not icon and outer.kind in ("frame", "instance"))


def _is_below(text: Box, icon: Box, density: float) -> bool:
    centred = abs(text.centre[0] - icon.centre[0]) <= 3 * density + 0.08 * text.width
    return centred and -2 * density <= text.y - icon.bottom <= 22 * density


def _is_in_line(text: Box, icon: Box, density: float) -> bool:
    if not text.y - 6 * density <= icon.centre[1] <= text.bottom + 6 * density:
        return False
    return text.centre[0] > icon.right or icon.x - text.right <= 12 * density


def _is_badge(text: Layer, icon: Box, density: float) -> bool:
    """Whether the text is a count on the icon's corner."""
    is_count = len(text.text.strip()) <= 3 and text.text.strip()[0].isdigit()
    is_off_line = abs(text.box.centre[1] - icon.centre[1]) > 0.25 * icon.height
    return is_count and is_off_line and text.box.gap(icon) <= 6 * density and not _is_below(text.box, icon, density)


def _heads(line: Layer, text: Layer, icon: Box, index: LayerIndex) -> bool:
    """Whether the text is a second line under this one. Then the icon stands between them, level with neither."""
    upper, lower, density = index.as_read(line.box), index.as_read(text.box), index.density
    if lower.x < index.as_read(icon).right or abs(upper.x - lower.x) > 2 * density or upper.centre[1] >= lower.y:
        return False
    return upper.gap(lower) <= 14 * density and lower.centre[1] - icon.centre[1] > 3 * density


def _shares_surface(text: Layer, icon: Box, surfaces: list[Layer], index: LayerIndex) -> bool:
    """False for text on the neighbouring button or in a tooltip, and for text that a menu or dialog covers."""
    later = (surface for surface in surfaces if index.order[surface] > index.order[text])
    if any(surface.box.shared_area(text.box) > 0.1 * text.box.area for surface in later):
        return False
    own = [
        surface
        for surface in index.surfaces_under(text.box, text)
        if surface.box.height <= LARGEST_BUTTON_PX * index.density
    ]
    return not own or own[0].box.holds(*icon.centre)
