"""The one locked layer that each run replaces."""

from __future__ import annotations

import json
from itertools import count
from typing import Any

from .document import INKSCAPE, OURS, OVERLAY_ID, SODIPODI, XLINK, Document, Element, remove
from .shapes import draw

_RUN = f"{OURS}run"
_OWN_ID = f"{OURS}own-id"
"""Repeats the id of each element that we drew. Inkscape gives a duplicate a new id, and so makes it the designer's."""
_PLACE = f"{OURS}place"
"""Where we put a reference. One that has been dragged away from there is in use."""
_LOCKED = f"{SODIPODI}insensitive"


def show(
    document: Document,
    result: dict[str, Any],
    check: dict[str, Any] | None = None,
    listed: dict[str, Any] | None = None,
) -> None:
    """`check` is what a check was asked, so that it can be run again when the designer ignores one of its findings.

    `listed` is the scope and the proposals of a list of tooltips, which a later run writes.
    """
    clear(document)
    layer = document.add_layer(OVERLAY_ID, "Glyphwise")
    layer.set(_LOCKED, "true")
    group = draw(layer, result["overlay"]["shapes"], result["from_scene"])
    group.set(_RUN, json.dumps({"check": check, "findings": result["overlay"]["findings"], "listed": listed}))
    taken = set(document.root.xpath("//@id"))
    free_ids = (name for name in map("gw{}".format, count(1)) if name not in taken)
    for element, name in zip(group.iter("{*}*"), free_ids):
        element.attrib.update({"id": name, _OWN_ID: name})
    for element, shape in zip(group, result["overlay"]["shapes"]):
        if shape["shape"] == "artwork":
            element.set(_PLACE, _place_of(element))


def last_run(document: Document) -> dict[str, Any]:
    """The `check`, the numbered `findings` and the `listed` tooltips that the overlay shows."""
    group = document.root.find(f".//*[@id='{OVERLAY_ID}']/*[@{_RUN}]")
    return {"check": None, "findings": []} if group is None else json.loads(group.get(_RUN))


def note_rating(document: Document, asked: dict[str, Any], references: list[str]) -> None:
    """Keeps what the card that has just been shown is about, so that a reference can be used by its number."""
    document.by_id[OVERLAY_ID][0].set(_RUN, json.dumps({**last_run(document), "rated": [asked, references]}))


def last_rating(document: Document) -> tuple[dict[str, Any], list[str]]:
    asked, references = last_run(document).get("rated", ({}, []))
    return asked, references


def clear(document: Document) -> None:
    layer = document.by_id.pop(OVERLAY_ID, None)
    if layer is None:
        return
    links = document.root.xpath("//@href | //@xlink:href", namespaces={"xlink": XLINK.strip("{}")})
    _remove_ours(layer, {link[1:] for link in links if link.startswith("#")})
    for element in layer.iter("{*}*"):
        for attribute in (_RUN, _OWN_ID, _PLACE):
            element.attrib.pop(attribute, None)
    if len(layer):
        # The designer unlocked the layer and drew on it, so it is theirs now.
        del layer.attrib["id"]
        layer.attrib.pop(_LOCKED, None)
        layer.set(f"{INKSCAPE}label", "Drawn on the Glyphwise layer")
    else:
        remove(layer)


def _remove_ours(parent: Element, cloned: set[str]) -> None:
    """Leaves what the designer drew, duplicated, cloned or dragged away, and those groups of ours that hold it."""
    for element in parent.findall("*"):
        name = element.get("id")
        if element.get(_RUN) and not element.get(_OWN_ID):
            remove(element)  # Saved by a version that did not sign its shapes.
        elif name and name == element.get(_OWN_ID) and name not in cloned and not _was_dragged(element):
            _remove_ours(element, cloned)
            if not len(element):
                remove(element)


def _was_dragged(element: Element) -> bool:
    return element.get(_PLACE) not in (None, _place_of(element))


def _place_of(element: Element) -> str:
    return " ".join(element.get(attribute, "") for attribute in ("transform", "x", "y")).strip()
