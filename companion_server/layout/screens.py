"""The windows and phone screens of a design."""

from dataclasses import dataclass
from functools import cached_property

from companion_server.core.geometry import Box
from companion_server.detection.layer_index import SMALLEST_SCREEN_PX, LayerIndex

LARGEST_SCREEN_PX = 2000
WIDEST_PHONE_PX = 500


@dataclass(frozen=True)
class Screens:
    index: LayerIndex

    @cached_property
    def boxes(self) -> list[Box]:
        """The windows and phone screens that lie on each page, or the page itself where it is one."""
        return [screen for page in self.index.scene.pages_shown for screen in self._screens_on(page) or [page]]

    def _screens_on(self, page: Box) -> list[Box]:
        width, height = (side * self.index.density for side in SMALLEST_SCREEN_PX)
        inside = page.grown(-2 * self.index.density)
        large = {
            surface.box
            for surface in self.index.surfaces
            if surface.box.width >= width and surface.box.height >= height
        }
        phones = [box for box in large if self.is_phone(box)]
        screens: list[Box] = []
        for box in sorted(filter(inside.encloses, large), key=lambda box: (-box.area, box)):
            is_backdrop = sum(box.encloses(phone) and phone.area < box.area / 3 for phone in phones) >= 3
            if not is_backdrop and all(screen.shared_area(box) < box.area / 2 for screen in screens):
                screens.append(box)
        # Cards float on a page as windows do, but then the page has controls of its own outside them.
        small = [layer.box for layer in self.index.small_layers_near(page) if layer.kind != "text"]
        on_screens = sum(any(screen.holds(*box.centre) for screen in screens) for box in small)
        is_sheet = on_screens >= (0.6 if page.long_side > LARGEST_SCREEN_PX * self.index.density else 0.85) * len(small)
        return screens if is_sheet and not self.is_phone(page) else []

    def at(self, box: Box) -> Box | None:
        return next((screen for screen in self.boxes if screen.holds(*box.centre)), None)

    def is_phone(self, screen: Box) -> bool:
        return screen.width <= WIDEST_PHONE_PX * self.index.density and screen.height >= 1.5 * screen.width
