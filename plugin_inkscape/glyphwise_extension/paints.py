"""Finds what an icon is painted with, through stylesheets and clones, and changes that."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from io import BytesIO
from math import prod
from typing import Dict, NamedTuple, Tuple

import inkex
from lxml import etree

from .document import SVG, XLINK, Document, Element

Style = Dict[str, str]
Colour = Tuple[float, ...]

_SHAPES = {SVG + name for name in ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text")}
_CONTAINERS = {SVG + name for name in ("g", "svg", "a", "switch", "symbol")}
_INITIAL = {"fill": "#000000", "stroke": "none", "color": "#000000", "stroke-width": "1"}
_INHERITED = (*_INITIAL, "fill-opacity", "stroke-opacity")
_NO_COLOUR = ("none", "transparent", "currentcolor", "inherit")
_SAME_COLOUR = 8
_INVISIBLE = 0.03


class Paint(NamedTuple):
    """The fill or the stroke of one shape."""

    kind: str
    style: Style
    """What the shape inherits and sets."""
    alpha: float
    path: tuple[Element, ...]
    """From the icon to the shape, or to the clone that shows it. Only these may be changed."""

    @property
    def colour(self) -> str:
        value = self.style[self.kind]
        return self.style["color"] if value.lower() == "currentcolor" else value


class Styles:
    """The style that each element of a document sets, stylesheets included. inkex works that out on a twin."""

    def __init__(self, root: Element) -> None:
        twin = inkex.load_svg(BytesIO(etree.tostring(root))).getroot()
        self._twins = dict(zip(root.iter("{*}*"), twin.iter("{*}*")))
        self._own: dict[Element, Style] = {}

    def of(self, element: Element) -> Style:
        if element not in self._own:
            twin = self._twins.get(element)
            style = twin.cascaded_style() if isinstance(twin, inkex.BaseElement) else {}
            self._own[element] = {name: str(style[name]) for name in style if style[name] != "inherit"}
        return self._own[element]

    def opacity_of(self, element: Element) -> float:
        """Its own times its ancestors'."""
        return prod(_number(self.of(outer).get("opacity")) for outer in (element, *element.iterancestors()))

    def set(self, element: Element, changes: Style) -> None:
        self.of(element).update(changes)
        kept = [part for part in element.get("style", "").split(";") if part.partition(":")[0].strip() not in changes]
        element.set("style", ";".join(filter(None, [*kept, *map(":".join, changes.items())])))

    def copy(self, element: Element) -> Element:
        copy = deepcopy(element)
        for new, old in zip(copy.iter("{*}*"), element.iter("{*}*")):
            self._own[new] = dict(self.of(old))
            new.attrib.pop("id", None)
        return copy


def paints_of(icon: Element, styles: Styles, document: Document | None = None, changing: str = "") -> list[Paint]:
    """A clone gets a copy of its original, if that sets a property whose name matches the pattern `changing`."""

    def walk(element: Element, style: Style, alpha: float, path: tuple[Element, ...], shared: bool) -> Iterator[Paint]:
        style, alpha = _below(style, alpha, styles.of(element))
        path = path if shared else (*path, element)
        if styles.of(element).get("display") == "none":
            return
        if element.tag in _SHAPES:
            for kind in ("fill", "stroke"):
                strength = alpha * _number(style.get(f"{kind}-opacity"))
                if style[kind] not in ("none", "transparent") and strength > _INVISIBLE:
                    yield Paint(kind, style, strength, path)
        elif element.tag in _CONTAINERS:
            for child in element.findall("*"):
                if child.tag != f"{SVG}symbol":
                    yield from walk(child, style, alpha, path, shared)
        elif element.tag == f"{SVG}use" and document:
            original = document.by_id.get(element.get(_link_of(element), "")[1:])
            if original is not None and original not in visiting:
                is_private = not shared and _sets(original, changing, styles)
                visiting.add(original)
                shown = _detach(element, original, styles, document) if is_private else original
                yield from walk(shown, style, alpha, path, not is_private)
                visiting.discard(original)

    visiting: set[Element] = set()
    style, alpha = dict(_INITIAL), 1.0
    for ancestor in reversed(list(icon.iterancestors())):
        style, alpha = _below(style, alpha, styles.of(ancestor))
    return list(walk(icon, style, alpha, (), False))


def recolour(icon: Element, edit: dict[str, str], styles: Styles, document: Document) -> bool:
    """Whether it has any paint to change, as a bitmap has not."""
    paints = paints_of(icon, styles, document, "fill|stroke|color|.*opacity")
    expected, backdrop = _channels(edit["expected"]), _channels(edit["backdrop"])

    def shown(paint: Paint) -> Colour:
        own = _channels(paint.colour)
        return tuple(paper + paint.alpha * (ink - paper) for paper, ink in zip(backdrop, own)) if own else expected

    nearest = min(map(shown, paints), key=lambda colour: _difference(colour, expected), default=())
    for paint in paints:
        if _difference(shown(paint), nearest) <= _SAME_COLOUR:
            repaint(paint, edit["colour"], styles)
            if _number(paint.style.get(f"{paint.kind}-opacity")) < 1:
                styles.set(paint.path[-1], {f"{paint.kind}-opacity": "1"})
            for element in paint.path:
                if _number(styles.of(element).get("opacity")) < 1:
                    styles.set(element, {"opacity": "1"})
    return bool(paints)


def repaint(paint: Paint, colour: str, styles: Styles) -> None:
    holder = paint.path[-1]
    through_color = holder.tag == f"{SVG}use" and paint.style[paint.kind].lower() == "currentcolor"
    styles.set(holder, {"color" if through_color else paint.kind: colour})


def scale_strokes(icon: Element, factor: float, styles: Styles, document: Document) -> None:
    for paint in paints_of(icon, styles, document, "stroke-width"):
        if paint.kind == "stroke":
            width = inkex.units.convert_unit(paint.style["stroke-width"], "px") * factor
            styles.set(paint.path[-1], {"stroke-width": f"{width:.4g}"})


def _below(style: Style, alpha: float, own: Style) -> tuple[Style, float]:
    return {**style, **{name: own[name] for name in _INHERITED if name in own}}, alpha * _number(own.get("opacity"))


def _sets(original: Element, names: str, styles: Styles) -> bool:
    settings = (setting for part in original.iter("{*}*") for setting in styles.of(part).items())
    return any(re.fullmatch(names, name) and value.lower() not in _NO_COLOUR for name, value in settings)


def _detach(clone: Element, original: Element, styles: Styles, document: Document) -> Element:
    """Points the clone at a copy of its original, so that the other clones stay as they are."""
    copy, name = styles.copy(original), document.free_id(original.get("id"))
    copy.set("id", name)
    document.by_id[name] = copy
    document.definitions().append(copy)
    clone.set(_link_of(clone), f"#{name}")
    return copy


def _link_of(clone: Element) -> str:
    return "href" if clone.get("href") else f"{XLINK}href"


def _number(value: str | None) -> float:
    """An opacity."""
    with suppress(ValueError):
        return float(value[:-1]) / 100 if value and value.endswith("%") else float(value or 1)
    return 1.0


def _channels(colour: str) -> Colour:
    """Empty for a gradient, or a colour that inkex cannot read."""
    with suppress(Exception):
        parsed = inkex.Color(colour).to_rgb()
        return (parsed.red, parsed.green, parsed.blue)
    return ()


def _difference(one: Colour, other: Colour) -> float:
    return max(abs(ours - theirs) for ours, theirs in zip(one, other))
