"""Finds the layers that lie around a place in the design.

A surface is a filled or outlined shape that other things are drawn on: a button's background, a card, a window.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from unicodedata import bidirectional

from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Scene
from companion_server.text.icon_fonts import is_icon_family

LARGEST_BUTTON_PX = 64
WIDEST_BUTTON_PX = 420
WIDEST_LABEL_GAP_PX = 40
WIDEST_MENU_PX = 340
SMALLEST_SCREEN_PX = (280, 200)
SCRIM_HIDES = (0.15, 0.9)


def is_icon_font(layer: Layer) -> bool:
    """Whether a text is an icon: a ligature such as "search" in an icon font, or a lone symbol such as ✕."""
    text = layer.text.strip()
    return (len(text) == 1 and not text.isalnum()) or is_icon_family(layer.font_family)


def shown_layers(scene: Scene) -> list[Layer]:
    return [layer for layer in scene.layers if layer.visible and layer.opacity > 0.05 and layer.box.long_side > 0]


def is_asked_for(box: Box, scene: Scene) -> bool:
    return any(region.holds(*box.centre) for region in scene.regions)


def is_menu(panel: Box, items: Sequence[Box], density: float, *, named_so: bool = False) -> bool:
    """Whether the panel is narrow, and filled from top to bottom by these labels, which stand in one column."""
    if panel.width > WIDEST_MENU_PX * density or len(items) < (2 if named_so else 3):
        return False
    steps_px = [(below - above) / density for above, below in pairwise(sorted(item.y for item in items))]
    filled = Box.around(items).height / panel.height
    return min(steps_px) >= 20 and (named_so or (filled >= 0.5 and max(steps_px) <= 90))


class _Near:
    def __init__(self, layers: list[Layer]) -> None:
        self._layers, self._boxes = layers, Boxes([layer.box for layer in layers])
        self._found: dict[tuple[Box, float], tuple[Layer, ...]] = {}

    def __call__(self, box: Box, reach: float = 0) -> list[Layer]:
        """The layers within reach of the box, the nearest first."""
        if (found := self._found.get((box, reach))) is None:
            found = self._found[box, reach] = tuple(self._layers[place] for place in self._boxes.near(box, reach))
        return list(found)


class LayerIndex:
    """A design's layers, by place. Lengths that end in `_px` are design pixels; `density` makes them scene units."""

    def __init__(self, scene: Scene, layers: list[Layer], density: float, from_pixels: Sequence[Layer] = ()) -> None:
        self.scene, self.density = scene, density
        self.from_pixels = dict.fromkeys(from_pixels)
        """The texts and surfaces among the layers that were seen in the picture. The Scene does not hold them."""
        self.order = {layer: place for place, layer in enumerate(layers)}
        self.texts = [layer for layer in layers if layer.text.strip() and not is_icon_font(layer)]
        surfaces = [layer for layer in layers if (layer.painted or layer.clickable) and layer.kind != "text"]
        surfaces = [layer for layer in surfaces if layer.box.short_side >= 12 * density]
        self.surfaces = [layer for layer in surfaces if layer not in self.from_pixels]
        """Only the design's own surfaces, since pixels do not tell a window from a card."""
        self.texts_near, self.surfaces_near = _Near(self.texts), _Near(surfaces)
        self.bitmaps_near = _Near([layer for layer in layers if layer.kind == "image"])
        self.small_layers_near = _Near([layer for layer in layers if layer.box.long_side <= 100 * density])

    @cached_property
    def shapes(self) -> list[Layer]:
        """The painted shapes other than plain rectangles."""
        return [layer for layer in self.order if layer.kind == "shape" and layer.painted and not layer.hides]

    @cached_property
    def shapes_near(self) -> _Near:
        return _Near(self.shapes)

    def surfaces_under(self, box: Box, layer: Layer | None = None) -> list[Layer]:
        """The surfaces that enclose the box and were painted before the layer, smallest first."""
        inner = box.grown(-min(self.density, box.short_side / 2))
        surfaces = [
            surface for surface in self.surfaces_near(inner) if surface.box.encloses(inner) and surface is not layer
        ]
        if layer:
            surfaces = [surface for surface in surfaces if self.order[surface] < self.order.get(layer, len(self.order))]
        return sorted(surfaces, key=lambda surface: surface.box.area)

    def is_covered(self, layer: Layer) -> bool:
        """Whether the layer is wholly hidden by a later surface, such as a menu or a dialog."""
        return any(surface.hides == 1 for surface in self._surfaces_over(layer.box, layer))

    def is_behind_scrim(self, box: Box, layer: Layer) -> bool:
        return bool(self._scrims) and not self._scrims.isdisjoint(self._surfaces_over(box, layer))

    def is_on_modal(self, box: Box, layer: Layer | None) -> bool:
        """Whether the box is on a dialog, drawer or sheet that lies over a scrim."""
        return not self._scrims.isdisjoint(self.surfaces_under(box, layer))

    def _surfaces_over(self, box: Box, layer: Layer) -> list[Layer]:
        over = (surface for surface in self.surfaces_near(box) if self.order[surface] > self.order[layer])
        return [surface for surface in over if surface.box.encloses(box) and layer not in surface.ancestors()]

    @cached_property
    def _scrims(self) -> set[Layer]:
        return set(filter(self._is_scrim, self.surfaces))

    def _is_scrim(self, surface: Layer) -> bool:
        """A veil over most of a screen, with something solid on top. A tint or a highlight has nothing on top."""
        width, height = (side * self.density for side in SMALLEST_SCREEN_PX)
        is_large = surface.box.width >= width and surface.box.height >= height
        if not (is_large and SCRIM_HIDES[0] <= surface.hides <= SCRIM_HIDES[1]):
            return False
        on_top = (one for one in self.surfaces_near(surface.box) if self.order[one] > self.order[surface])
        return any(
            one.hides > SCRIM_HIDES[1] and 0.04 < one.box.shared_area(surface.box) / surface.box.area < 0.95
            for one in on_top
        )

    @cached_property
    def reads_leftwards(self) -> bool:
        """Whether the design is laid out as a mirror image, as those in Arabic and Hebrew are."""
        directions = Counter(bidirectional(letter) for text in self.texts for letter in text.text[:8])
        return directions["R"] + directions["AL"] > directions["L"]

    def as_read(self, box: Box) -> Box:
        """The box, mirrored if need be, so that x grows in the direction of reading."""
        return box._replace(x=-box.right) if self.reads_leftwards else box
