"""What clips and filters do to a box."""

from lxml.etree import _Element as Element

from companion_server.geometry import Box
from companion_server.readers.svg import shapes
from companion_server.readers.svg.document import Document
from companion_server.readers.svg.style import INITIAL, Style, inherit
from companion_server.readers.svg.text import lay_out
from companion_server.readers.svg.units import IDENTITY, Matrix, length, numbers, transform

_FILTER_REGION = {"x": "-10%", "y": "-10%", "width": "120%", "height": "120%"}
_SPREADS = {"stdDeviation": 3.0, "dx": 1.0, "dy": 1.0, "radius": 1.0, "scale": 0.5}
"""How far each attribute of a filter primitive moves paint, in multiples of its value."""


def clip_box(document: Document, clip: Element, viewport: Box) -> Box | None:
    """The box of a `<clipPath>` in its own units. None when it is empty."""
    boxes = (_outline(document, child, transform(clip.get("transform")), viewport) for child in clip)
    found = [box for box in boxes if box]
    return Box.around(found) if found else None


def _outline(document: Document, element: Element, matrix: Matrix, viewport: Box) -> Box | None:
    declared = document.cascade.declared(element)
    if declared.get("display") == "none":
        return None
    matrix @= transform(declared.get("transform"))
    if element.tag == "text":
        box = lay_out(document, element, inherit(INITIAL, declared), viewport).box
        return box and matrix.apply(box)
    if element.tag == "use" and (original := document.linked(element)) is not None:
        place = shapes.rectangle(element, viewport)
        return _outline(document, original, matrix @ Matrix(e=place.x, f=place.y), viewport)
    if element.tag == "g":
        found = [box for child in element if (box := _outline(document, child, matrix, viewport))]
        return Box.around(found) if found else None
    return shapes.outline_box(element, matrix, viewport)


def clip_solid_part(clip: Element, matrix: Matrix, viewport: Box) -> Box | None:
    """A box that the clip leaves whole, where it is one rectangle."""
    if len(clip) != 1 or clip.get("clip-path") or clip[0].get("clip-path"):
        return None
    return shapes.solid_part(
        clip[0], matrix @ transform(clip.get("transform")) @ transform(clip[0].get("transform")), viewport
    )


def in_box_units(clip: Element) -> bool:
    return clip.get("clipPathUnits") == "objectBoundingBox"


def unit_square_to(box: Box) -> Matrix:
    return Matrix(box.width, 0.0, 0.0, box.height, box.x, box.y)


def filter_region(effect: Element, outline: Box, matrix: Matrix, viewport: Box) -> Box:
    """Where a `<filter>` may paint, for an element with this bare outline. Both are in scene units."""
    if effect.get("filterUnits") == "userSpaceOnUse":
        space, wholes = IDENTITY, (viewport.width, viewport.height) * 2
    else:
        space, wholes = unit_square_to(matrix.inverse().apply(outline)), (1.0,) * 4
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
