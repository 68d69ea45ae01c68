"""Finds what keeps an element from being drawn as it was meant, in itself or in the definitions that it uses."""

import re
from collections.abc import Iterator

from lxml.etree import _Element as Element

from companion_server.readers.svg.document import LOCAL_URL, Document, href
from companion_server.readers.svg.left_out import Cause, Gap
from companion_server.readers.svg.links import link_name
from companion_server.readers.svg.naming import name_of
from companion_server.readers.svg.style import Style

_UNDRAWN_PAINTS = ("meshgradient", "meshGradient", "mesh", "hatch")
_REVEALING = ("opacity", "fill-opacity", "stroke-opacity", "stroke-dashoffset", "visibility", "display")
_LINKING = ("fill", "stroke", "mask", "clip-path", "filter")
_OUTSIDE_URL = re.compile(r"""url\(\s*['"]?(?!data:)([^#'"\s][^'")]*)""")
_FONT_SHEET = re.compile(r"//fonts\.|typekit", re.IGNORECASE)


def document_gaps(document: Document) -> Iterator[Gap]:
    """The gaps of the whole document. A font service's sheet changes no drawing, and a missing icon font is named."""
    root = document.root
    instructions = [one for one in root.itersiblings(preceding=True) if one.target == "xml-stylesheet"]
    links = [link for link in root.iter("{*}link") if link.get("rel") == "stylesheet"]
    for link in *document.cascade.sheets.imports, *(one.get("href") or "" for one in (*instructions, *links)):
        if not link.startswith("#") and not _FONT_SHEET.search(link):
            yield Gap(Cause.STYLE_SHEET, link_name(link))
    animated = [one.get("attributeName") for one in root.iter("animate", "set")] + document.cascade.sheets.animated
    yield from (Gap(Cause.ANIMATION, key) for key in _REVEALING if key in animated)
    if gap := document.gaps.get(root):
        yield gap


class GapFinder:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._definitions: dict[str, tuple[list[Gap], list[str]]] = {}

    def of(self, element: Element, style: Style) -> list[Gap]:
        gaps, waiting = self._own(element, style)
        seen = set()
        while waiting:
            if (key := waiting.pop()) not in seen:
                seen.add(key)
                inner, further = self._definition(key)
                gaps += inner
                waiting += further
        return gaps

    def _own(self, element: Element, style: Style) -> tuple[list[Gap], list[str]]:
        """The element's own gaps, and the ids of the definitions that it uses."""
        gaps, keys = [], []
        if gap := self._document.gaps.get(element):
            gaps.append(gap)
        if element.tag == "use" and href(element) and self._document.linked(element) is None:
            gaps.append(Gap(Cause.LINKED_PART, link_name(href(element))))
        if "(" in (clip := style.get("clip-path", "")) and "url(" not in clip:
            gaps.append(Gap(Cause.STYLE, f"clip-path: {clip}"))
        for key in _LINKING:
            if "url(" in (value := style.get(key, "")):
                keys += LOCAL_URL.findall(value)
                gaps += [Gap(Cause.LINKED_PART, link_name(link)) for link in _OUTSIDE_URL.findall(value)]
        return gaps, keys

    def _definition(self, key: str) -> tuple[list[Gap], list[str]]:
        if key not in self._definitions:
            gaps, keys = self._definitions[key] = [], []
            definition = self._document.by_id.get(key)
            for element in () if definition is None else definition.iter():
                inner, further = self._own(element, self._document.cascade.declared(element))
                gaps += [Gap(Cause.PAINT, name_of(element))] if element.tag in _UNDRAWN_PAINTS else inner
                keys += [*further, href(element)[1:]] if self._document.linked(element) is not None else further
        return self._definitions[key]
