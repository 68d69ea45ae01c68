"""The CSS cascade, worked out once so that boxes and pixels agree on it."""

import re
from typing import NamedTuple

from lxml.etree import _Element as Element

from companion_server.readers.svg.colours import COLOUR_PROPERTIES, plain_colour
from companion_server.readers.svg.left_out import Cause, Gap
from companion_server.readers.svg.sheets import Sheets
from companion_server.readers.svg.style import PROPERTIES, Style, font_longhands
from companion_server.readers.svg.units import in_plain_lengths

Scope = dict[str, str]
"""What other values are worked out from: the variables, the `color` and the `color-scheme` in force."""

_COMMENT = re.compile(r"/\*.*?(?:\*/|$)", re.DOTALL)
_IMPORTANT = re.compile(r"!\s*important", re.IGNORECASE)
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*[,)]")
_BRACKET = re.compile(r"[()]")
_GEOMETRY = frozenset(("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "d"))
_MEASURE = re.compile(r"""path\(\s*["'](.+)["']\s*\)|(-?[\d.]+\S*)""", re.DOTALL)
_MOST_SUBSTITUTIONS = 64
_LONGEST_VALUE = 4096
_INITIAL_COLOURS = {"stroke": "none", "lighting-color": "white"}


class _Block(NamedTuple):
    style: Style
    scope: Scope
    geometry: Style


class Cascade:
    def __init__(self, root: Element, gaps: dict[Element, Gap]) -> None:
        """A value that cannot be worked out is noted in `gaps`."""
        self.sheets = Sheets(root)
        self._gaps = gaps
        self._parsed: dict[str, _Block] = {}
        self._scopes: dict[Element, Scope] = {}

    def declared(self, element: Element, scope: Scope | None = None) -> Style:
        """What the element's attributes, the style sheets and its `style` say, each over the one before.

        `scope` is the element's own. It need only be given inside a clone, which inherits from where it is used.
        """
        style = {key: value.strip() for key, value in element.items() if key in PROPERTIES and value.strip()}
        for block in self._blocks(element):
            style |= block.style
        text = "".join(style.values())
        for key in (
            list(style) if "var(" in text or "calc(" in text or "rem" in text else COLOUR_PROPERTIES.intersection(style)
        ):
            if value := self._computed(element, key, style[key], scope):
                style[key] = value
            else:
                del style[key]
        if shorthand := style.pop("font", None):
            style = font_longhands(shorthand) | style
        return style

    def geometry(self, element: Element, scope: Scope) -> Style:
        """The attributes of a shape that CSS sets in their place."""
        written = {key: value for block in self._blocks(element) for key, value in block.geometry.items()}
        values = {key: self._computed(element, key, value, scope) or "" for key, value in written.items()}
        return {key: match[1] or match[2] for key, value in values.items() if (match := _MEASURE.fullmatch(value))}

    def background(self, element: Element) -> str | None:
        """The plain colour behind the root, as draw.io and Mermaid give their page's."""
        declared = self.declared(element)
        written = declared.get("background-color") or declared.get("background", "")
        return _colour_in(written, self.scope(element))

    def scope(self, element: Element, outer: Scope | None = None) -> Scope:
        """The element's scope within `outer`, or else within that of its parent in the document."""
        if outer is None:
            if element not in self._scopes:
                parent = element.getparent()
                self._scopes[element] = self.scope(element, {} if parent is None else self.scope(parent))
            return self._scopes[element]
        own = {"color": colour} if (colour := element.get("color")) else {}
        for block in self._blocks(element):
            own |= block.scope
        if not own:
            return outer
        colour = own.pop("color", "")
        scope = outer | {key: value for key, value in own.items() if value != "inherit"}
        # A variable takes the values of others where it is set, not where it is used.
        scope |= {key: _substituted(value, scope) or "" for key, value in own.items() if "var(" in value}
        if (colour := _colour_in(_substituted(colour, scope) or "", scope)) not in (None, "inherit", "currentColor"):
            scope["color"] = str(colour)
        return scope

    def _computed(self, element: Element, key: str, written: str, scope: Scope | None) -> str | None:
        is_colour = key in COLOUR_PROPERTIES
        if "(" not in written:
            return _keyword_colour(key, written) if is_colour else in_plain_lengths(written)
        if written.startswith("url(") and "var(" not in written:
            return written
        scope = self.scope(element) if scope is None else scope
        value = _substituted(written, scope)
        if value is None:
            self._gaps.setdefault(element, Gap(Cause.STYLE, f"{key}: {written}"))
            # An icon that was copied out of a web page has lost its variables, and is still worth seeing.
            return "currentColor" if is_colour else None
        value = in_plain_lengths(value)
        if value and is_colour and not value.startswith("url("):
            value = _colour_in(value, scope)
        if value is None:
            self._gaps.setdefault(element, Gap(Cause.STYLE, f"{key}: {written}"))
        return value

    def _blocks(self, element: Element) -> list[_Block]:
        usual, important = self.sheets.declarations.get(element, ("", ""))
        return [self._parse(declarations) for declarations in (usual, element.get("style"), important) if declarations]

    def _parse(self, declarations: str) -> _Block:
        # Inkscape writes up to eighty properties on each shape, and a CSS tokenizer would triple the time to read it.
        if (block := self._parsed.get(declarations)) is None:
            style, scope, geometry = block = self._parsed[declarations] = _Block({}, {}, {})
            for declaration in _IMPORTANT.sub("", _COMMENT.sub("", declarations)).split(";"):
                key, _, value = declaration.partition(":")
                key, value = key.strip(), value.strip()
                key = key if key.startswith("--") else key.lower()
                if key.startswith("--") or key in ("color", "color-scheme"):
                    scope[key] = value
                if key == "font" and "var(" not in value:
                    style |= font_longhands(value)
                elif key in _GEOMETRY:
                    geometry[key] = value
                elif key in PROPERTIES and value and not _is_passed_over(key, value, style):
                    style[key] = value
        return block


def _is_passed_over(key: str, value: str, earlier: Style) -> bool:
    """Whether to skip a value: a word that is no colour, as a browser does, or Figma's slow repeat in Display P3."""
    if key not in COLOUR_PROPERTIES:
        return False
    return (
        (key in earlier and value.startswith("color(display-p3")) if "(" in value else not _keyword_colour(key, value)
    )


def _keyword_colour(key: str, value: str) -> str | None:
    return _INITIAL_COLOURS.get(key, "black") if value == "initial" else plain_colour(value)


def _colour_in(value: str, scope: Scope) -> str | None:
    schemes = scope.get("color-scheme", "")
    return plain_colour(value, scope.get("color", "black"), "dark" in schemes and "light" not in schemes)


def _substituted(value: str, scope: Scope) -> str | None:
    """The value with each `var()` replaced. None when one has no value and no fallback, or they go in a circle."""
    for _ in range(_MOST_SUBSTITUTIONS):
        if not (use := _VARIABLE.search(value)):
            return value
        end, depth = use.end(), int(use[0].endswith(","))
        while depth and (bracket := _BRACKET.search(value, end)):
            end, depth = bracket.end(), depth + (1 if bracket[0] == "(" else -1)
        own = scope.get(use[1], "")
        replacement = own if own not in ("", "initial") else value[use.end() : end - 1].strip()
        if not replacement or len(value) > _LONGEST_VALUE:
            return None
        value = value[: use.start()] + replacement + value[end:]
    return None
