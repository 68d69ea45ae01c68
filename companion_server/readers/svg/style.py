"""The style properties that matter for drawing, and how they are inherited."""

import re

from companion_server.readers.svg.units import fraction, length

Style = dict[str, str]

_INHERITED = frozenset(
    """clip-rule color direction dominant-baseline fill fill-opacity fill-rule font-family font-kerning font-size
    font-stretch font-style font-variant font-weight image-rendering letter-spacing line-height marker marker-end
    marker-mid marker-start paint-order shape-rendering stroke stroke-dasharray stroke-dashoffset stroke-linecap
    stroke-linejoin stroke-miterlimit stroke-opacity stroke-width text-align text-anchor visibility word-spacing
    writing-mode color-interpolation-filters""".split()  # noqa: SIM905
)
PROPERTIES = _INHERITED | frozenset(
    """alignment-baseline baseline-shift clip-path display filter flood-color flood-opacity isolation lighting-color
    mask mask-type mix-blend-mode opacity overflow stop-color stop-opacity text-decoration transform
    transform-origin transform-box vector-effect font background background-color""".split()  # noqa: SIM905
)
INITIAL: Style = {"font-size": "16"}

_FONT = re.compile(
    r"(?P<looks>(?:[\w-]+\s+){0,4}?)(?P<size>[\d.]+(?:[a-z]+|%))(?:\s*/\s*(?P<leading>\S+))?\s+(?P<family>.+)"
)
_NAMED_SIZES = {"xx-small": 9, "x-small": 10, "small": 13, "medium": 16, "large": 18, "x-large": 24, "xx-large": 32}


def font_longhands(shorthand: str) -> Style:
    match = _FONT.fullmatch(shorthand)
    if not match:
        return {}
    style = {"font-size": match["size"], "font-family": match["family"], "line-height": match["leading"] or "normal"}
    for word in match["looks"].split():
        if word in ("italic", "oblique"):
            style["font-style"] = word
        elif word == "bold" or word.isdigit():
            style["font-weight"] = word
    return style


def inherit(parent: Style, declared: Style) -> Style:
    """The inherited properties in force on an element, with its font size in user units."""
    style = parent | {key: value for key, value in declared.items() if key in _INHERITED and value != "inherit"}
    if (size := declared.get("font-size")) is not None:
        outer = font_size(parent)
        style["font-size"] = repr(abs(_NAMED_SIZES.get(size) or length(size, outer, outer, default=outer)))
    return style


def font_size(style: Style) -> float:
    return float(style["font-size"])


def families_of(style: Style) -> list[str]:
    """The style's font families, in order. Never empty."""
    return [family.strip("'\" ") for family in style.get("font-family", "").split(",")]


def paints(style: Style, part: str) -> bool:
    """Whether the "fill" or the "stroke" shows."""
    paint = style.get(part, "black" if part == "fill" else "none")
    return paint not in ("none", "transparent") and fraction(style.get(f"{part}-opacity")) > 0


def is_monospace(family: str) -> bool:
    return bool(re.search(r"mono|courier|consol|menlo|\bcode\b", family, re.IGNORECASE))
