"""What clips, masks and filters do to a box."""

from collections.abc import Iterable

from lxml.etree import _Element as Element

from companion_server.core.geometry import Box
from companion_server.readers.svg import shapes
from companion_server.readers.svg.document import Document
from companion_server.readers.svg.style import INITIAL, Style, inherit
from companion_server.readers.svg.text import lay_out
from companion_server.readers.svg.units import IDENTITY, Matrix, about, length, numbers, transform

_FILTER_REGION = {"x": "-10%", "y": "-10%", "width": "120%", "height": "120%"}
_SPREADS = {"stdDeviation": 3.0, "dx": 1.0, "dy": 1.0, "radius": 1.0, "scale": 0.5}
"""How far each attribute of a filter primitive moves paint, in multiples of its value."""


def contents_box(document: Document, holder: Element, matrix: Matrix, viewport: Box) -> Box | None:
    """The box of what a clip, mask or marker holds. None when it is empty."""
    strokes_count = holder.tag != "clipPath"

    def around(elements: Iterable[Element], outer: Matrix, style: Style) -> Box | None:
        boxes = [box for element in elements if (box := box_of(element, outer, style))]
        return Box.around(boxes) if boxes else None

    def box_of(element: Element, outer: Matrix, outer_style: Style) -> Box | None:
        declared = document.cascade.declared(element)
        if declared.get("display") == "none":
            return None
        inner, style = outer @ transform(declared.get("transform")), inherit(outer_style, declared)
        if element.tag == "text":
            box = lay_out(document, element, style, viewport).box
            box = box and inner.apply(box)
        elif element.tag == "use" and (original := document.linked(element)) is not None:
            place = shapes.rectangle(element, viewport)
            box = box_of(original, inner @ Matrix(e=place.x, f=place.y), style)
        elif element.tag in ("g", "symbol"):
            box = around(element, inner, style)
        elif (box := shapes.outline_box(element, inner, viewport)) and strokes_count:
            box = shapes.stroked(box, shapes.stroke_width(style, viewport), style, inner)
        return box and box.grown(filter_reach(document, declared) * max(inner.stretch))

    return around(
        holder, matrix @ transform(holder.get("transform")), inherit(INITIAL, document.cascade.declared(holder))
    )


def own_transform(document: Document, element: Element, declared: Style, viewport: Box) -> Matrix:
    """The matrix from the element's user units to its parent's."""
    reference = viewport._replace(x=0, y=0)
    if declared.get("transform-box", "view-box") != "view-box":
        untransformed = transform(element.get("transform")).inverse()
        outline = shapes.outline_box(element, IDENTITY, viewport)
        reference = outline or contents_box(document, element, untransformed, viewport) or reference
    own = transform(declared.get("transform"), reference)
    if "transform-origin" in declared or "transform-box" in declared:
        own = about(own, declared.get("transform-origin", "0 0"), reference)
    if element.tag == "use":
        offset = shapes.rectangle(element, viewport)
        own @= Matrix(e=offset.x, f=offset.y)
    return own


def clip_solid_part(clip: Element, matrix: Matrix, viewport: Box) -> Box | None:
    """A box that the clip leaves whole, where it is one rectangle."""
    if len(clip) != 1 or in_box_units(clip) or clip.get("clip-path") or clip[0].get("clip-path"):
        return None
    return shapes.solid_part(
        clip[0], matrix @ transform(clip.get("transform")) @ transform(clip[0].get("transform")), viewport
    )


def in_box_units(clip: Element) -> bool:
    return clip.get("clipPathUnits", clip.get("maskContentUnits")) == "objectBoundingBox"


def _unit_square_to(box: Box) -> Matrix:
    return Matrix(box.width, 0.0, 0.0, box.height, box.x, box.y)


def filter_region(effect: Element, outline: Box, matrix: Matrix, viewport: Box) -> Box:
    """Where a `<filter>` may paint, for an element with this bare outline. Both are in scene units."""
    if effect.get("filterUnits") == "userSpaceOnUse":
        space, wholes = IDENTITY, (viewport.width, viewport.height) * 2
    else:
        space, wholes = _unit_square_to(matrix.inverse().apply(outline)), (1.0,) * 4
    sides = (
        length(effect.get(key, usual), whole)
        for (key, usual), whole in zip(_FILTER_REGION.items(), wholes, strict=True)
    )
    return (matrix @ space).apply(Box(*sides))


def filter_reach(document: Document, declared: Style) -> float:
    """How far from its source the element's filter can move paint, in user units."""
    effect = document.named_in(declared.get("filter"), "filter")
    if effect is None:  # A CSS function, such as drop-shadow().
        return 3 * sum(map(abs, numbers(declared.get("filter", "").partition("rgb")[0].partition("#")[0])))
    return sum(
        factor * max(map(abs, numbers(primitive.get(key))), default=0.0)
        for primitive in effect
        for key, factor in _SPREADS.items()
    )
