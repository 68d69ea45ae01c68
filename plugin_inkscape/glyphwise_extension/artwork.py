"""Brings an icon's SVG into the document as shapes that the designer can edit."""

from __future__ import annotations

import re

import inkex
from lxml import etree

from .document import SODIPODI, SVG, XLINK, Document, Element, parse, remove
from .paints import Styles, paints_of, repaint
from .placement import fitting, view_box_of

_LEFT_BEHIND = (*(SVG + name for name in ("style", "script", "metadata", "title", "desc")), f"{SODIPODI}namedview")
_UNINHERITED = {
    "color": "#000000",
    "fill": "#000000",
    "fill-opacity": "1",
    "fill-rule": "nonzero",
    "stroke": "none",
    "stroke-dasharray": "none",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
    "stroke-miterlimit": "4",
    "stroke-opacity": "1",
    "stroke-width": "1",
}
"""SVG's initial values, in place of those that the groups around the icon hand down."""


def artwork_for(
    document: Document, svg: str, box: list[float], from_scene: inkex.Transform, ink: dict[str, str] | None = None
) -> Element:
    """One group, fitted to the box. `ink` has the colour and the opacity for artwork that is in one colour."""
    root = parse(svg.encode())
    styles = Styles(root)
    paints = paints_of(root, styles)
    has_sheet = root.find(f".//{SVG}style") is not None
    own = {**_UNINHERITED, **styles.of(root)}
    for element in root.iterdescendants("{*}*"):
        element.attrib.pop("class", None)
        if has_sheet and styles.of(element):
            styles.set(element, dict(styles.of(element)))
    if ink and len({paint.colour.lower() for paint in paints}) == 1:
        own.update({"color": ink["colour"], "opacity": ink["opacity"]})
        for paint in paints:
            repaint(paint, ink["colour"], styles)
    for element in list(root.iter(*_LEFT_BEHIND)):
        remove(element)
    _rename_ids(root, document)
    group = etree.Element(f"{SVG}g", style=";".join(map(":".join, own.items())))
    group.set("transform", str(from_scene @ fitting(view_box_of(root), box)))
    group.extend(root)
    return group


def _rename_ids(root: Element, document: Document) -> None:
    """Every export of Figma's has a `clip0`, and so may the document."""
    names = {}
    for element in root.iterfind(".//*[@id]"):
        names[element.get("id")] = name = document.free_id(element.get("id"))
        document.by_id[name] = element
        element.set("id", name)
    for element in root.iter("{*}*"):
        for attribute, value in element.items():
            before = "^" if attribute in ("href", f"{XLINK}href") else r"url\(['\"]?"
            linked = re.sub(f"({before}#)([^)'\"]+)", lambda link: link[1] + names.get(link[2], link[2]), value)
            element.set(attribute, linked)
