"""Where an element lies in the document."""

from __future__ import annotations

from collections.abc import Sequence

import inkex

from .document import SVG, Element


def to_root(element: Element) -> inkex.Transform:
    """From the element's own coordinates to the user units of the root."""
    transform = inkex.Transform()
    for step in (element, *element.iterancestors()):
        if step.tag == f"{SVG}svg" and step.getparent() is not None:
            transform = _viewport_of(step) @ transform
        transform = inkex.Transform(step.get("transform")) @ transform
    return transform


def transform_in_scene(element: Element, to_scene: inkex.Transform, in_scene: inkex.Transform) -> None:
    element.set("transform", str(inkex.Transform(element.get("transform")) @ -to_scene @ in_scene @ to_scene))


def fitting(inner: Sequence[float], outer: Sequence[float]) -> inkex.Transform:
    """Scales one box evenly into the middle of another."""
    (left, top, own_width, own_height), (x, y, width, height) = inner, outer
    scale = min(new / old for new, old in ((width, own_width), (height, own_height)) if old)
    across, down = x + width / 2 - (left + own_width / 2) * scale, y + height / 2 - (top + own_height / 2) * scale
    return inkex.Transform(((scale, 0, across), (0, scale, down)))


def view_box_of(svg: Element) -> list[float]:
    stated = [float(number) for number in svg.get("viewBox", "").replace(",", " ").split()]
    return stated or [0, 0, _length(svg, "width") or 24, _length(svg, "height") or 24]


def _viewport_of(svg: Element) -> inkex.Transform:
    x, y, width, height = (_length(svg, name) for name in ("x", "y", "width", "height"))
    if not (svg.get("viewBox") and width and height):
        return inkex.Transform(translate=(x, y))
    return fitting(view_box_of(svg), (x, y, width, height))


def _length(element: Element, name: str) -> float:
    return inkex.units.convert_unit(element.get(name, "0"), "px")
