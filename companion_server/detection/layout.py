"""Questions about what lies around a place in the design."""

from collections import Counter
from functools import cached_property
from unicodedata import bidirectional

from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Scene

ICON_FONTS = ("icon", "awesome", "symbols", "mdl2", "glyph")
LARGEST_BUTTON_PX = 64
SMALLEST_SCREEN_PX = (280, 200)
LARGEST_SCREEN_PX = 2000
WIDEST_PHONE_PX = 500
SCRIM_HIDES = (0.15, 0.9)


def is_icon_font(layer: Layer) -> bool:
    """A ligature such as "search" in an icon font, a private-use character, or a lone symbol such as ✕."""
    text = layer.text.strip()
    return (len(text) == 1 and not text.isalnum()) or any(word in layer.font_family.lower() for word in ICON_FONTS)


def shown_layers(scene: Scene) -> list[Layer]:
    return [layer for layer in scene.layers if layer.visible and layer.opacity > 0.05 and layer.box.long_side > 0]


def is_asked_for(box: Box, scene: Scene) -> bool:
    return any(region.holds(*box.centre) for region in scene.regions)


class _Near:
    def __init__(self, layers: list[Layer]) -> None:
        self._layers, self._boxes = layers, Boxes([layer.box for layer in layers])

    def __call__(self, box: Box, reach: float = 0) -> list[Layer]:
        """The nearest first."""
        return [self._layers[place] for place in self._boxes.near(box, reach)]


class Layout:
    """Lengths that end in `_px` are design pixels; `density` turns them into scene units."""

    def __init__(self, scene: Scene, layers: list[Layer], density: float) -> None:
        self.scene, self.density = scene, density
        self.order = {layer: place for place, layer in enumerate(layers)}
        self.texts = [layer for layer in layers if layer.text.strip() and not is_icon_font(layer)]
        plates = [layer for layer in layers if (layer.painted or layer.clickable) and layer.kind != "text"]
        self._plates = [layer for layer in plates if layer.box.short_side >= 12 * density]
        self.texts_near, self.plates_near = _Near(self.texts), _Near(self._plates)
        self.bitmaps_near = _Near([layer for layer in layers if layer.kind == "image"])
        self.small_layers_near = _Near([layer for layer in layers if layer.box.long_side <= 100 * density])

    def plates_under(self, box: Box, layer: Layer | None = None) -> list[Layer]:
        """The plates that enclose the box and were painted before the layer, smallest first."""
        inner = box.grown(-min(self.density, box.short_side / 2))
        plates = [plate for plate in self.plates_near(inner) if plate.box.encloses(inner) and plate is not layer]
        if layer:
            plates = [plate for plate in plates if self.order[plate] < self.order.get(layer, len(self.order))]
        return sorted(plates, key=lambda plate: plate.box.area)

    def is_covered(self, layer: Layer) -> bool:
        """Wholly hidden by a later plate, such as a menu or a dialog."""
        return any(plate.hides == 1 for plate in self._plates_over(layer.box, layer))

    def is_behind_scrim(self, box: Box, layer: Layer) -> bool:
        return bool(self._scrims) and not self._scrims.isdisjoint(self._plates_over(box, layer))

    def is_on_modal(self, box: Box, layer: Layer | None) -> bool:
        """On a dialog, drawer or sheet that lies over a scrim."""
        return not self._scrims.isdisjoint(self.plates_under(box, layer))

    def _plates_over(self, box: Box, layer: Layer) -> list[Layer]:
        over = (plate for plate in self.plates_near(box) if self.order[plate] > self.order[layer])
        return [plate for plate in over if plate.box.encloses(box) and layer not in plate.ancestors()]

    @cached_property
    def _scrims(self) -> set[Layer]:
        return set(filter(self._is_scrim, self._plates))

    def _is_scrim(self, plate: Layer) -> bool:
        """A veil over most of a screen, with something solid on top. A tint or a highlight has nothing on top."""
        width, height = (side * self.density for side in SMALLEST_SCREEN_PX)
        is_large = plate.box.width >= width and plate.box.height >= height
        if not (is_large and SCRIM_HIDES[0] <= plate.hides <= SCRIM_HIDES[1]):
            return False
        on_top = (one for one in self.plates_near(plate.box) if self.order[one] > self.order[plate])
        return any(
            one.hides > SCRIM_HIDES[1] and 0.04 < one.box.shared_area(plate.box) / plate.box.area < 0.95
            for one in on_top
        )

    def screen_at(self, box: Box) -> Box | None:
        return next((screen for screen in self.screens if screen.holds(*box.centre)), None)

    def is_phone(self, screen: Box) -> bool:
        return screen.width <= WIDEST_PHONE_PX * self.density and screen.height >= 1.5 * screen.width

    @cached_property
    def reads_leftwards(self) -> bool:
        """As designs in Arabic and Hebrew do, which are laid out as mirror images."""
        directions = Counter(bidirectional(letter) for text in self.texts for letter in text.text[:8])
        return directions["R"] + directions["AL"] > directions["L"]

    def as_read(self, box: Box) -> Box:
        """Mirrored if need be, so that x grows in the direction of reading."""
        return box._replace(x=-box.right) if self.reads_leftwards else box

    @cached_property
    def screens(self) -> list[Box]:
        """The windows and phone screens that lie on each page, or the page itself where it is one."""
        return [screen for page in self.scene.pages_shown for screen in self._screens_on(page) or [page]]

    def _screens_on(self, page: Box) -> list[Box]:
        width, height = (side * self.density for side in SMALLEST_SCREEN_PX)
        inside = page.grown(-2 * self.density)
        large = {plate.box for plate in self._plates if plate.box.width >= width and plate.box.height >= height}
        phones = [box for box in large if self.is_phone(box)]
        screens: list[Box] = []
        for box in sorted(filter(inside.encloses, large), key=lambda box: (-box.area, box)):
            is_backdrop = sum(box.encloses(phone) and phone.area < box.area / 3 for phone in phones) >= 3
            if not is_backdrop and all(screen.shared_area(box) < box.area / 2 for screen in screens):
                screens.append(box)
        # Cards float on a page as windows do, but then the page has controls of its own outside them.
        small = [layer.box for layer in self.small_layers_near(page) if layer.kind != "text"]
        on_screens = sum(any(screen.holds(*box.centre) for screen in screens) for box in small)
        is_sheet = on_screens >= (0.6 if page.long_side > LARGEST_SCREEN_PX * self.density else 0.85) * len(small)
        return screens if is_sheet and not self.is_phone(page) else []
