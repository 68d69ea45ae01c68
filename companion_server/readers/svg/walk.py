"""One walk over an SVG, which gives its layers for analysis and its pieces for drawing."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from lxml.etree import _Element as Element

from companion_server.geometry import Box
from companion_server.readers.svg import effects, flowed_text, markers, naming, shapes
from companion_server.readers.svg.document import Document
from companion_server.readers.svg.markup import Writer, viewport_opening
from companion_server.readers.svg.style import INITIAL, Style, font_size, inherit, paints
from companion_server.readers.svg.text import lay_out
from companion_server.readers.svg.units import (
    FARTHEST,
    IDENTITY,
    Matrix,
    about,
    fitted,
    fraction,
    length,
    transform,
    view_box,
)
from companion_server.rendering.drawing import Drawing, Piece, Wrapper
from companion_server.scene import Layer

_EVERYWHERE = Box(-FARTHEST, -FARTHEST, 2 * FARTHEST, 2 * FARTHEST)
_GROUP_TAGS = frozenset(("g", "a", "switch", "svg", "use"))
_DRAWN_TAGS = _GROUP_TAGS | shapes.SHAPE_TAGS | {"text", "flowRoot"}
_OPAQUE_COLOUR = re.compile(r"#(\w{3}){1,2}|rgb\([^,/]+,[^,/]+,[^,/]+\)|white|black")
_SEE_THROUGH = {"filter": "none", "mask": "none", "mix-blend-mode": "normal"}
"""Any other value of these may let what lies beneath show through a solid fill."""


@dataclass(slots=True)
class _Place:
    """What an element takes from its ancestors. Boxes are in scene units, the viewport in user units."""

    matrix: Matrix
    viewport: Box
    wrapper: Wrapper
    style: Style
    displayed: bool = True
    opacity: float = 1.0
    clip: Box | None = _EVERYWHERE
    solid: Box | None = _EVERYWHERE
    """Where a solid fill is sure to come out solid."""
    reach: float = 0.0
    """How far filters can move paint."""
    in_clone: bool = False


class _Found(NamedTuple):
    layer: Layer
    outline: Box
    """Without strokes, filters or clips."""
    displayed: bool
    """Whether it counts towards its group's box."""


class Walk:
    def __init__(self, document: Document, matrix: Matrix, viewport: Box) -> None:
        self._document = document
        self._writer = Writer(document)
        self._namer = naming.Namer(document)
        self._clip_boxes: dict[Element, Box | None] = {}
        self._pieces: list[Piece] = []
        self.spans: dict[str, slice] = {}
        """Which of the drawing's pieces each layer made, by its id."""
        self.drawing = Drawing(self._pieces, self._writer.definition)
        declared = document.cascade.declared(document.root)
        for key in ("transform", "display"):
            declared.pop(key, None)
        wrapper = Wrapper(viewport_opening(viewport._replace(x=0, y=0)), "</svg>", None)
        wrapper = Wrapper(self._writer.opening("g", declared, {"transform": str(matrix)}), "</g>", wrapper)
        place = _Place(matrix, viewport, wrapper, inherit(INITIAL, declared), opacity=fraction(declared.get("opacity")))
        self.roots = [found.layer for found in self._visit_all(document.root, place)]

    def _visit_all(self, elements: Iterable[Element], place: _Place) -> list[_Found]:
        return [found for child in elements if child.tag in _DRAWN_TAGS and (found := self._visit(child, place))]

    def _visit(self, element: Element, outer: _Place) -> _Found | None:
        declared = self._document.cascade.declared(element)
        place = self._enter(element, declared, outer)
        first_piece = len(self._pieces)
        layer = self._namer.layer(element, place.in_clone)
        fill = self._fill_group if element.tag in _GROUP_TAGS else self._fill_leaf
        outline = fill(layer, element, declared, place)
        if not outline or not _EVERYWHERE.encloses(layer.box):
            return None
        if (effect := self._document.named_in(declared.get("filter"), "filter")) is not None:
            layer.box = effects.filter_region(effect, outline, place.matrix, place.viewport)
        showing = _shared(layer.box, place.clip)
        if (mask := self._document.named_in(declared.get("mask"), "mask")) is not None:
            showing = _shared(showing, self._window(mask, place))
        layer.box = showing or layer.box
        layer.visible = layer.visible and place.displayed and place.opacity > 0 and bool(showing)
        layer.opacity = place.opacity
        if layer.id:
            self.spans[layer.id] = slice(first_piece, len(self._pieces))
        return _Found(layer, outline, declared.get("display") != "none" and bool(showing))

    def _enter(self, element: Element, declared: Style, outer: _Place) -> _Place:
        place = replace(outer, style=inherit(outer.style, declared))
        if "transform" in declared or element.tag == "use":
            own = transform(declared.get("transform"))
            if origin := declared.pop("transform-origin", None):
                own = about(own, origin, outer.viewport)
            if element.tag == "use":
                offset = shapes.rectangle(element, outer.viewport)
                own @= Matrix(e=offset.x, f=offset.y)
            declared["transform"] = str(own)
            place.matrix @= own
        place.displayed &= declared.get("display") != "none"
        place.opacity *= fraction(declared.get("opacity"))
        if place.opacity < 1 or any(declared.get(key, plain) != plain for key, plain in _SEE_THROUGH.items()):
            place.solid = None
        if declared.get("filter", "none") != "none":
            place.reach += effects.filter_reach(self._document, declared) * max(place.matrix.stretch)
        if (clip := self._document.named_in(declared.get("clip-path"), "clipPath")) is not None:
            place.clip = _shared(place.clip, self._window(clip, place))
            place.solid = _shared(place.solid, effects.clip_solid_part(clip, place.matrix, place.viewport))
        return place

    def _window(self, clip: Element, place: _Place) -> Box | None:
        """The box that a clip or mask lets through."""
        if effects.in_box_units(clip):
            return _EVERYWHERE
        if clip not in self._clip_boxes:
            self._clip_boxes[clip] = effects.contents_box(self._document, clip, IDENTITY, place.viewport)
        box = self._clip_boxes[clip]
        return box and place.matrix.apply(box)

    def _fill_group(self, layer: Layer, element: Element, declared: Style, place: _Place) -> Box | None:
        wrapper = Wrapper(self._writer.opening("g", declared), "</g>", place.wrapper)
        if "filter" in declared:
            wrapper.unfiltered = self._writer.opening("g", declared | {"filter": "none"})
        inside = replace(place, wrapper=wrapper, in_clone=place.in_clone or element.tag == "use")
        children = self._visit_all(self._contents(element, inside), inside)
        if not children:
            return None
        shown = [child for child in children if child.displayed] or children
        layer.children = [child.layer for child in children]
        for child in layer.children:
            child.parent = layer
        layer.box = Box.around(child.layer.box for child in shown)
        layer.visible = any(child.visible for child in layer.children)
        outline = Box.around(child.outline for child in shown)
        if any("url(" in declared.get(key, "") for key in ("filter", "mask", "clip-path")):
            # Effects are sized by the group's box, which must stay the same when only some of its pieces are drawn.
            x, y, width, height = place.matrix.inverse().apply(outline)
            wrapper.closing = f'<path d="M{x} {y}h{width}v{height}z" visibility="hidden"/></g>'
        return outline

    def _contents(self, element: Element, inside: _Place) -> Iterable[Element]:
        if element.tag == "switch":
            return [child for child in element if child.tag in _DRAWN_TAGS and not child.get("requiredExtensions")][:1]
        if element.tag == "svg":
            self._open_viewport(element, element, inside)
        elif element.tag == "use":
            original = self._document.linked(element)
            if original is None or original.tag not in ("symbol", "svg"):
                return [] if original is None else [original]
            declared = self._document.cascade.declared(original)
            declared.pop("display", None)
            inside.style = inherit(inside.style, declared)
            inside.wrapper = Wrapper(self._writer.opening("g", declared), "</g>", inside.wrapper)
            self._open_viewport(original, element, inside)
            return original
        return element

    def _open_viewport(self, element: Element, sized_by: Element, inside: _Place) -> None:
        """Moves the place into a nested `<svg>` or a `<symbol>`."""
        outer, view = inside.viewport, view_box(element.get("viewBox"))
        port = shapes.rectangle(element, outer)._replace(
            width=length(sized_by.get("width") or element.get("width"), outer.width, default=outer.width),
            height=length(sized_by.get("height") or element.get("height"), outer.height, default=outer.height),
        )
        aspect = element.get("preserveAspectRatio")
        clips = self._document.cascade.declared(element).get("overflow") not in ("visible", "auto")
        if clips := clips and (view is not None or element.tag == "svg"):
            inside.clip = _shared(inside.clip, inside.matrix.apply(port) if port.short_side > 0 else None)
        inside.wrapper = Wrapper(viewport_opening(port, view, aspect, clips), "</svg>", inside.wrapper)
        inside.matrix, inside.viewport, inside.solid = inside.matrix @ fitted(view, port, aspect), view or port, None

    def _fill_leaf(self, layer: Layer, element: Element, declared: Style, place: _Place) -> Box | None:
        if element.tag == "flowRoot":
            flowed_text.rewrite_as_text(self._document, element, place.style, place.viewport)
        style, scale = place.style, max(place.matrix.stretch)
        if element.tag == "text":
            layer.text, box, style = lay_out(self._document, element, style, place.viewport)
            layer.font_size = font_size(style) * scale
            layer.font_family = style.get("font-family", "").partition(",")[0].strip("'\" ")
            outline = box and place.matrix.apply(box)
        else:
            outline = shapes.outline_box(element, place.matrix, place.viewport)
        if not outline:
            return None
        width = 0.0 if element.tag == "image" else shapes.stroke_width(style, place.viewport)
        layer.box = shapes.stroked(outline, width, style, place.matrix) if width else outline
        layer.painted = element.tag == "image" or paints(style, "fill") or (width > 0 and paints(style, "stroke"))
        layer.visible = style.get("visibility", "visible") == "visible"
        if marked := markers.has_markers(style):
            ends = markers.end_marker_boxes(self._document, element, style, place.matrix, place.viewport)
            layer.box = Box.around([layer.box, *ends])
        # Mitres, other markers and the real font may all reach beyond the box.
        slack = scale * (max(width, 1) * 20 if marked else width * 2)
        if layer.text:
            slack += layer.font_size / 2 + outline.long_side / 4
        if (layer.painted or marked or layer.text) and place.displayed and place.opacity > 0:
            self._add_piece(element, declared, place, layer.box, slack)
        return outline

    def _add_piece(self, element: Element, declared: Style, place: _Place, box: Box, slack: float) -> None:
        extent = _shared(box.grown(slack + place.reach), place.clip and place.clip.grown(place.reach))
        if extent:
            cover = shapes.solid_part(element, place.matrix, place.viewport) if _is_opaque(place.style) else None
            if "opacity" in declared and element.tag not in ("text", "image") and not place.reach:
                declared = _with_opacity_in_paint(declared, place.style)
            markup = self._writer.whole(element, declared)
            costly = place.reach > 0 or element.tag == "image" or self._is_patterned(place.style)
            piece = Piece(len(self._pieces), markup, place.wrapper, box, extent, _shared(cover, place.solid), costly)
            self._pieces.append(piece)

    def _is_patterned(self, style: Style) -> bool:
        """Figma exports a photograph as a pattern."""
        return self._document.named_in(style.get("fill"), "pattern") is not None


def _is_opaque(style: Style) -> bool:
    return (
        bool(_OPAQUE_COLOUR.fullmatch(style.get("fill", "black")))
        and fraction(style.get("fill-opacity")) == 1
        and style.get("visibility", "visible") == "visible"
    )


def _with_opacity_in_paint(declared: Style, style: Style) -> Style:
    """The same look for a shape with one paint, without the spare canvas that resvg takes for `opacity`."""
    parts = [part for part in ("fill", "stroke") if paints(style, part)]
    if len(parts) != 1 or markers.has_markers(style):
        return declared
    key = f"{parts[0]}-opacity"
    return declared | {"opacity": "1", key: str(fraction(declared["opacity"]) * fraction(style.get(key)))}


def _shared(first: Box | None, second: Box | None) -> Box | None:
    return first and second and first.intersection(second)
