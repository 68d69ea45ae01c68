"""Tells a tooltip by its shape: a small bubble of text that points at something, or floats over or under it.

Lengths are in design pixels.
"""

import numpy as np

from companion_server.geometry import Box
from companion_server.scene import Layer, Pixels, Scene

MAX_BUBBLE = (340, 90)
MAX_PADDING = (48, 26)
MAX_FONT_SIZE = 16.5
POINTER_SIZE = (3, 24)
MAX_OFF_CENTRE = 3
COPY_OFFSET = 3
SIBLINGS_BEHIND = 12
CLOSE_UP_PX = 256
SAME_COLOUR = 24
"""The most that a colour channel may differ, of 255."""


def copies_of(text: Layer, density: float) -> list[Layer]:
    """The text with its shadow copies, the one in front first."""
    around = list(_neighbours(text, SIBLINGS_BEHIND))
    near = COPY_OFFSET * density
    same = [
        layer
        for layer in around
        if layer.text == text.text and abs(layer.box.x - text.box.x) <= near and abs(layer.box.y - text.box.y) <= near
    ]
    return same[::-1] or [text]


def plate_of(text: Layer) -> Layer | None:
    """The smallest painted shape or frame just behind the text; of equals, the one in front."""
    inner = text.box.grown(-text.box.short_side / 4)
    plates = [
        layer
        for layer in (*list(text.ancestors())[:3], *_neighbours(text, SIBLINGS_BEHIND))
        if layer.painted and layer.kind != "text" and layer.box.encloses(inner)
    ]
    return min(reversed(plates), key=lambda layer: layer.box.area, default=None)


def hugs(plate: Layer, text: Layer, density: float) -> bool:
    """Whether the plate is as small, and as tight around its small text, as a tooltip is."""
    width, height = plate.box.width / density, plate.box.height / density
    return (
        width <= MAX_BUBBLE[0]
        and height <= min(MAX_BUBBLE[1], width)
        and width - text.box.width / density <= MAX_PADDING[0]
        and height - text.box.height / density <= MAX_PADDING[1]
        and text.font_size / density <= MAX_FONT_SIZE
    )


def is_bubble_for(anchor: Box, plate: Layer, text: Layer, scene: Scene, density: float, *, is_control: bool) -> bool:
    """Only a pointer makes a tooltip of a plate beside its anchor, since buttons stand in rows."""
    bubble = plate.box
    (x, y), (anchor_x, anchor_y) = bubble.centre, anchor.centre
    stacked = bubble.x < anchor_x < bubble.right and not anchor.y < y < anchor.bottom
    beside = anchor.y < y < anchor.bottom and not bubble.x < anchor_x < bubble.right
    if not (stacked or beside) or bubble.holds(anchor_x, anchor_y):
        return False
    if _has_pointer_shape(plate, anchor, density):
        return True
    floats = is_control and stacked and abs(x - anchor_x) <= MAX_OFF_CENTRE * density
    if not plate.visible:
        return floats
    text_x, text_y = text.box.centre
    lopsided = (y - text_y) * np.sign(anchor_y - y) if stacked else (x - text_x) * np.sign(anchor_x - x)
    if not floats and lopsided < POINTER_SIZE[0] / 2 * density:
        return False
    region = bubble.grown(2 * density)
    pixels = scene.picture.close_ups([region], CLOSE_UP_PX)[0]
    # Turned so that the anchor is below.
    turns = (0 if anchor_y > y else 2) if stacked else (3 if anchor_x > x else 1)
    pixels = np.rot90(pixels, turns)
    return _tapers(pixels, CLOSE_UP_PX / region.long_side * density) or (floats and _is_inverse(pixels))


def _neighbours(layer: Layer, reach: int) -> list[Layer]:
    """What is painted just before and after the layer or its group, in painting order."""
    around = [layer]
    for level in (layer, layer.parent):
        if level and level.parent and len(around) <= reach:
            siblings = level.parent.children
            at = siblings.index(level)
            before, after = siblings[max(0, at - reach) : at], siblings[at + 1 : at + 1 + reach]
            around = [*_opened(before), *around, *_opened(after)]
    return around


def _opened(layers: list[Layer]) -> list[Layer]:
    return [inner for layer in layers for inner in (layer, *layer.children[:SIBLINGS_BEHIND])]


def _has_pointer_shape(plate: Layer, anchor: Box, density: float) -> bool:
    """A small shape of its own that sticks out of the plate towards the anchor."""
    return any(
        layer.kind == "shape"
        and POINTER_SIZE[0] <= layer.box.short_side / density
        and layer.box.long_side / density <= POINTER_SIZE[1]
        and layer.box.gap(plate.box) <= density
        and not plate.box.grown(2 * density).encloses(layer.box)
        and layer.box.gap(anchor) < plate.box.gap(anchor) - 2 * density
        and not anchor.holds(*layer.box.centre)
        for layer in (*plate.children, *_neighbours(plate, 3))
    )


def _fill_of(pixels: Pixels) -> Pixels:
    height, width, _ = pixels.shape
    return np.median(pixels[height // 5 : -height // 5, width // 5 : -width // 5], axis=(0, 1)).astype(np.uint8)


def _tapers(pixels: Pixels, scale: float) -> bool:
    """Whether the plate's colour ends, at the bottom, in a narrow tip. `scale` is pixels to a design pixel."""
    filled = np.abs(pixels.astype(np.int16) - _fill_of(pixels)).max(axis=2) <= SAME_COLOUR
    widths = filled[len(filled) // 2 :].sum(axis=1)
    body = np.flatnonzero(widths >= 0.65 * widths.max())[-1]
    tip = widths[body + 1 :]
    narrow = (tip > 0) & (tip <= min(POINTER_SIZE[1] * scale, 0.5 * widths.max()))
    return bool(narrow.sum() >= POINTER_SIZE[0] * scale)


def _is_inverse(pixels: Pixels) -> bool:
    """Whether the plate is a plain dark on a light page, or the other way round, as tooltips are and buttons seldom."""
    fill = _fill_of(pixels).astype(np.int16)
    page = np.median(np.concatenate((pixels[0], pixels[-1])), axis=0)
    return bool(np.ptp(fill) <= 2 * SAME_COLOUR and abs(fill.mean() - page.mean()) > 110)
