"""Puts new text into a tooltip that the designer drew, and refits its bubble."""

import re
from math import inf

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Scene
from companion_server.edits.lettering import width_of, wrapped
from companion_server.protocol.edits import Edit, Refit, SetText
from companion_server.results.tips import ExistingTooltip

_LINE_HEIGHT_EM = 1.25
_LONGEST_LINE_EM = 22
_LEAST_PADDING_EM = 1.2
_COPY_IOU = 0.7
_WIDEST = 1.3
_WIDE_FONTS = re.compile(r"^\W*(dejavu sans|bitstream vera sans|verdana|montserrat|sans)\b(?! mono)", re.IGNORECASE)
_WIDE_FONT_SHARE = 1.08
"""How much wider these fonts run. Inkscape's default, plain "sans-serif", is often one of them."""


def rewrite(
    scene: Scene, tooltip: ExistingTooltip, text: str | None, body: str | None, control: Box, screen: Box | None
) -> list[Edit]:
    """The edits that give a tooltip a new text and body; None keeps the old one.

    The bubble grows away from its control, so that it still points at the control and never covers it.
    """
    if not tooltip.text_layers:
        return []
    parts = [(tooltip.text_layers, text), *([([tooltip.body_layer], body)] if tooltip.body_layer else [])]
    edits: list[Edit] = []
    old_width = new_width = taller_by = 0.0
    for layers, words in parts:
        old = scene.by_id[layers[0]]
        old_width = max(old_width, old.box.width)
        if not words or words.split() == old.text.split():
            new_width = max(new_width, old.box.width)
            continue
        size = _size_of(old)
        measured_size = size * _wideness_of(old)
        # A title that wrapped would run into the body below it.
        lines = wrapped(
            words, measured_size, max(old.box.width, _LONGEST_LINE_EM * size) if layers is parts[-1][0] else inf
        )
        new_width = max(new_width, *(width_of(line, measured_size) for line in lines))
        line_height = _LINE_HEIGHT_EM * size
        taller_by += (len(lines) - max(1, round(old.box.height / line_height))) * line_height
        # SVG text does not wrap by itself.
        broken = "\n".join(lines) if scene.source == "svg" else words
        edits += [SetText(layer=layer, expected=scene.by_id[layer].text, text=broken) for layer in layers]

    if edits and tooltip.bubble_layer:
        bubble = scene.by_id[tooltip.bubble_layer]
        padding = max(bubble.box.width - old_width, _LEAST_PADDING_EM * _size_of(scene.by_id[tooltip.text_layers[0]]))
        box = _resized(bubble.box, new_width + padding, bubble.box.height + taller_by, control, screen)
        texts, copies = [layer for layers, _ in parts for layer in layers], _copies_of(bubble, scene)
        edits.append(Refit(layer=tooltip.bubble_layer, expected=bubble.box, box=box, texts=texts, copies=copies))
    return edits


def _size_of(text: Layer) -> float:
    return text.font_size or text.box.height / _LINE_HEIGHT_EM


def _wideness_of(text: Layer) -> float:
    """How wide the text runs against a typical font. Its box shows whether it is bold, monospaced or spaced out."""
    typical = max((width_of(line, _size_of(text)) for line in text.text.splitlines()), default=0)
    by_box = min(text.box.width / typical, _WIDEST) if typical else 1
    return max(by_box, 1) * (_WIDE_FONT_SHARE if _WIDE_FONTS.search(text.font_family) else 1)


def _resized(bubble: Box, width: float, height: float, control: Box, screen: Box | None) -> Box:
    x, y = control.centre
    corner = bubble.short_side / 2
    left_share = _share_before(x, bubble.x, bubble.right, corner)
    left = bubble.x - left_share * (width - bubble.width)
    if screen and 0 < left_share < 1:
        # Sliding along the control keeps the bubble on its screen, as long as the pointer stays clear of the corners.
        on_screen = max(screen.x, min(left, screen.right - width))
        left = max(x + corner - width, min(on_screen, x - corner))
    top = bubble.y - _share_before(y, bubble.y, bubble.bottom, 0) * (height - bubble.height)
    return Box(left, top, width, height)


def _share_before(pivot: float, start: float, end: float, corner: float) -> float:
    """How much of a span lies before the pivot. In a corner, the pivot counts as being at that end."""
    if pivot <= start + corner:
        return 0
    return 1 if pivot >= end - corner else (pivot - start) / (end - start)


def _copies_of(bubble: Layer, scene: Scene) -> list[str]:
    siblings = bubble.parent.children if bubble.parent else scene.roots
    return [
        layer.id
        for layer in siblings
        if layer is not bubble and layer.id and layer.kind == "shape" and layer.box.iou(bubble.box) > _COPY_IOU
    ]
