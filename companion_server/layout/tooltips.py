"""Finds the tooltips that a mockup already holds, and ties each to its control. Lengths are in design pixels."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Scene
from companion_server.layout.bubbles import BubbleFinder
from companion_server.layout.records import AnyControl, DrawnTooltip, PlacedIcon, TextControl
from companion_server.text.placeholders import is_placeholder, is_placeholder_tooltip

NAMED_REACH_PX = 48
BUBBLE_REACH_PX = 16
MAX_NAMED_PX = (420, 220)
MAX_TEXTS = 4
PICTURE_ANCHOR_PX = (16, 64)

_TOOLTIP_NAME = re.compile(r"tool[ _-]?tip|info[ _-]?tip|hover[ _-]?(?:label|text|tip)", re.IGNORECASE)


class _Anchor(NamedTuple):
    """Something that a tooltip may belong to."""

    box: Box
    layer: Layer | None
    owner: AnyControl | None = None

    @property
    def is_icon(self) -> bool:
        return isinstance(self.owner, PlacedIcon)


_Owned = tuple[DrawnTooltip, AnyControl | None]


def find_tooltips(
    scene: Scene, density: float, icons: Sequence[PlacedIcon], controls: Sequence[TextControl]
) -> dict[DrawnTooltip, AnyControl | None]:
    """Each tooltip with its control. One shows on hover in a prototype, or has a telling name, component or shape."""
    return dict(_Finder(scene, density, icons, controls).find()) if scene.roots else {}


def tooltip_of(text: Layer, bubbles: BubbleFinder) -> DrawnTooltip:
    """Any text layer taken as a tooltip, with its shadow copies and its bubble."""
    copies = bubbles.copies_of(text)
    text = copies[0]
    surface = bubbles.surface_of(text)
    bubble = surface if surface and _fits(surface.box, MAX_NAMED_PX, bubbles.density) else None
    return DrawnTooltip(
        box=bubble.box if bubble else text.box,
        text=" ".join(text.text.split()),
        texts=tuple(copies),
        bubble=bubble,
        placeholder=is_placeholder_tooltip(text.text) or not text.text.strip(),
        hidden=not text.visible or text.opacity == 0,
    )


class _Finder:
    def __init__(
        self, scene: Scene, density: float, icons: Sequence[PlacedIcon], controls: Sequence[TextControl]
    ) -> None:
        self.scene, self.density = scene, density
        self.anchors = [
            *(_Anchor(icon.target or icon.box, icon.layer, icon) for icon in icons),
            *(_Anchor(control.box, control.layer, control) for control in controls),
            *(_Anchor(layer.box, layer) for layer in scene.layers if self._is_small_picture(layer)),
        ]
        self.boxes = Boxes([anchor.box for anchor in self.anchors])
        self.bubbles = BubbleFinder(scene, density)
        self.taken: set[Layer] = set()

    def find(self) -> list[_Owned]:
        return [*self._on_hover(), *self._by_name(), *self._by_shape()]

    def _on_hover(self) -> Iterator[_Owned]:
        for layer in self.scene.layers:
            shown = self.scene.by_id.get(layer.hover_target or "")
            if shown and (text := self._text_in(shown)):
                inside = (one for one in self._near(layer.box, 0) if layer.box.holds(*one.box.centre))
                yield self._take(shown, text, next(inside, _Anchor(layer.box, layer)))

    def _by_name(self) -> Iterator[_Owned]:
        for layer in self.scene.layers:
            # Figma names a text layer after its text, so "Show tooltips" is not a telling name.
            self_named = layer.text.split() == layer.name.split() and not is_placeholder(layer.text)
            if layer in self.taken or self_named or not _TOOLTIP_NAME.search(f"{layer.name} {layer.component}"):
                continue
            if text := self._text_in(layer):
                box = tooltip_of(text, self.bubbles).box
                outside = [one for one in self._near(box, NAMED_REACH_PX) if not box.holds(*one.box.centre)]
                yield self._take(layer, text, min(outside, key=lambda one: _distance(box, one), default=None))

    def _by_shape(self) -> Iterator[_Owned]:
        for text in self.scene.layers:
            if not text.text.strip() or text in self.taken:
                continue
            near = self._near(text.box, BUBBLE_REACH_PX + 32)
            surface = (
                self.bubbles.surface_of(text) if any(not one.box.holds(*text.box.centre) for one in near) else None
            )
            if not surface or not self.bubbles.hugs(surface, text):
                continue
            # A surface with an icon on it is a button.
            if surface.visible and any(one.is_icon and surface.box.encloses(one.box) for one in near):
                continue
            reached = (one for one in near if one.box.gap(surface.box) <= BUBBLE_REACH_PX * self.density)
            for anchor in sorted(reached, key=lambda one: _distance(surface.box, one)):
                if self.bubbles.belongs_to(anchor.box, surface, text, is_icon=anchor.is_icon):
                    yield self._take(text, text, anchor)
                    break

    def _take(self, holder: Layer, text: Layer, anchor: _Anchor | None) -> _Owned:
        self.taken.update(holder.walk(), self.bubbles.copies_of(text))
        below = (
            one for one in holder.walk() if one.text and one.visible == text.visible and one.box.y > text.box.centre[1]
        )
        body = next(below, None)
        tooltip = replace(tooltip_of(text, self.bubbles), body=body, anchor=anchor.layer if anchor else None)
        # "Title" alone may name a control. Over "Body text" it is a kit's tooltip that nobody has touched.
        if body and is_placeholder(text.text) and is_placeholder(body.text):
            tooltip = replace(tooltip, placeholder=True)
        return tooltip, anchor.owner if anchor else None

    def _text_in(self, holder: Layer) -> Layer | None:
        """The layer's main text, unless it is too much for a tooltip: a page of examples, or a menu on hover."""
        if not _fits(holder.box, MAX_NAMED_PX, self.density):
            return None
        named = [one for one in holder.children if one.children and _TOOLTIP_NAME.search(one.name + one.component)]
        if named:
            # A wrapper holds the control too, or several tooltips, which are found in their turn.
            return self._text_in(named[0]) if len(named) == 1 else None
        texts = [layer for layer in holder.walk() if layer.kind == "text"]
        if len({text.text for text in texts}) > MAX_TEXTS:
            return None
        shown = [text for text in texts if text.visible] or texts
        return min(shown, key=lambda text: round(text.box.y / (4 * self.density)), default=None)

    def _near(self, box: Box, reach_px: float) -> list[_Anchor]:
        return [self.anchors[place] for place in self.boxes.near(box, reach_px * self.density)]

    def _is_small_picture(self, layer: Layer) -> bool:
        """Whether the layer is an avatar or a thumbnail, which can have a tooltip although it is not an icon."""
        low, high = (size * self.density for size in PICTURE_ANCHOR_PX)
        square = layer.box.short_side > 0.8 * layer.box.long_side
        return layer.visible and layer.kind in ("image", "shape") and square and low <= layer.box.long_side <= high


def _distance(tooltip: Box, anchor: _Anchor) -> float:
    """A tooltip is centred on its control, which decides between two that are as near. Real controls come first."""
    (x, y), (anchor_x, anchor_y) = tooltip.centre, anchor.box.centre
    return tooltip.gap(anchor.box) + min(abs(x - anchor_x), abs(y - anchor_y)) + (0 if anchor.owner else tooltip.width)


def _fits(box: Box, size_px: tuple[int, int], density: float) -> bool:
    return box.width <= size_px[0] * density and box.height <= size_px[1] * density
