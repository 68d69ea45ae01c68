"""Swaps, recolours and moves icons, and inserts a reference."""

from __future__ import annotations

import re
from typing import Any

import inkex
from lxml import etree

from . import marks
from .artwork import artwork_for
from .document import INKSCAPE, OURS, OVERLAY_ID, SODIPODI, SVG, Document, Element, remove
from .paints import Styles, paints_of, recolour, scale_strokes
from .placement import fitting, to_root, transform_in_scene

_TEXTS = (f"{SVG}title", f"{SVG}desc")


def apply_fixes(document: Document, result: dict[str, Any]) -> list[str]:
    """Returns a sentence for each edit that could not be made."""
    styles, from_scene, skipped = Styles(document.root), inkex.Transform(result["from_scene"]), []
    for edit in result["edits"]:
        icon = document.by_id[edit["layer"]]
        if edit["edit"] == "swap":
            _swap(icon, edit, from_scene, styles, document)
        elif edit["edit"] == "move":
            _move(icon, edit, from_scene, styles, document)
        elif not recolour(icon, edit, styles, document):
            skipped.append(f"{edit['layer']} has no fill or stroke to change, as a bitmap has none.")
    return skipped


def insert(document: Document, result: dict[str, Any], beside: Element) -> None:
    """On the layer of the element, where that is not locked."""
    layers = (outer for outer in beside.iterancestors() if outer.get(f"{INKSCAPE}groupmode") == "layer")
    free = (layer for layer in layers if not layer.get(f"{SODIPODI}insensitive") and layer.get("id") != OVERLAY_ID)
    parent, shape = next(free, document.root), result["inserted"]
    group = artwork_for(document, shape["svg"], shape["box"], -to_root(parent) @ inkex.Transform(result["from_scene"]))
    group.set(f"{INKSCAPE}label", shape["name"])
    parent.append(group)


def _swap(icon: Element, edit: dict[str, Any], from_scene: inkex.Transform, styles: Styles, document: Document) -> None:
    ink = _ink_of(icon, styles, document)
    group = icon if icon.tag == f"{SVG}g" else _group_for(icon, styles, document)
    for child in group.findall("*"):
        if child.tag not in _TEXTS:
            _discard(child, document)
    group.append(artwork_for(document, edit["svg"], edit["box"], -to_root(group) @ from_scene, ink))
    marks.mark(group, name=None)


def _ink_of(icon: Element, styles: Styles, document: Document) -> dict[str, str] | None:
    """Its strongest paint, with the opacity that it has inside the icon. The icon's own opacity stays on it."""
    paints = paints_of(icon, styles, document)
    figures = [paint for paint in paints if paint.path[-1].tag != f"{SVG}rect" or paint.kind == "stroke"]
    strongest = max(figures or paints, key=lambda paint: paint.alpha, default=None)
    if strongest is None or strongest.colour.startswith("url("):
        return None
    return {"colour": strongest.colour, "opacity": f"{strongest.alpha / styles.opacity_of(icon):.3g}"}


def _group_for(icon: Element, styles: Styles, document: Document) -> Element:
    """Takes the place of a path, a clone or a picture, with its id, name, marks, titles and opacity."""
    kept = {name: value for name, value in icon.items() if name in ("id", f"{INKSCAPE}label") or name.startswith(OURS)}
    group = document.by_id[icon.get("id")] = etree.Element(f"{SVG}g", kept)
    if "opacity" in styles.of(icon):
        styles.set(group, {"opacity": styles.of(icon)["opacity"]})
    group.extend(child for child in icon.findall("*") if child.tag in _TEXTS)
    icon.addprevious(group)
    del icon.attrib["id"]
    _discard(icon, document)
    return group


def _discard(element: Element, document: Document) -> None:
    """What the rest of the document refers to, such as a gradient or a clone's original, goes to the definitions."""
    remove(element)
    names = set(element.xpath("descendant-or-self::*/@id"))
    if names and names & set(re.findall(r"#([\w.:-]+)", " ".join(document.root.xpath("//@*[contains(., '#')]")))):
        document.definitions().append(element)


def _move(icon: Element, edit: dict[str, Any], from_scene: inkex.Transform, styles: Styles, document: Document) -> None:
    if edit["stroke_scale"] != 1:
        scale_strokes(icon, edit["stroke_scale"], styles, document)
    if icon.tag == f"{SVG}svg":  # Inkscape draws no transform on it.
        icon.addprevious(etree.Element(f"{SVG}g"))
        icon.getprevious().append(icon)
        icon = icon.getparent()
    transform_in_scene(icon, -from_scene @ to_root(icon), fitting(edit["expected"], edit["box"]))
