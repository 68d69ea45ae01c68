"""Puts new text into a tooltip that the designer drew, and refits its bubble."""

from companion_server.edits.lettering import width_of, wrapped
from companion_server.geometry import Box
from companion_server.protocol.edits import Edit, Refit, SetText
from companion_server.scene import Layer, Scene
from companion_server.tips.results import ExistingTooltip

_LINE_HEIGHT_EM = 1.25
_LONGEST_LINE_EM = 22
_LEAST_PADDING_EM = 1.2
_COPY_IOU = 0.7


def rewrite(scene: Scene, tooltip: ExistingTooltip, text: str, control: Box | None, screen: Box | None) -> list[Edit]:
    """The bubble grows away from its control, so that it goes on pointing at it and never covers it."""
    layers = [scene.by_id[layer_id] for layer_id in tooltip.text_layers]
    if not layers or layers[0].text.split() == text.split():
        return []
    old = layers[0]
    size = old.font_size or old.box.height / _LINE_HEIGHT_EM
    lines = wrapped(text, size, max(old.box.width, _LONGEST_LINE_EM * size))
    # SVG text does not wrap by itself.
    broken = "\n".join(lines) if scene.source == "svg" else text
    edits: list[Edit] = [
        SetText(layer=layer_id, expected=layer.text, text=broken)
        for layer_id, layer in zip(tooltip.text_layers, layers, strict=True)
    ]
    if tooltip.bubble_layer:
        bubble = scene.by_id[tooltip.bubble_layer]
        width = max(width_of(line, size) for line in lines) + max(
            bubble.box.width - old.box.width, _LEAST_PADDING_EM * size
        )
        old_line_count = max(1, round(old.box.height / (_LINE_HEIGHT_EM * size)))
        height = bubble.box.height + (len(lines) - old_line_count) * _LINE_HEIGHT_EM * size
        box = _resized(bubble.box, width, height, control or bubble.box, screen)
        copies = _copies_of(bubble, scene)
        edits.append(
            Refit(layer=tooltip.bubble_layer, expected=bubble.box, box=box, texts=tooltip.text_layers, copies=copies)
        )
    return edits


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
