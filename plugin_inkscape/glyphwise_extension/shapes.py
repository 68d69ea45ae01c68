"""Turns the companion's shapes into SVG. Styles are inline, where the document's own stylesheet cannot reach them."""

from __future__ import annotations

from base64 import b64encode
from typing import Any, Dict

from lxml import etree

from .document import INKSCAPE, SVG, XLINK, Element, parse

Shape = Dict[str, Any]

_FONTS = "Inter,'Segoe UI','Helvetica Neue',Arial,'Liberation Sans',sans-serif"
_BASELINE_BELOW_MIDDLE_EM = 0.36
_ROOT_ONLY = {"id", "class", "version", "x", "y", "width", "height", "viewBox", "preserveAspectRatio"}


def draw(parent: Element, shapes: list[Shape], from_scene: list[float]) -> Element:
    """Appends one group that holds the shapes."""
    group = etree.SubElement(parent, f"{SVG}g", transform=f"matrix({','.join(map(repr, from_scene))})")
    for shape in shapes:
        element = _DRAWERS[shape["shape"]](group, shape)
        if shape["name"]:
            element.set(f"{INKSCAPE}label", shape["name"])
    return group


def _add(parent: Element, tag: str, style: str, **lengths: float) -> Element:
    attributes = {name: f"{length:.4f}".rstrip("0").rstrip(".") for name, length in lengths.items()}
    return etree.SubElement(parent, SVG + tag, attributes, style=style)


def _stroke(shape: Shape) -> str:
    if not shape["stroke"]:
        return "stroke:none"
    width = shape["stroke_width"]
    dashes = f"{2.5 * width:g},{1.5 * width:g}" if shape["dashed"] else "none"
    return f"stroke:{shape['stroke']};stroke-width:{width:g};stroke-dasharray:{dashes}"


def _rectangle(parent: Element, shape: Shape) -> Element:
    x, y, width, height = shape["box"]
    style = f"fill:{shape['fill'] or 'none'};{_stroke(shape)}"
    return _add(parent, "rect", style, x=x, y=y, width=width, height=height, rx=shape["radius"])


def _line(parent: Element, shape: Shape) -> Element:
    (x1, y1), (x2, y2) = shape["start"], shape["end"]
    return _add(parent, "line", _stroke(shape), x1=x1, y1=y1, x2=x2, y2=y2)


def _text(parent: Element, shape: Shape) -> Element:
    x, y, width, height = shape["box"]
    size, centred = shape["size"], shape["centred"]
    style = (
        f"font-family:{_FONTS};font-size:{size:g}px;font-weight:{'bold' if shape['bold'] else 'normal'};"
        f"text-anchor:{'middle' if centred else 'start'};fill:{shape['fill']};stroke:none"
    )
    baseline = y + height / 2 + _BASELINE_BELOW_MIDDLE_EM * size
    element = _add(parent, "text", style, x=x + width / 2 if centred else x, y=baseline)
    element.text = shape["text"]
    return element


def _artwork(parent: Element, shape: Shape) -> Element:
    """As paths that the designer can copy out, unless its ids or stylesheet could clash with the document's."""
    x, y, width, height = shape["box"]
    source = shape["svg"].encode()
    root = parse(source)
    if not root.get("viewBox") or root.xpath(".//*[@id or local-name()='style' or local-name()='script']"):
        image = _add(parent, "image", "", x=x, y=y, width=width, height=height)
        image.set(f"{XLINK}href", f"data:image/svg+xml;base64,{b64encode(source).decode()}")
        image.set(f"{INKSCAPE}svg-dpi", "768")
        return image
    left, top, own_width, own_height = map(float, root.get("viewBox").replace(",", " ").split())
    scale = min(width / own_width, height / own_height)
    across = x + width / 2 - (left + own_width / 2) * scale
    down = y + height / 2 - (top + own_height / 2) * scale
    fitted = _add(parent, "g", "color:#000000;fill:#000000;stroke:none")
    fitted.set("transform", f"matrix({scale!r},0,0,{scale!r},{across!r},{down!r})")
    inherited = {name: value for name, value in root.items() if name not in _ROOT_ONLY}
    etree.SubElement(fitted, f"{SVG}g", inherited).extend(root)
    return fitted


_DRAWERS = {"rectangle": _rectangle, "line": _line, "text": _text, "artwork": _artwork}
