"""The one locked layer that each run replaces."""

from __future__ import annotations

import json
from typing import Any

from .document import INKSCAPE, OURS, OVERLAY_ID, SODIPODI, Document, remove
from .shapes import draw

_RUN = f"{OURS}run"
_LOCKED = f"{SODIPODI}insensitive"


def show(document: Document, result: dict[str, Any], check: dict[str, Any] | None = None) -> None:
    """`check` is what a check was asked, so that it can be run again when the designer ignores one of its findings."""
    clear(document)
    layer = document.add_layer(OVERLAY_ID, "Glyphwise")
    layer.set(_LOCKED, "true")
    group = draw(layer, result["overlay"]["shapes"], result["from_scene"])
    group.set(_RUN, json.dumps({"check": check, "findings": result["overlay"]["findings"]}))


def last_run(document: Document) -> dict[str, Any]:
    """The `check` and the numbered `findings` that the overlay shows."""
    group = document.root.find(f".//*[@id='{OVERLAY_ID}']/*[@{_RUN}]")
    return {"check": None, "findings": []} if group is None else json.loads(group.get(_RUN))


def clear(document: Document) -> None:
    layer = document.by_id.pop(OVERLAY_ID, None)
    if layer is None:
        return
    for group in layer.findall(f"*[@{_RUN}]"):
        remove(group)
    if len(layer):
        # The designer unlocked the layer and drew on it, so it is theirs now.
        del layer.attrib["id"]
        layer.attrib.pop(_LOCKED, None)
        layer.set(f"{INKSCAPE}label", "Drawn on the Glyphwise layer")
    else:
        remove(layer)
