"""Tells a tooltip by its shape: a small bubble of text that points at something, or floats over or under it.

Lengths are in design pixels.
"""

import numpy as np

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Pixels, Scene
from companion_server.layout.shadows import copies_of

MAX_SIZE_PX = (340, 90)
MAX_PADDING_PX = (48, 26)
MAX_FONT_PX = 16.5
POINTER_PX = (3, 24)
MAX_OFF_CENTRE_PX = 3
MARGIN_PX = 2
PAINTED_CLOSE_BY = 16
"""How many layers may be painted between a text and its bubble or shadow."""
CLOSE_UP_PX = 320
SAME_COLOUR, INVERSE_COLOUR = 20, 110
"""Differences in a colour channel, of 255."""


class BubbleFinder:
    def __init__(self, scene: Scene, density: float) -> None:
        self._scene, self.density = scene, density
        self._order = {layer: place for place, layer in enumerate(scene.layers)}

    def copies_of(self, text: Layer) -> list[Layer]:
        """The text with its shadow copies, the one in front first."""
        return copies_of(text, reversed(self._close_by(text)))

    def surface_of(self, text: Layer) -> Layer | None:
        """The smallest painted shape or frame behind the text; of equals, the one in front."""
        inner = text.box.grown(-text.box.short_side / 4)
        surfaces = [
            layer
            for layer in (*text.ancestors(), *self._close_by(text))
            if layer.painted and layer.kind != "text" and layer.visible == text.visible and layer.box.encloses(inner)
        ]
        return min(reversed(surfaces), key=lambda layer: layer.box.area, default=None)

    def hugs(self, surface: Layer, text: Layer) -> bool:
        """Whether the surface is as small, and as tight around its small text, as a tooltip is."""
        outer, inner = surface.box.scaled(1 / self.density), text.box.scaled(1 / self.density)
        return (
            outer.width <= MAX_SIZE_PX[0]
            and outer.height <= min(MAX_SIZE_PX[1], outer.width)
            and outer.width - inner.width <= MAX_PADDING_PX[0]
            and outer.height - inner.height <= MAX_PADDING_PX[1]
            and text.font_size / self.density <= MAX_FONT_PX
        )

    def belongs_to(self, anchor: Box, surface: Layer, text: Layer, *, is_icon: bool) -> bool:
        """Beside its anchor, only a pointer makes a tooltip of a surface, since buttons stand in rows."""
        bubble = surface.box
        (x, y), (anchor_x, anchor_y), (text_x, text_y) = bubble.centre, anchor.centre, text.box.centre
        stacked = bubble.x < anchor_x < bubble.right and not anchor.y < y < anchor.bottom
        beside = anchor.y < y < anchor.bottom and not bubble.x < anchor_x < bubble.right
        if not (stacked or beside) or bubble.holds(anchor_x, anchor_y):
            return False
        if self._has_pointer_shape(surface, anchor):
            return True
        floats = is_icon and stacked and abs(x - anchor_x) <= MAX_OFF_CENTRE_PX * self.density
        if not surface.visible:
            return floats or (is_icon and abs(y - anchor_y) <= MAX_OFF_CENTRE_PX * self.density)
        # A pointer that is part of the surface's outline leaves the text off centre. Only then is it worth a picture.
        lopsided = (y - text_y) * np.sign(anchor_y - y) if stacked else (x - text_x) * np.sign(anchor_x - x)
        if not floats and lopsided < POINTER_PX[0] / 2 * self.density:
            return False
        region = bubble.grown(MARGIN_PX * self.density)
        turns = (0 if anchor_y > y else 2) if stacked else (3 if anchor_x > x else 1)
        pixels = np.rot90(self._scene.picture.close_ups([region], CLOSE_UP_PX)[0], turns)
        return _points_down(pixels, CLOSE_UP_PX / region.long_side * self.density) or (floats and _is_inverse(pixels))

    def _close_by(self, layer: Layer) -> list[Layer]:
        place = self._order[layer]
        return self._scene.layers[max(0, place - PAINTED_CLOSE_BY) : place + PAINTED_CLOSE_BY + 1]

    def _has_pointer_shape(self, surface: Layer, anchor: Box) -> bool:
        """Whether a small separate shape sticks out of the surface towards the anchor."""
        low, high = (size * self.density for size in POINTER_PX)
        return any(
            layer.kind == "shape"
            and layer.visible == surface.visible
            and low <= layer.box.short_side <= layer.box.long_side <= high
            and layer.box.gap(surface.box) <= self.density
            and layer.box.gap(anchor) <= surface.box.gap(anchor) - low
            and not anchor.holds(*layer.box.centre)
            for layer in self._close_by(surface)
        )


def _points_down(pixels: Pixels, scale: float) -> bool:
    """Whether the bubble ends in a narrow tip at the bottom and not at the top. `scale` is pixels to a design pixel."""
    depth = min(round((MARGIN_PX + POINTER_PX[0]) * scale), len(pixels) - 1)

    def width_inside(rows: Pixels) -> int:
        page = np.median(rows[0], axis=0)
        return int((np.abs(rows[depth] - page).max(axis=1) > SAME_COLOUR).sum())

    return 0 < width_inside(pixels[::-1]) <= min(0.55 * width_inside(pixels), POINTER_PX[1] * scale)


def _is_inverse(pixels: Pixels) -> bool:
    """Whether the bubble is plain dark on a light page, or the other way round, as tooltips are and buttons seldom."""
    fill, page = np.median(pixels, axis=(0, 1)), np.median(np.concatenate((pixels[0], pixels[-1])), axis=0)
    return bool(np.ptp(fill) <= 2 * SAME_COLOUR and abs(fill.mean() - page.mean()) > INVERSE_COLOUR)
