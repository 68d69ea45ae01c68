"""Keeps a copy of each text that we wrote, so that a later run can tell what the designer has reworded."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .document import OURS, SVG, Document, Element, text_of
from .texts import lines_of

BUBBLE_FOR = f"{OURS}tooltip-for"
WROTE_TEXT = f"{OURS}wrote-text"
WROTE_TITLE = f"{OURS}wrote-title"
WROTE_DESC = f"{OURS}wrote-desc"


class Change(NamedTuple):
    element: Element
    attribute: str
    text: str

    @property
    def rewording(self) -> dict[str, str]:
        texts = ("", self.text) if self.attribute == WROTE_DESC else (self.text, "")
        return {
            "layer": self.element.get(BUBBLE_FOR, self.element.get("id")),
            "text": texts[0],
            "description": texts[1],
        }


def note(element: Element, attribute: str, text: str) -> None:
    element.set(attribute, " ".join(text.split()))


def changes_in(document: Document) -> Iterator[Change]:
    readers = {
        WROTE_TITLE: lambda element: text_of(element.find(f"{SVG}title")),
        WROTE_DESC: lambda element: text_of(element.find(f"{SVG}desc")),
        WROTE_TEXT: lambda element: " ".join(lines_of(element)),
    }
    for attribute, read in readers.items():
        for element in document.root.iterfind(f".//*[@{attribute}]"):
            text = read(element)
            if text and text != element.get(attribute):
                yield Change(element, attribute, text)
