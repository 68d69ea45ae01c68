"""Writes elements out again for the renderer. No reference to anything outside the document gets through."""

import re
from html import escape

from lxml.etree import _Element as Element

from companion_server.core.geometry import Box
from companion_server.readers.svg.document import LOCAL_URL, Document, href
from companion_server.readers.svg.style import PROPERTIES, Style, is_monospace
from companion_server.rendering.drawing import Markup

_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_EMBEDDED = re.compile(r"data:[\w/+.;= -]*,")
_TEXT_TAGS = ("text", "tspan", "textPath", "a")
_UNDRAWN_TAGS = frozenset(("style", "script", "title", "desc", "metadata", "foreignObject", "set", "animate"))
_REWRITTEN = PROPERTIES | {"id", "class", "style", "href", "xmlns"}
_ONLY_IN_STYLE = ("mix-blend-mode", "isolation", "font-kerning")
_WHOLE_PLANE = {"x": "-100000", "y": "-100000", "width": "200000", "height": "200000"}


class Writer:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._definitions: dict[str, Markup] = {}

    def definition(self, key: str) -> Markup:
        if key not in self._definitions:
            element = self._document.by_id.get(key)
            self._definitions[key] = Markup("") if element is None else self.whole(element, id=key)
        return self._definitions[key]

    def whole(self, element: Element, declared: Style | None = None, **extra: str) -> Markup:
        """The element with all that is inside it."""
        tag = element.tag
        if tag in _UNDRAWN_TAGS or not tag.isascii() or not tag.isalnum():
            return Markup("")
        if declared is None:
            declared = self._document.cascade.declared(element)
        attributes = {key: value for key, value in element.items() if _is_copied(key)}
        if tag == "mask" and attributes.get("maskUnits") == "userSpaceOnUse":
            attributes = _WHOLE_PLANE | attributes  # resvg's default region cuts such masks short.
        if spacing := element.get(_XML_SPACE):
            attributes["xml:space"] = spacing
        text, references = self.opening(tag, declared, attributes | self._link(element) | extra)
        parts = [text, escape(element.text or "") if tag in _TEXT_TAGS else ""]
        further = list(references)
        for child in element:
            inner = self.whole(child)
            parts += inner.text, escape(child.tail or "") if tag in _TEXT_TAGS else ""
            further += inner.references
        return Markup(f"{''.join(parts)}</{tag}>", tuple(further))

    def opening(self, tag: str, declared: Style, others: dict[str, str] | None = None) -> Markup:
        inside = {key: value for key, value in declared.items() if "url(" not in value or LOCAL_URL.match(value)}
        attributes = inside | (others or {})
        if family := attributes.get("font-family"):
            attributes["font-family"] = _with_fallback(family)
        if marker := attributes.pop("marker", None):
            attributes = dict.fromkeys(("marker-start", "marker-mid", "marker-end"), marker) | attributes
        # resvg hides an element whose filter was deleted, where Inkscape and browsers draw it plain.
        if "url(" in (effect := attributes.get("filter", "")) and self._document.named_in(effect, "filter") is None:
            del attributes["filter"]
        if rules := [f"{key}:{attributes.pop(key)}" for key in _ONLY_IN_STYLE if key in attributes]:
            attributes["style"] = ";".join(rules)
        references = [key for value in declared.values() if "url(" in value for key in LOCAL_URL.findall(value)]
        if attributes.get("href", "").startswith("#"):
            references.append(attributes["href"][1:])
        return Markup(_start_tag(tag, attributes), tuple(references))

    def _link(self, element: Element) -> dict[str, str]:
        # resvg opens whatever an image's link names as a path, even one that starts with "#".
        target = href(element)
        if element.tag in ("image", "feImage") and _EMBEDDED.match(target):
            return {"href": target}
        if element.tag != "image" and self._document.linked(element) is not None and not re.search(r"[/\\]", target):
            return {"href": target}
        return {}


def viewport_opening(port: Box, view: Box | None = None, aspect: str | None = None, clips: bool = False) -> Markup:
    """A nested `<svg>`, which is also what the percentages inside it are of."""
    attributes = {side: str(value) for side, value in port._asdict().items()}
    attributes["overflow"] = "hidden" if clips else "visible"
    if view:
        attributes |= {"viewBox": " ".join(map(str, view)), "preserveAspectRatio": aspect or "xMidYMid"}
    return Markup(_start_tag("svg", attributes))


def _is_copied(attribute: str) -> bool:
    """Whether an attribute is kept: not if it is written anew, is of another namespace, or handles an event."""
    return attribute not in _REWRITTEN and attribute.isalnum() and not attribute.lower().startswith("on")


def _start_tag(tag: str, attributes: dict[str, str]) -> str:
    # Escaped in one go, between marks that XML cannot hold, which is several times quicker than value by value.
    text = escape(" ".join([f"{key}=\0{value}\0" for key, value in attributes.items()]))
    return "<" + tag + " " + text.replace("\0", '"') + ">"


def _with_fallback(family: str) -> str:
    """resvg would set a missing font in a serif, which few interfaces use."""
    if family == "inherit":
        return family
    return f"{family}, {'monospace' if is_monospace(family) else 'sans-serif'}"
