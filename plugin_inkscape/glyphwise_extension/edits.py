"""Applies the companion's edits. None can be stale: Inkscape keeps the document frozen while an extension runs."""

from __future__ import annotations

from typing import Any

from lxml import etree

from .bubbles import add_bubble
from .document import INKSCAPE, SVG, Document, Element
from .texts import set_text
from .written import WROTE_DESC, WROTE_TEXT, WROTE_TITLE, note


def apply_edits(document: Document, result: dict[str, Any]) -> None:
    for edit in result["edits"]:
        element, kind = document.by_id[edit["layer"]], edit["edit"]
        if kind == "rename":
            element.set(f"{INKSCAPE}label", edit["name"])
        elif kind == "set-text":
            set_text(element, edit["text"])
            note(element, WROTE_TEXT, edit["text"])
        elif kind == "describe":
            _describe(element, edit["title"], edit["description"])
        elif kind == "add-bubble":
            add_bubble(document, edit, result["from_scene"])
        else:
            from .refit import refit  # Brings inkex.

            refit(document, edit, result["from_scene"])


def _describe(element: Element, title: str, description: str | None) -> None:
    # Browsers look for the title in the first child.
    _child(element, f"{SVG}title", 0).text = title
    note(element, WROTE_TITLE, title)
    if description:
        _child(element, f"{SVG}desc", 1).text = description
        note(element, WROTE_DESC, description)


def _child(element: Element, tag: str, position: int) -> Element:
    if element.find(tag) is None:
        element.insert(position, etree.Element(tag))
    return element.find(tag)
