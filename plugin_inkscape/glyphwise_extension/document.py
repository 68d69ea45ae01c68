"""The designer's document, and the names by which we find our own parts in it."""

from __future__ import annotations

import os
from itertools import count
from pathlib import Path

from lxml import etree
from lxml.etree import _Element as Element

SVG = "{http://www.w3.org/2000/svg}"
XLINK = "{http://www.w3.org/1999/xlink}"
INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"
SODIPODI = "{http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd}"
OURS = "{urn:glyphwise}"

OVERLAY_ID = "glyphwise-overlay"
BUBBLES_ID = "glyphwise-tooltips"

etree.register_namespace("glyphwise", OURS.strip("{}"))
etree.register_namespace("inkscape", INKSCAPE.strip("{}"))
etree.register_namespace("sodipodi", SODIPODI.strip("{}"))


def parse(data: bytes) -> Element:
    return etree.fromstring(data, etree.XMLParser(huge_tree=True, resolve_entities=False, strip_cdata=False))


def text_of(element: Element | None) -> str:
    """On one line."""
    return "" if element is None else " ".join("".join(element.itertext()).split())


def remove(element: Element) -> None:
    """lxml would take the text that follows the element along with it."""
    parent, before = element.getparent(), element.getprevious()
    if element.tail and before is None:
        parent.text = (parent.text or "") + element.tail
    elif element.tail:
        before.tail = (before.tail or "") + element.tail
    parent.remove(element)


class Document:
    def __init__(self, data: bytes, selected_ids: list[str]) -> None:
        self.root = parse(data)
        self.by_id = {element.get("id"): element for element in self.root.iterfind(".//*[@id]")}
        self.selection = self.designers_own(selected_ids)
        saved_as = os.environ.get("DOCUMENT_PATH")
        self.path = Path(saved_as) if saved_as else None
        """Where the designer keeps it. What Inkscape hands us is a temporary copy."""

    def designers_own(self, ids: list[str]) -> list[str]:
        """Those of the ids that exist, and are not on a layer of ours."""
        layers = (self.by_id.get(layer_id) for layer_id in (OVERLAY_ID, BUBBLES_ID))
        ours = {element.get("id") for layer in layers if layer is not None for element in layer.iter()}
        return [element_id for element_id in ids if element_id in self.by_id and element_id not in ours]

    def add_layer(self, layer_id: str, label: str) -> Element:
        attributes = {"id": layer_id, f"{INKSCAPE}groupmode": "layer", f"{INKSCAPE}label": label}
        self.by_id[layer_id] = etree.SubElement(self.root, f"{SVG}g", attributes)
        return self.by_id[layer_id]

    def free_id(self, wished: str) -> str:
        return next(name for name in (f"{wished}-{number}" for number in count(1)) if name not in self.by_id)

    def definitions(self) -> Element:
        if self.root.find(f"{SVG}defs") is None:
            self.root.insert(0, etree.Element(f"{SVG}defs"))
        return self.root.find(f"{SVG}defs")

    def to_bytes(self) -> bytes:
        return etree.tostring(self.root.getroottree(), encoding="UTF-8", xml_declaration=True)
