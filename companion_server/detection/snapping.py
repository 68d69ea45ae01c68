"""Ties a detection to the layer that draws it."""

from companion_server.core.geometry import Box
from companion_server.core.marks import NO_MARKS
from companion_server.core.scene import Layer
from companion_server.detection.layer_index import LayerIndex, is_icon_font
from companion_server.text.layer_names import is_default_name

LEAST_OVERLAP = 0.45
SAME_OUTLINE = 0.62
"""From this overlap on, the layer's exact box replaces the detector's estimate."""


def snap(box: Box, index: LayerIndex) -> tuple[Box, Layer | None]:
    """The box of the icon's ink, and its outermost layer of its own."""
    layers = [layer for layer in index.small_layers_near(box) if _may_draw_an_icon(layer, index)]
    # A hair's margin lets boxes as thin as a minus sign be compared.
    margin = 1.5 * index.density
    overlaps = {layer: layer.box.grown(margin).iou(box.grown(margin)) for layer in layers}
    best = max(layers, key=lambda layer: (round(overlaps[layer], 2), index.order[layer]), default=None)
    if best is None:
        return box, None
    if overlaps[best] < LEAST_OVERLAP:
        padded = [layer for layer in layers if not _is_surface(layer) and _wraps(layer.box, box, index.density)]
        if not padded:
            return box, None
        best = min(padded, key=lambda layer: layer.box.area)
    exact = overlaps[best] >= SAME_OUTLINE and best.kind in ("shape", "group")
    ink = best.box if exact else box
    layer = _outermost(best, ink, index.density)
    return (_with_loose_parts(ink, box, layers) if layer is best and _is_surface(best) else ink), layer


def _with_loose_parts(ink: Box, detected: Box, layers: list[Layer]) -> Box:
    """Paths with no group are one drawing all the same: a bin's box takes in its lid."""
    reach = detected.grown(0.15 * detected.long_side)
    parts = (layer.box for layer in layers if _is_surface(layer) and reach.encloses(layer.box))
    # What lies mostly over the ink is its shadow or highlight.
    return Box.around([ink, *(part for part in parts if part.shared_area(ink) < 0.6 * min(part.area, ink.area))])


def _outermost(layer: Layer, ink: Box, density: float) -> Layer:
    """Climbs from a vector to the group or instance that a designer would call the icon, but not to its button."""
    chain = [layer]
    for outer in layer.ancestors():
        others = (child for child in outer.children if child is not layer and child.visible and child.painted)
        has_surface = any(child.box.encloses(ink.grown(2 * density)) for child in others)
        is_button = has_surface or (outer.painted and outer.box.long_side > 1.5 * ink.long_side)
        if is_button or layer.component or not _wraps(outer.box, ink, density):
            break
        chain.append(layer := outer)
    return max(reversed(chain), key=_care_taken)


def _care_taken(layer: Layer) -> tuple[bool, ...]:
    """Exporters wrap icons in bare groups, which must not hide the layer that the designer titled or named."""
    is_named_group = bool(layer.children) and not is_default_name(layer.name)
    return bool(layer.component), bool(layer.title), layer.marks != NO_MARKS, is_named_group, bool(layer.id)


def _may_draw_an_icon(layer: Layer, index: LayerIndex) -> bool:
    """Icon themes put an invisible square beside each glyph. Android does not say which views are painted."""
    if layer.kind == "shape":
        return layer.painted or bool(layer.children) or index.scene.source == "rico"
    return layer.kind != "text" or is_icon_font(layer)


def _is_surface(layer: Layer) -> bool:
    return layer.kind == "shape" and layer.painted


def _wraps(outer: Box, ink: Box, density: float) -> bool:
    """Whether the box is the icon's own padded square."""
    off_centre = max(abs(a - b) for a, b in zip(outer.centre, ink.centre, strict=True))
    return outer.long_side <= max(1.7 * ink.long_side, 25 * density) and off_centre <= 0.2 * outer.long_side
