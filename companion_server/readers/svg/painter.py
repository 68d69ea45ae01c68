"""Turns shapes, texts and images into the pieces of a drawing."""

import re

from lxml.etree import _Element as Element

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.readers.svg import markers, shapes
from companion_server.readers.svg.colours import rgba_of
from companion_server.readers.svg.document import Document
from companion_server.readers.svg.markup import Writer
from companion_server.readers.svg.place import SvgPlace, shared
from companion_server.readers.svg.style import Style, paints
from companion_server.readers.svg.units import fraction
from companion_server.rendering.drawing import Piece

_OPAQUE_COLOUR = re.compile(r"#(\w{3}){1,2}|rgb\([^,/]+,[^,/]+,[^,/]+\)|white|black")
_NEARLY_OPAQUE = 0.99
"""The opacity of an opaque fill that a mask or blend may let through."""
_SMALLEST_COVER = 32
"""A smaller path seldom hides all of a close-up, so its inside is not looked for."""
_MITRE_STROKES = 2
_MARKER_STROKES = 20


class Painter:
    def __init__(self, document: Document, writer: Writer) -> None:
        self._document = document
        self._writer = writer
        self.pieces: list[Piece] = []

    def paint(self, layer: Layer, element: Element, declared: Style, place: SvgPlace, inked: Box) -> None:
        """Adds the element's piece. `inked` is the layer's box, or for a text the room that its real font may take."""
        extent = shared(inked.grown(_slack(place) + place.reach), place.clip and place.clip.grown(place.reach))
        if not extent:
            return
        is_rectangle = element.tag == "rect"
        may_cover = is_rectangle or layer.box.short_side >= _SMALLEST_COVER
        inside = shapes.solid_part(element, place.matrix, place.viewport) if may_cover else None
        solid = shared(inside, place.solid)
        cover = solid if solid and self._is_opaque(place.style) else None
        if inside and is_rectangle and not place.reach:  # A blurred one is a shadow.
            layer.hides = min(_fill_alpha(place.style) * place.opacity, 1 if cover else _NEARLY_OPAQUE)
        if "opacity" in declared and layer.kind == "shape" and not place.reach:
            declared = _with_opacity_in_paint(declared, place.style)
        # Figma exports a photograph as a pattern.
        is_patterned = self._document.named_in(place.style.get("fill"), "pattern") is not None
        layer.plain = shapes.is_plain(element, layer.box) and not (is_patterned or markers.has_markers(place.style))
        piece = Piece(
            order=len(self.pieces),
            markup=self._writer.whole(element, declared),
            wrapper=place.wrapper,
            box=layer.box,
            extent=extent,
            cover=cover,
            costly=place.reach > 0 or layer.kind == "image" or is_patterned,
        )
        self.pieces.append(piece)

    def _is_opaque(self, style: Style) -> bool:
        fill = style.get("fill", "black")
        gradient = self._document.named_in(fill, "linearGradient")
        return (
            fraction(style.get("fill-opacity")) == 1
            and style.get("visibility", "visible") == "visible"
            and (bool(_OPAQUE_COLOUR.fullmatch(fill)) if gradient is None else self._has_opaque_stops(gradient))
        )

    def _has_opaque_stops(self, gradient: Element) -> bool:
        """Inkscape keeps the stops in a second gradient, to which the first one links."""
        holder = gradient if len(gradient) else self._document.linked(gradient)
        stops = [] if holder is None else [*map(self._document.cascade.declared, holder.iterfind("stop"))]
        return bool(stops) and all(
            _OPAQUE_COLOUR.fullmatch(stop.get("stop-color", "black")) and fraction(stop.get("stop-opacity")) == 1
            for stop in stops
        )


def _slack(place: SvgPlace) -> float:
    """How far mitres or markers along a path may reach beyond the layer's box."""
    stroke = shapes.stroke_width(place.style, place.viewport)
    slack = max(stroke, 1) * _MARKER_STROKES if markers.has_markers(place.style) else stroke * _MITRE_STROKES
    return slack * max(place.matrix.stretch)


def _fill_alpha(style: Style) -> float:
    """How opaque the fill is. 0 for no fill, and for a gradient or pattern, which may be anything."""
    colour = rgba_of(style.get("fill", "black"))
    return (colour[3] if colour else 0) * fraction(style.get("fill-opacity"))


def _with_opacity_in_paint(declared: Style, style: Style) -> Style:
    """The same look for a shape with one paint, without the spare canvas that resvg takes for `opacity`."""
    parts = [part for part in ("fill", "stroke") if paints(style, part)]
    if len(parts) != 1 or markers.has_markers(style):
        return declared
    key = f"{parts[0]}-opacity"
    return declared | {"opacity": "1", key: str(fraction(declared["opacity"]) * fraction(style.get(key)))}
