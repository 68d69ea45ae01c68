"""Finds the tooltips that a mockup already holds, and ties each to its control. Lengths are in design pixels."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from companion_server.analysis import Analysis
from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.results.tips import ExistingTooltip
from companion_server.text.labels import is_placeholder
from companion_server.tips.bubbles import Bubbles

NAMED_REACH_PX = 48
BUBBLE_REACH_PX = 16
MAX_NAMED_PX = (420, 220)
MAX_TEXTS = 4
PICTURE_ANCHOR_PX = (16, 64)

_FILE_NAME = re.compile(r"[a-z\d]+(?:[-_./][a-z\d]+)+")
_TOOLTIP_NAME = re.compile(r"tool[ _-]?tip|info[ _-]?tip|hover[ _-]?(?:label|text|tip)", re.IGNORECASE)


class _Anchor(NamedTuple):
    box: Box
    layer: str | None
    icon: int | None = None
    control: int | None = None


def find_tooltips(analysis: Analysis) -> list[ExistingTooltip]:
    """Those that a prototype shows on hover, those with a telling name or component, and those of a telling shape."""
    return _Finder(analysis).find() if analysis.scene.roots else []


def tooltip_of(text: Layer, analysis: Analysis) -> ExistingTooltip:
    """Any text layer taken as a tooltip, with its shadow copies and its bubble."""
    return _Finder(analysis).tooltip_of(text)


def attached_text(layer: Layer | None) -> tuple[str, str]:
    """A layer's title and description, unless they are placeholders or an icon set's name for it: `ic_delete_24`."""
    holder = layer and layer.title_holder()
    texts = (holder.title, holder.description) if holder else ("", "")
    title, description = ("" if is_placeholder(text) or _FILE_NAME.fullmatch(text) else text for text in texts)
    return title, description


class _Finder:
    def __init__(self, analysis: Analysis) -> None:
        self.scene, self.density, review = analysis.scene, analysis.density, analysis.review
        self.anchors = [
            *(_Anchor(icon.target or icon.box, icon.layer, icon=place) for place, icon in enumerate(review.icons)),
            *(_Anchor(one.box, one.layer, control=place) for place, one in enumerate(review.controls)),
            *(_Anchor(layer.box, layer.id) for layer in self.scene.layers if self._is_small_picture(layer)),
        ]
        self.boxes = Boxes([anchor.box for anchor in self.anchors])
        self.bubbles = Bubbles(self.scene, self.density)
        self.taken: set[Layer] = set()

    def find(self) -> list[ExistingTooltip]:
        return [*self._on_hover(), *self._by_name(), *self._by_shape()]

    def tooltip_of(self, text: Layer) -> ExistingTooltip:
        copies = self.bubbles.copies_of(text)
        text = copies[0]
        plate = self.bubbles.plate_of(text)
        bubble = plate if plate and _fits(plate.box, MAX_NAMED_PX, self.density) else None
        return ExistingTooltip(
            box=bubble.box if bubble else text.box,
            text=" ".join(text.text.split()),
            text_layers=[layer.id for layer in copies if layer.id],
            bubble_layer=bubble.id if bubble else None,
            placeholder=is_placeholder(text.text) or not text.text.strip(),
            hidden=not text.visible or text.opacity == 0,
        )

    def _on_hover(self) -> Iterator[ExistingTooltip]:
        for layer in self.scene.layers:
            shown = self.scene.by_id.get(layer.hover_target or "")
            if shown and (text := self._text_in(shown)):
                inside = (one for one in self._near(layer.box, 0) if layer.box.holds(*one.box.centre))
                yield self._take(shown, text, next(inside, _Anchor(layer.box, layer.id)))

    def _by_name(self) -> Iterator[ExistingTooltip]:
        for layer in self.scene.layers:
            # Figma names a text layer after its text, so "Show tooltips" is not a telling name.
            self_named = layer.text.split() == layer.name.split() and not is_placeholder(layer.text)
            if layer in self.taken or self_named or not _TOOLTIP_NAME.search(f"{layer.name} {layer.component}"):
                continue
            if text := self._text_in(layer):
                box = self.tooltip_of(text).box
                outside = [one for one in self._near(box, NAMED_REACH_PX) if not box.holds(*one.box.centre)]
                yield self._take(layer, text, min(outside, key=lambda one: _distance(box, one), default=None))

    def _by_shape(self) -> Iterator[ExistingTooltip]:
        for text in self.scene.layers:
            if not text.text.strip() or text in self.taken:
                continue
            near = self._near(text.box, BUBBLE_REACH_PX + 32)
            plate = self.bubbles.plate_of(text) if any(not one.box.holds(*text.box.centre) for one in near) else None
            if not plate or not self.bubbles.hugs(plate, text):
                continue
            # A plate with an icon on it is a button.
            if plate.visible and any(one.icon is not None and plate.box.encloses(one.box) for one in near):
                continue
            reached = (one for one in near if one.box.gap(plate.box) <= BUBBLE_REACH_PX * self.density)
            for anchor in sorted(reached, key=lambda one: _distance(plate.box, one)):
                if self.bubbles.belongs_to(anchor.box, plate, text, is_icon=anchor.icon is not None):
                    yield self._take(text, text, anchor)
                    break

    def _take(self, holder: Layer, text: Layer, anchor: _Anchor | None) -> ExistingTooltip:
        self.taken.update(holder.walk(), self.bubbles.copies_of(text))
        tooltip = self.tooltip_of(text)
        below = (
            one for one in holder.walk() if one.text and one.visible == text.visible and one.box.y > text.box.centre[1]
        )
        tooltip.body_layer = next((one.id for one in below), None)
        if anchor:
            tooltip.icon, tooltip.control, tooltip.anchor_layer = anchor.icon, anchor.control, anchor.layer
        return tooltip

    def _text_in(self, holder: Layer) -> Layer | None:
        """Its main text, unless it is too much to be one tooltip: a page of examples, or a menu that opens on hover."""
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
        """An avatar or a thumbnail: it can have a tooltip although it is not an icon."""
        low, high = (size * self.density for size in PICTURE_ANCHOR_PX)
        square = layer.box.short_side > 0.8 * layer.box.long_side
        return layer.visible and layer.kind in ("image", "shape") and square and low <= layer.box.long_side <= high


def _distance(tooltip: Box, anchor: _Anchor) -> float:
    """A tooltip is centred on its control, which decides between two that are as near. Real controls come first."""
    (x, y), (anchor_x, anchor_y) = tooltip.centre, anchor.box.centre
    is_control = anchor.icon is not None or anchor.control is not None
    return tooltip.gap(anchor.box) + min(abs(x - anchor_x), abs(y - anchor_y)) + (0 if is_control else tooltip.width)


def _fits(box: Box, size_px: tuple[int, int], density: float) -> bool:
    return box.width <= size_px[0] * density and box.height <= size_px[1] * density
