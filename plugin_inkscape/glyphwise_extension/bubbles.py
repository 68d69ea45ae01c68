"""The layer of tooltip bubbles. It is the designer's to edit, so a later run keeps what is on it."""

from __future__ import annotations

from typing import Any

from .document import BUBBLES_ID, INKSCAPE, OURS, SVG, Document, remove
from .shapes import draw
from .written import BUBBLE_FOR, WROTE_TEXT, is_untouched, note

_SERVED = f"{OURS}served"
"""The controls that have had a bubble. One that the designer deleted does not come back."""


def add_bubble(document: Document, edit: dict[str, Any], from_scene: list[float]) -> None:
    layer = document.by_id.get(BUBBLES_ID)
    if layer is None:
        layer = document.add_layer(BUBBLES_ID, "Tooltips")
    layer.set(_SERVED, f"{layer.get(_SERVED, '')} {edit['layer']}".strip())
    group = draw(layer, edit["shapes"], from_scene)
    group.set(f"{INKSCAPE}label", edit["text"])
    group.set(BUBBLE_FOR, edit["layer"])
    note(group, WROTE_TEXT, edit["text"])


def take_back_bubbles(document: Document, controls: set[str]) -> None:
    """Removes those that still say what we wrote, and lets the next run draw them again."""
    layer = document.by_id.get(BUBBLES_ID)
    if layer is None:
        return
    for group in layer.findall(f"*[@{BUBBLE_FOR}]"):
        control = group.get(BUBBLE_FOR)
        if control in controls and is_untouched(group, WROTE_TEXT):
            remove(group)
            layer.set(_SERVED, " ".join(other for other in layer.get(_SERVED, "").split() if other != control))


def drawn_bubbles(document: Document) -> list[dict[str, Any]]:
    """Wherever they are now: the designer may have moved them, also to another layer."""
    layer = document.by_id.get(BUBBLES_ID)
    boxes = dict.fromkeys([] if layer is None else layer.get(_SERVED, "").split())
    for group in document.root.iterfind(f".//*[@{BUBBLE_FOR}]"):
        from .refit import box_of  # Brings inkex.

        rectangle = group.find(f"{SVG}rect")
        boxes[group.get(BUBBLE_FOR)] = None if rectangle is None else box_of(rectangle)
    return [{"layer": control, "box": box} for control, box in boxes.items()]
