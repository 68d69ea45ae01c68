"""Shapes as an SVG page that CairoSVG can draw."""

import re
from base64 import b64encode
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, tostring

from companion_server.core.geometry import Box
from companion_server.core.png import png_of
from companion_server.protocol.edits import Artwork, Line, Rectangle, Shape, Text
from companion_server.rendering.renderer import render

_FONT = "Helvetica"
_BASELINE_BELOW_MIDDLE_EM = 0.35
_BEYOND_FONT = re.compile("[^ -\u017f\u2013\u2014\u2018\u2019\u201c\u201d\u2022\u2026\u20ac]")
_PIXELS_AN_EM = 48


class SvgPage:
    def __init__(self, page: Box) -> None:
        self._root = _document(page, 1)

    def draw(self, shapes: Iterable[Shape], left: float, top: float, scale: float = 1) -> None:
        group = SubElement(self._root, "g", transform=f"translate({left} {top}) scale({scale})")
        group.extend(map(_element_of, shapes))

    def svg(self) -> bytes:
        return tostring(self._root, encoding="unicode").encode()


def _element_of(shape: Shape) -> Element:
    match shape:
        case Rectangle():
            return _element("rect", **shape.box._asdict(), rx=shape.radius, fill=shape.fill or "none", **_stroke(shape))
        case Line(start=(x1, y1), end=(x2, y2)):
            return _element("line", x1=x1, y1=y1, x2=x2, y2=y2, **_stroke(shape))
        case Artwork():
            return _image(shape.box, "svg+xml", shape.svg.encode())
        case Text():
            return _as_picture(shape) if _BEYOND_FONT.search(shape.text) else _text(shape, _FONT)
    raise TypeError(shape)


def _text(shape: Text, font: str) -> Element:
    x, y = shape.box.centre
    element = _element(
        "text",
        x=x if shape.centred else shape.box.x,
        y=y + _BASELINE_BELOW_MIDDLE_EM * shape.size,
        fill=shape.fill,
        font_family=font,
        font_size=shape.size,
        font_weight="bold" if shape.bold else "normal",
        text_anchor="middle" if shape.centred else "start",
    )
    element.text = "".join(filter(str.isprintable, shape.text))
    return element


def _as_picture(shape: Text) -> Element:
    """Cairo keeps to one font and joins no letters, so other scripts are set by our own renderer."""
    document = _document(shape.box, _PIXELS_AN_EM / shape.size)
    document.append(_text(shape, "sans-serif"))
    (picture,) = render([tostring(document, encoding="unicode")], "The report")
    return _image(shape.box, "png", png_of(picture))


def _document(view: Box, scale: float) -> Element:
    size = {"width": round(view.width * scale), "height": round(view.height * scale)}
    return _element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=" ".join(map(str, view)), **size)


def _image(box: Box, kind: str, content: bytes) -> Element:
    return _element("image", **box._asdict(), href=f"data:image/{kind};base64,{b64encode(content).decode()}")


def _stroke(shape: Rectangle | Line) -> dict[str, object]:
    dashes = {"stroke_dasharray": 2 * shape.stroke_width} if shape.dashed else {}
    return {"stroke": shape.stroke or "none", "stroke_width": shape.stroke_width, **dashes}


def _element(tag: str, **attributes: object) -> Element:
    return Element(tag, {name.replace("_", "-"): str(value) for name, value in attributes.items()})
