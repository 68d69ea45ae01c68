"""What an element is called, and what the designer has said about it."""

from lxml.etree import _Element as Element

from companion_server.core.geometry import Box
from companion_server.core.marks import NO_MARKS, SVG_NAMESPACE, Marks, decode_marks
from companion_server.core.scene import Layer, LayerKind
from companion_server.readers.svg.document import INKSCAPE, Document

_NO_BOX = Box(0, 0, 0, 0)
_KINDS: dict[str, LayerKind] = {
    "g": "group",
    "a": "group",
    "switch": "group",
    "svg": "frame",
    "use": "instance",
    "text": "text",
    "flowRoot": "text",
    "image": "image",
}


class Namer:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._originals = {document.linked(clone) for clone in document.root.iter("use")}

    def layer(self, element: Element, in_clone: bool) -> Layer:
        """The element's layer, as yet without a box or looks."""
        key = element.get("id")
        addressable = key is not None and not in_clone and self._document.by_id.get(key) is element
        layer = Layer(
            id=key if addressable else None,
            name=name_of(element),
            kind=_KINDS.get(element.tag, "shape"),
            box=_NO_BOX,
            title=_title(element),
            description=_child_text(element, "desc"),
            clickable=element.tag == "a" or element.get("role") in ("button", "link") or "onclick" in element.attrib,
            renamable=addressable and element.tag != "use",
            marks=marks_of(element),
            line=self._document.line_of(element),
        )
        layer.title_is_ours = layer.title == element.get(f"{{{SVG_NAMESPACE}}}wrote-title")
        if element.tag == "use" and (original := self._original(element)) is not None:
            layer.component, layer.component_key = name_of(original), original.get("id", "")
            layer.title = layer.title or _title(original)
            layer.marks = marks_of(element, marks_of(original))
        elif not in_clone and element in self._originals:
            layer.component, layer.component_key = layer.name, key or ""
        return layer

    def _original(self, clone: Element) -> Element | None:
        original = self._document.linked(clone)
        return self._original(original) if original is not None and original.tag == "use" else original


def marks_of(element: Element, beneath: Marks = NO_MARKS) -> Marks:
    return decode_marks(element.get(f"{{{SVG_NAMESPACE}}}marks"), beneath)


def name_of(element: Element) -> str:
    return element.get(f"{INKSCAPE}label") or element.get("data-name") or element.get("id", "")


def _title(element: Element) -> str:
    return _child_text(element, "title") or element.get("aria-label", "")


def _child_text(element: Element, tag: str) -> str:
    child = next(element.iterchildren(tag), None) if len(element) else None
    return "" if child is None else " ".join("".join(child.itertext()).split())
