"""Keeps a copy of each text that we wrote, so that a later run can tell what the designer has reworded."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .document import OURS, SVG, Document, Element, remove, text_of
from .texts import lines_of

BUBBLE_FOR = f"{OURS}tooltip-for"
WROTE_TEXT = f"{OURS}wrote-text"
WROTE_TITLE = f"{OURS}wrote-title"
WROTE_DESC = f"{OURS}wrote-desc"
_TAGS = {WROTE_TITLE: f"{SVG}title", WROTE_DESC: f"{SVG}desc"}


class Change(NamedTuple):
    element: Element
    attribute: str
    text: str

    @property
    def rewording(self) -> dict[str, str]:
        layer = self.element.get(BUBBLE_FOR, self.element.get("id"))
        part = "description" if self.attribute == WROTE_DESC else "text"
        return {"layer": layer, "text": "", "description": "", part: self.text}


def note(element: Element, attribute: str, text: str) -> None:
    element.set(attribute, " ".join(text.split()))


def present_text(element: Element, attribute: str) -> str:
    tag = _TAGS.get(attribute)
    return text_of(element.find(tag)) if tag else " ".join(lines_of(element))


def is_untouched(element: Element, attribute: str) -> bool:
    return present_text(element, attribute) == element.get(attribute)


def changes_in(document: Document) -> Iterator[Change]:
    for attribute in (WROTE_TITLE, WROTE_DESC, WROTE_TEXT):
        for element in document.root.iterfind(f".//*[@{attribute}]"):
            text = present_text(element, attribute)
            if text and text != element.get(attribute):
                yield Change(element, attribute, text)


def take_back(element: Element) -> None:
    """Removes the title and description that are still ours."""
    for attribute, tag in _TAGS.items():
        if element.get(attribute) and is_untouched(element, attribute):
            element.attrib.pop(attribute)
            remove(element.find(tag))
