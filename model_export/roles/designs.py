"""Designs whose icons' roles are known, without their pixels: all that the roles model is fitted and measured on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import cast

from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Picture, Scene
from companion_server.detection.found import Detection
from companion_server.detection.layer_index import LARGEST_BUTTON_PX, WIDEST_BUTTON_PX, WIDEST_LABEL_GAP_PX, LayerIndex
from companion_server.layout.appearance import Appearance
from companion_server.layout.labels import button_of, label_of
from companion_server.layout.laying_out import lay_out
from companion_server.layout.place import NEIGHBOURHOOD_PX, Place, reach_px, usual_side_of
from companion_server.layout.records import PlacedIcon
from companion_server.layout.screens import Screens
from companion_server.library.icons import Library
from companion_server.results.review import Role
from companion_server.text.labels import UNREAD
from companion_server.vision.glyph import Glyph

NO_PICTURE = cast(Picture, None)


@dataclass(frozen=True)
class KnownIcon:
    box: Box
    layer: Layer | None
    drawing: str | None
    shaded: bool = False
    roles: tuple[Role, ...] = ()
    """Those that are right. Empty when its role is not known."""
    label: str | None = None


@dataclass(frozen=True)
class Design:
    scene: Scene
    layers: list[Layer]
    density: float
    icons: list[KnownIcon]
    from_pixels: Sequence[Layer] = ()
    in_tooltips: Sequence[Layer] = ()

    def places(self) -> Iterator[Place]:
        """One for each icon, as a check would see it."""
        index = LayerIndex(self.scene, self.layers, self.density, self.from_pixels)
        screens, boxes = Screens(index), Boxes([icon.box for icon in self.icons])

        def near(row: int, within_px: float) -> list[int]:
            return [other for other in boxes.near(self.icons[row].box, within_px * self.density) if other != row]

        others = [[self.icons[other].box for other in near(row, NEIGHBOURHOOD_PX)] for row in range(len(self.icons))]
        placed = [_placed(icon, around, screens) for icon, around in zip(self.icons, others, strict=True)]
        usual_side = usual_side_of(placed)
        for row, icon in enumerate(self.icons):
            label = label_of(icon.box, icon.layer, others[row], index, self.in_tooltips)
            neighbours = [placed[other] for other in near(row, reach_px(icon.drawing))]
            yield Place(placed[row], label, icon.shaded, neighbours, index, usual_side)

    def as_screenshot(self) -> "Design":
        """With only what reading its pixels would give, at a thousandth of the cost."""
        index = LayerIndex(self.scene, self.layers, self.density)
        icons = Boxes([icon.box for icon in self.icons])
        texts = [
            Layer(None, "", "text", text.box, font_size=text.font_size, text=text.text)
            for text in index.texts
            if not index.is_covered(text)
        ]
        for text in texts:
            if not icons.near(text.box, WIDEST_LABEL_GAP_PX * self.density) and text.font_size < 20 * self.density:
                text.text = UNREAD
        surfaces = [
            Layer(None, "", "shape", surface.box, painted=True)
            for surface in index.surfaces
            if surface.painted
            and surface.box.width <= WIDEST_BUTTON_PX * self.density
            and surface.box.long_side > LARGEST_BUTTON_PX * self.density
            and index.texts_near(surface.box)
        ]
        seen = [*surfaces, *texts]
        scene = replace(self.scene, source="picture", roots=[])
        return Design(scene, seen, self.density, [replace(icon, layer=None) for icon in self.icons], seen)


def design_of(detection: Detection) -> Design:
    """Its icons named as a check names them, with no role known yet."""
    index, layout = detection.index, lay_out(detection, Library())
    return Design(
        replace(index.scene, picture=NO_PICTURE),
        list(index.order),
        index.density,
        [KnownIcon(icon.box, icon.layer, icon.drawing, shaded=icon.contrast is None) for icon in layout.icons],
        list(index.from_pixels),
        [text for tooltip in layout.tooltips for text in tooltip.texts],
    )


def _placed(icon: KnownIcon, other_icons: list[Box], screens: Screens) -> PlacedIcon:
    screen = screens.at(icon.box)
    return PlacedIcon(
        box=icon.box,
        confidence=1,
        layer=icon.layer,
        glyph=cast(Glyph, None),
        appearance=cast(Appearance, None),
        drawing_id=0,
        drawing=icon.drawing,
        screen=screen,
        touch=screen is not None and screens.is_phone(screen),
        target=button_of(icon.box, icon.layer, other_icons, screens.index),
    )
