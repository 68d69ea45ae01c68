"""Any CSS colour, in the few forms that resvg reads."""

import re
from typing import TYPE_CHECKING, Any

from PIL import ImageColor

from companion_server.core.remembering import remembered

if TYPE_CHECKING:
    from coloraide import Color

COLOUR_PROPERTIES = frozenset(("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"))

_PLAIN = re.compile(
    r"#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})|none|black|white|transparent|inherit|context-(?:fill|stroke)"
    r"|rgb\((?: ?\d{1,3},){2} ?\d{1,3} ?\)|rgba\((?: ?\d{1,3},){3} ?[\d.]{1,20} ?\)"
)
_KEYWORDS = {
    "currentcolor": "currentColor",
    **dict.fromkeys(("unset", "revert", "revert-layer"), "inherit"),
    **dict.fromkeys(("canvas", "field", "window"), "white"),
    **dict.fromkeys(("canvastext", "fieldtext", "buttontext", "windowtext"), "black"),
    "graytext": "#808080",
    "linktext": "#0000ee",
    "buttonface": "#efefef",
}
_PRINTERS_COLOUR = re.compile(r"\s+(?:icc-color|device-cmyk)\(.*")
_FUNCTION = re.compile(r"([\w-]+)\((.*)\)", re.DOTALL)
_LONGEST_COLOUR = 256


@remembered(4096)
def plain_colour(value: str, current: str = "black", is_dark: bool = False) -> str | None:
    """The colour as resvg reads it, or None. `current` is the `color` in force, and `is_dark` the colour scheme."""
    value = _PRINTERS_COLOUR.sub("", " ".join(value.lower().split()))
    if _PLAIN.fullmatch(value):
        return value
    if value in ImageColor.colormap:
        return "#" + bytes(ImageColor.getrgb(value)).hex()
    function = _FUNCTION.fullmatch(value)
    if not function or len(value) > _LONGEST_COLOUR:
        return _KEYWORDS.get(value)
    if function[1] == "light-dark":
        choices = arguments_of(function[2])
        return plain_colour(choices[is_dark], current, is_dark) if len(choices) == 2 else None

    from coloraide import Color

    try:
        colour = _mixed(arguments_of(function[2]), current, is_dark) if function[1] == "color-mix" else Color(value)
        return colour.convert("srgb").to_string(hex=True, fit="clip")  # Browsers clip too.
    except (ValueError, KeyError, ArithmeticError):
        return None


@remembered(256)
def rgba_of(colour: str) -> tuple[float, float, float, float] | None:
    """A plain colour's channels, from 0 to 1."""
    from tinycss2.color4 import parse_color

    parsed = parse_color(colour) if _PLAIN.fullmatch(colour) else None
    return None if parsed is None or isinstance(parsed, str) else (*parsed.coordinates, parsed.alpha)


def arguments_of(text: str) -> list[str]:
    """The text, split at the commas that are in no bracket."""
    import tinycss2

    arguments: list[list[Any]] = [[]]
    for token in tinycss2.parse_component_value_list(text):
        if token == ",":
            arguments.append([])
        else:
            arguments[-1].append(token)
    return [tinycss2.serialize(tokens).strip() for tokens in arguments]


def _mixed(arguments: list[str], current: str, is_dark: bool) -> "Color":
    from coloraide import Color

    method, *parts = arguments if arguments[0].startswith("in ") else ["in oklab", *arguments]
    colours, shares = [], []
    for part in parts:
        share = re.search(r"^([\d.]+)% | ([\d.]+)%$", part)
        plain = plain_colour(part[: share.start()] + part[share.end() :] if share else part, current, is_dark)
        colours.append(Color(current if plain == "currentColor" else plain or ""))
        shares.append(float(share[1] or share[2]) / 100 if share else None)
    (first, second), (one, other) = colours, shares
    one = one if one is not None else 0.5 if other is None else 1 - other
    other = 1 - one if other is None else other
    _, space, *hue = method.split()
    mix = first.mix(second, other / (one + other), space=space, hue=hue[0] if hue else "shorter")
    return mix.set("alpha", mix.alpha() * min(one + other, 1))
