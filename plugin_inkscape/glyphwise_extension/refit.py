"""Resizes a bubble that the designer drew. Its corners and its pointer keep their shape."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import inkex

from .document import INKSCAPE, SODIPODI, SVG, Document, Element
from .placement import to_root, transform_in_scene

_RECTANGLE = ("x", "y", "width", "height")
_SHARE_OF_ANCHOR = {"start": 0.0, "middle": 0.5, "end": 1.0}


class Span:
    """How one axis of the bubble changes. What lies within `cap` of an end moves with it; the middle stays put."""

    def __init__(self, start: float, length: float, new_start: float, new_length: float, cap: float) -> None:
        self.start_shift = new_start - start
        self.end_shift = new_start + new_length - start - length
        self.growth = new_length / length
        self._inner = (start + cap, start + length - cap)

    def shift_at(self, position: float) -> float:
        low, high = self._inner
        if position <= low:
            return self.start_shift
        if position >= high:
            return self.end_shift
        return min(max(position, low + self.start_shift), high + self.end_shift) - position

    def shift_for(self, share: float) -> float:
        return self.start_shift + share * (self.end_shift - self.start_shift)


def refit(document: Document, edit: dict[str, Any], from_scene: list[float]) -> None:
    (x, y, width, height), (new_x, new_y, new_width, new_height) = edit["expected"], edit["box"]
    across = Span(x, width, new_x, new_width, min(0.55 * height, width / 3))
    down = Span(y, height, new_y, new_height, 0.3 * height)
    to_scene = -inkex.Transform(from_scene)
    for layer_id in (edit["layer"], *edit["copies"]):
        shape = document.by_id[layer_id]
        to_here = to_scene @ to_root(shape)
        if shape.tag == f"{SVG}rect":
            _resize_rectangle(shape, to_here, across, down)
        elif _is_plain_path(shape):
            _bend_path(shape, to_here, across, down)
        else:
            stretch = inkex.Transform(f"translate({new_x},{new_y}) scale({across.growth},{down.growth})")
            transform_in_scene(shape, to_here, stretch @ inkex.Transform(translate=(-x, -y)))
    for layer_id in edit["texts"]:
        text = document.by_id[layer_id]
        _follow(document, text, to_scene @ to_root(text), across, down)


def _is_plain_path(shape: Element) -> bool:
    """Inkscape redraws stars, arcs and paths with effects from other attributes than `d`."""
    return shape.tag == f"{SVG}path" and not (shape.get(f"{SODIPODI}type") or shape.get(f"{INKSCAPE}original-d"))


def _resize_rectangle(rectangle: Element, to_scene: inkex.Transform, across: Span, down: Span) -> None:
    x, y, width, height = (inkex.units.convert_unit(rectangle.get(name, "0"), "px") for name in _RECTANGLE)
    old = _box_around(to_scene, (x, y), (x + width, y + height))
    top_left = (old.left + across.start_shift, old.top + down.start_shift)
    new = _box_around(-to_scene, top_left, (old.right + across.end_shift, old.bottom + down.end_shift))
    for name, length in zip(_RECTANGLE, (new.left, new.top, new.width, new.height)):
        rectangle.set(name, f"{length:.8g}")


def _box_around(transform: inkex.Transform, *corners: tuple[float, float]) -> inkex.BoundingBox:
    xs, ys = zip(*((point.x, point.y) for point in map(transform.apply_to_point, corners)))
    return inkex.BoundingBox((min(xs), max(xs)), (min(ys), max(ys)))


def _bend_path(path: Element, to_scene: inkex.Transform, across: Span, down: Span) -> None:
    outline = inkex.Path(path.get("d")).to_superpath().transform(to_scene)
    for node in (node for part in outline for node in part):
        x, y = node[1]
        node[:] = [[point[0] + across.shift_at(x), point[1] + down.shift_at(y)] for point in node]
    path.set("d", str(outline.transform(-to_scene).to_path()))


def _follow(document: Document, text: Element, to_scene: inkex.Transform, across: Span, down: Span) -> None:
    """Moves a text with the edge that it is aligned to, or resizes the frame that it flows in."""
    style = inkex.Style(text.get("style", ""))
    frame = text.find(f"{SVG}flowRegion/{SVG}rect")
    if frame is None:
        frame = document.by_id.get(style.get("shape-inside", "")[len("url(#") : -1])
    if frame is not None and frame.tag == f"{SVG}rect":
        _resize_rectangle(frame, to_scene @ inkex.Transform(frame.get("transform")), across, down)
        return
    if "inline-size" in style:
        widening = (across.end_shift - across.start_shift) / abs(complex(to_scene.a, to_scene.b))
        style["inline-size"] = str(inkex.units.convert_unit(style.get("inline-size"), "px") + widening)
        text.set("style", str(style))
    share = _SHARE_OF_ANCHOR.get(next(_anchors_of(text), "start"), 0.0)
    transform_in_scene(text, to_scene, inkex.Transform(translate=(across.shift_for(share), down.start_shift)))


def _anchors_of(text: Element) -> Iterator[str]:
    """The values of `text-anchor` that reach the text's first line, the strongest first."""
    for element in (*text.findall(f"{SVG}tspan")[:1], text, *text.iterancestors()):
        anchor = inkex.Style(element.get("style", "")).get("text-anchor") or element.get("text-anchor")
        if anchor:
            yield anchor


def box_of(rectangle: Element) -> list[float]:
    """In the user units of the root."""
    x, y, width, height = (float(rectangle.get(name, "0")) for name in _RECTANGLE)
    box = _box_around(to_root(rectangle), (x, y), (x + width, y + height))
    return [box.left, box.top, box.width, box.height]
