"""One walk over an SVG, which gives its layers for analysis and its pieces for drawing."""

from collections.abc import Iterable
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from lxml.etree import _Element as Element

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.readers.svg import effects, flowed_text, markers, naming, shapes
from companion_server.readers.svg.cascade import Scope
from companion_server.readers.svg.document import Document
from companion_server.readers.svg.gaps import GapFinder
from companion_server.readers.svg.left_out import Cause, Gap
from companion_server.readers.svg.markup import Writer, viewport_opening
from companion_server.readers.svg.painter import Painter
from companion_server.readers.svg.place import EVERYWHERE, SvgPlace, shared
from companion_server.readers.svg.style import INITIAL, Style, families_of, font_size, inherit, paints
from companion_server.readers.svg.text import LaidOutText, lay_out
from companion_server.readers.svg.units import IDENTITY, Matrix, fitted, fraction, length, view_box
from companion_server.rendering.drawing import Drawing, Wrapper

_GROUP_TAGS = frozenset(("g", "a", "switch", "svg", "use"))
_DRAWN_TAGS = _GROUP_TAGS | shapes.SHAPE_TAGS | {"text", "flowRoot"}
_SEE_THROUGH = {"filter": "none", "mask": "none", "mix-blend-mode": "normal"}
"""Any other value of these may let what lies beneath show through a solid fill."""


class _Found(NamedTuple):
    layer: Layer
    outline: Box
    """The layer's box without strokes, filters or clips."""
    displayed: bool
    """Whether the layer counts towards its group's box."""


class Walk:
    def __init__(self, document: Document, matrix: Matrix, viewport: Box) -> None:
        self._document = document
        self._writer = Writer(document)
        self._namer = naming.Namer(document)
        self._clip_boxes: dict[Element, Box | None] = {}
        self._blends = 0
        """How many elements so far mix their colours with what lies beneath."""
        self._painter = Painter(document, self._writer)
        self._gap_finder = GapFinder(document)
        self.gaps: list[Gap] = []
        """What should show and cannot be drawn."""
        self.spans: dict[str, slice] = {}
        """Which of the drawing's pieces each layer made, by its id."""
        self.drawing = Drawing(self._painter.pieces, self._writer.definition)
        scope = document.cascade.scope(document.root)
        declared = self._container_style(document.root, scope)
        wrapper = Wrapper(viewport_opening(viewport._replace(x=0, y=0)), "</svg>", None)
        wrapper = Wrapper(self._writer.opening("g", declared, {"transform": str(matrix)}), "</g>", wrapper)
        place = SvgPlace(
            matrix, viewport, wrapper, inherit(INITIAL, declared), scope, opacity=fraction(declared.get("opacity"))
        )
        self.roots = [found.layer for found in self._visit_all(document.root, place)]

    def _visit_all(self, elements: Iterable[Element], place: SvgPlace) -> list[_Found]:
        return [found for child in elements if child.tag in _DRAWN_TAGS and (found := self._visit(child, place))]

    def _visit(self, element: Element, outer: SvgPlace) -> _Found | None:
        scope = self._document.cascade.scope(element, outer.scope)
        declared = self._document.cascade.declared(element, scope)
        if element.tag in shapes.SHAPE_TAGS:
            element.attrib.update(self._document.cascade.geometry(element, scope))
        place = self._enter(element, declared, replace(outer, style=inherit(outer.style, declared), scope=scope))
        first_piece = len(self._painter.pieces)
        layer = self._namer.layer(element, place.in_clone)
        fill = self._fill_group if element.tag in _GROUP_TAGS else self._fill_leaf
        outline = fill(layer, element, declared, place)
        if gaps := self._gap_finder.of(element, declared if element.tag in _GROUP_TAGS else declared | place.style):
            stated = shapes.rectangle(element, place.viewport)
            stated = stated._replace(x=0, y=0) if element.tag == "use" else stated
            self._note(gaps, layer.box if outline else place.matrix.apply(stated), place)
        if not outline or not EVERYWHERE.encloses(layer.box):
            return None
        if (effect := self._document.named_in(declared.get("filter"), "filter")) is not None:
            layer.box = effects.filter_region(effect, outline, place.matrix, place.viewport)
        showing = shared(layer.box, place.clip)
        if (mask := self._document.named_in(declared.get("mask"), "mask")) is not None:
            showing = shared(showing, self._window(mask, place))
        layer.box = showing or layer.box
        layer.visible = layer.visible and place.displayed and place.opacity > 0 and bool(showing)
        layer.opacity = place.opacity
        if layer.id:
            self.spans[layer.id] = slice(first_piece, len(self._painter.pieces))
        return _Found(layer, outline, declared.get("display") != "none" and bool(showing))

    def _note(self, gaps: Iterable[Gap], box: Box, place: SvgPlace) -> None:
        is_shown = place.displayed and place.opacity > 0 and place.style.get("visibility", "visible") == "visible"
        if is_shown and (showing := shared(box, place.clip)):
            self.gaps += [gap._replace(box=showing) for gap in gaps]

    def _enter(self, element: Element, declared: Style, place: SvgPlace) -> SvgPlace:
        """Moves the place from around the element into it."""
        if "transform" in declared or element.tag == "use":
            own = effects.own_transform(self._document, element, declared, place.viewport)
            declared.pop("transform-origin", None)
            declared["transform"] = str(own)
            place.matrix @= own
        if declared.get("vector-effect") == "non-scaling-stroke" and element.tag not in _GROUP_TAGS:
            width = shapes.stroke_width(place.style, place.viewport) / (fmean(place.matrix.stretch) or 1)
            declared["stroke-width"] = place.style["stroke-width"] = repr(width)
        place.displayed &= declared.get("display") != "none"
        place.opacity *= fraction(declared.get("opacity"))
        self._blends += declared.get("mix-blend-mode", "normal") != "normal"
        if place.opacity < 1 or any(declared.get(key, plain) != plain for key, plain in _SEE_THROUGH.items()):
            place.solid = None
        if declared.get("filter", "none") != "none":
            place.reach += effects.filter_reach(self._document, declared) * max(place.matrix.stretch)
        if (clip := self._document.named_in(declared.get("clip-path"), "clipPath")) is not None:
            place.clip = shared(place.clip, self._window(clip, place))
            place.solid = shared(place.solid, effects.clip_solid_part(clip, place.matrix, place.viewport))
        return place

    def _window(self, clip: Element, place: SvgPlace) -> Box | None:
        """The box that a clip or mask lets through."""
        if effects.in_box_units(clip):
            return EVERYWHERE
        if clip not in self._clip_boxes:
            self._clip_boxes[clip] = effects.contents_box(self._document, clip, IDENTITY, place.viewport)
        box = self._clip_boxes[clip]
        return box and place.matrix.apply(box)

    def _fill_group(self, layer: Layer, element: Element, declared: Style, place: SvgPlace) -> Box | None:
        wrapper = Wrapper(self._writer.opening("g", declared), "</g>", place.wrapper)
        if "filter" in declared:
            wrapper.unfiltered = self._writer.opening("g", declared | {"filter": "none"})
        elif (clip := self._document.named_in(declared.get("clip-path"), "clipPath")) is not None:
            whole = effects.clip_solid_part(clip, place.matrix, place.viewport)
            wrapper.unclipped = whole and (whole, self._writer.opening("g", declared | {"clip-path": "none"}))
        blends = self._blends
        inside = replace(place, wrapper=wrapper, in_clone=place.in_clone or element.tag == "use")
        children = self._visit_all(self._contents(element, inside), inside)
        if place.reach or self._blends > blends:
            # A filter further out would spread what was cut off, and a clip also keeps blending within its group.
            wrapper.unclipped = inside.wrapper.unclipped = None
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

    def _contents(self, element: Element, inside: SvgPlace) -> Iterable[Element]:
        if element.tag == "switch":
            return [child for child in element if child.tag in _DRAWN_TAGS and _is_for_us(child)][:1]
        if element.tag == "svg":
            self._open_viewport(element, element, inside)
        elif element.tag == "use":
            original = self._document.linked(element)
            if original is None or original.tag not in ("symbol", "svg"):
                return [] if original is None else [original]
            inside.scope = self._document.cascade.scope(original, inside.scope)
            declared = self._container_style(original, inside.scope)
            inside.style = inherit(inside.style, declared)
            inside.wrapper = Wrapper(self._writer.opening("g", declared), "</g>", inside.wrapper)
            self._open_viewport(original, element, inside)
            return original
        return element

    def _container_style(self, element: Element, scope: Scope) -> Style:
        """The style of the root or a symbol.

        Sprite files hide theirs only to keep them off the web page around them.
        """
        declared = self._document.cascade.declared(element, scope)
        return {key: value for key, value in declared.items() if key not in ("display", "transform")}

    def _open_viewport(self, element: Element, sized_by: Element, inside: SvgPlace) -> None:
        """Moves the place into a nested `<svg>` or a `<symbol>`."""
        outer, view = inside.viewport, view_box(element.get("viewBox"))
        port = shapes.rectangle(element, outer)._replace(
            width=length(sized_by.get("width") or element.get("width"), outer.width, default=outer.width),
            height=length(sized_by.get("height") or element.get("height"), outer.height, default=outer.height),
        )
        aspect = element.get("preserveAspectRatio")
        overflows = self._document.cascade.declared(element).get("overflow") in ("visible", "auto")
        clips = not overflows and (view is not None or element.tag == "svg")  # Inkscape clips no unsized symbol.
        inside.wrapper = Wrapper(viewport_opening(port, view, aspect, clips), "</svg>", inside.wrapper)
        if clips:
            window = inside.matrix.apply(port) if port.short_side > 0 else None
            inside.clip = shared(inside.clip, window)
            if window and inside.matrix.keeps_boxes:
                inside.wrapper.unclipped = window, viewport_opening(port, view, aspect)
        inside.matrix, inside.viewport, inside.solid = inside.matrix @ fitted(view, port, aspect), view or port, None

    def _fill_leaf(self, layer: Layer, element: Element, declared: Style, place: SvgPlace) -> Box | None:
        if element.tag == "flowRoot":
            flowed_text.rewrite_as_text(self._document, element, place.style, place.viewport)
        style, parts = place.style, None
        if element.tag == "text":
            text = lay_out(self._document, element, style, place.viewport)
            style, outline = text.style, text.box and place.matrix.apply(text.box)
            _describe_text(layer, text, place.matrix)
            if outline and text.missing_fonts:
                self._note((Gap(Cause.ICON_FONT, family) for family in text.missing_fonts), outline, place)
            parts = [(element, text.extent)] if text.parts is None and text.extent else text.parts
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
        if (layer.painted or marked or layer.text) and place.displayed and place.opacity > 0:
            inked = [(element, layer.box)] if parts is None else [(one, place.matrix.apply(box)) for one, box in parts]
            for part, box in inked:
                self._painter.paint(layer, part, declared, place, box)
        return outline


def _describe_text(layer: Layer, text: LaidOutText, matrix: Matrix) -> None:
    if text.is_icon:
        layer.kind, layer.name = "shape", text.words if text.words.isascii() else layer.name
    else:
        layer.text, layer.font_family = text.words, families_of(text.style)[0]
        layer.font_size = font_size(text.style) * max(matrix.stretch)


def _is_for_us(choice: Element) -> bool:
    """Whether a browser set to English would take this choice of a `<switch>`."""
    languages = choice.get("systemLanguage", "en").replace(",", " ").split()
    return not choice.get("requiredExtensions") and any(one.partition("-")[0] == "en" for one in languages)
