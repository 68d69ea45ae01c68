"""Labelled icons as naming sees them, from what `themes` and `pages` wrote."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion_server.core.geometry import Box
from companion_server.detection.confirming import close_ups_of
from companion_server.detection.detector import Candidate, detect
from companion_server.detection.found import FoundIcon
from companion_server.readers import read_file
from companion_server.vision.glyph import glyphs_of
from companion_server.vision.ink import inks_of
from companion_server.vision.set_names import concept_of
from companion_server.vision.vocabulary import vocabulary


@dataclass(frozen=True)
class Sample:
    source: str
    """Its theme or template."""
    icon: FoundIcon
    """In design pixels, with no layer."""
    label: str
    names: list[str]
    """The vocabulary's acceptable names. Empty when it is right to give none."""


def of_themes(folder: Path) -> Iterator[Sample]:
    for page in _pages_in(folder):
        yield from _seen(folder / page["file"], Path(page["file"]).stem, 1, page["icons"])


def of_pages(folder: Path) -> Iterator[Sample]:
    """Each template's icons once for each scale, where their own names are in the vocabulary."""
    seen = set()
    for page in _pages_in(folder):
        new = []
        for icon in page["icons"]:
            key, name = (page["template"], page["scale"], icon["set"], icon["name"]), concept_of(icon["name"] or "0")
            if name in vocabulary() and not icon["dimmed"] and key not in seen:
                seen.add(key)
                new.append(icon | {"names": [name]})
        if new:
            yield from _seen(folder / page["file"], page["template"], page["scale"], new)


def _pages_in(folder: Path) -> list[dict[str, Any]]:
    return [*map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines())]


def _seen(path: Path, source: str, density: float, labels: list[dict[str, Any]]) -> Iterator[Sample]:
    scene = read_file(path, pixels_only=True)
    width, height = scene.width, scene.height
    corners = (label["box"] for label in labels)
    boxes = [Box(x0 * width, y0 * height, (x1 - x0) * width, (y1 - y0) * height) for x0, y0, x1, y1 in corners]
    candidates = detect(scene, [], Box(0, 0, width, height), density)
    close_ups = close_ups_of(scene.picture, boxes, density)
    for label, box, close_up, glyph in zip(labels, boxes, close_ups, glyphs_of(inks_of(close_ups)), strict=True):
        inside = (one for one in candidates if box.holds(*one.box.centre))
        found = max(inside, key=lambda one: one.heat, default=Candidate(box, 0))
        icon = FoundIcon(
            box=box.scaled(1 / density),
            layer=None,
            confidence=found.heat,
            candidate=found,
            close_up=close_up,
            glyph=glyph,
        )
        yield Sample(source, icon, label.get("label") or "", [name for name in label["names"] if name in vocabulary()])
