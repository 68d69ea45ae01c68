"""The CSS cascade, worked out once so that boxes and pixels agree on it."""

import re
from collections.abc import Iterator
from contextlib import suppress

from lxml.etree import _Element as Element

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
    transform-origin""".split()  # noqa: SIM905
)
INITIAL: Style = {"font-size": "16"}

_FONT = re.compile(
    r"(?P<looks>(?:[\w-]+\s+){0,4}?)(?P<size>[\d.]+(?:[a-z]+|%))(?:\s*/\s*(?P<leading>\S+))?\s+(?P<family>.+)"
)
_COMMENT = re.compile(r"/\*.*?(?:\*/|$)", re.DOTALL)
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
_NAMED_SIZES = {"xx-small": 9, "x-small": 10, "small": 13, "medium": 16, "large": 18, "x-large": 24, "xx-large": 32}


class Cascade:
    def __init__(self, root: Element) -> None:
        self._parsed: dict[str, Style] = {}
        self._variables: Style = {}
        self._from_sheets = dict(self._match_sheets(root))
        self._parse(root.get("style", ""))

    def declared(self, element: Element) -> Style:
        """What the element's attributes, the style sheets and its `style` say, each over the one before."""
        style = {key: value.strip() for key, value in element.items() if key in PROPERTIES and value.strip()}
        usual, important = self._from_sheets.get(element, ("", ""))
        for declarations in (usual, element.get("style"), important):
            if declarations:
                style |= self._parse(declarations)
        if "var(" in "".join(style.values()):
            style = {key: _VARIABLE.sub(self._variable, value) for key, value in style.items()}
        return style

    def _variable(self, match: re.Match[str]) -> str:
        return self._variables.get(match[1]) or (match[2] or "currentColor").strip()

    def _parse(self, declarations: str) -> Style:
        # Inkscape writes up to eighty properties on each shape, and a CSS tokenizer would triple the time to read it.
        if (style := self._parsed.get(declarations)) is None:
            style = self._parsed[declarations] = {}
            for declaration in _COMMENT.sub("", declarations).replace("!important", "").split(";"):
                key, _, value = declaration.partition(":")
                key, value = key.strip(), value.strip()
                # Figma repeats each colour in Display P3, which resvg cannot read.
                if key in PROPERTIES and value and not value.startswith("color("):
                    style[key] = value
                elif key == "font":
                    style |= _font(value)
                elif key.startswith("--"):
                    self._variables.setdefault(key, value)
        return style

    def _match_sheets(self, root: Element) -> Iterator[tuple[Element, tuple[str, str]]]:
        """Each element's usual and important declarations. At-rules, `@import` among them, are passed over."""
        sheets = "\n".join("".join(sheet.itertext()) for sheet in root.iter("style"))
        if not sheets.strip():
            return
        import cssselect2
        import tinycss2

        matcher = cssselect2.Matcher()
        for rule in tinycss2.parse_stylesheet(sheets):
            if rule.type == "qualified-rule":
                parts = [part for part in tinycss2.parse_blocks_contents(rule.content) if part.type == "declaration"]
                usual = ";".join(part.serialize() for part in parts)
                important = ";".join(part.serialize() for part in parts if part.important)
                self._parse(usual)
                with suppress(cssselect2.SelectorError):
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        matcher.add_selector(selector, (usual, important))
        for wrapped in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
            if rules := [payload for *_, pseudo, payload in matcher.match(wrapped) if not pseudo]:
                usuals, importants = zip(*rules, strict=True)
                yield wrapped.etree_element, (";".join(usuals), ";".join(importants))


def _font(shorthand: str) -> Style:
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


def paints(style: Style, part: str) -> bool:
    """Whether the "fill" or the "stroke" shows."""
    paint = style.get(part, "black" if part == "fill" else "none")
    return paint not in ("none", "transparent") and fraction(style.get(f"{part}-opacity")) > 0


def is_monospace(family: str) -> bool:
    return bool(re.search(r"mono|courier|consol|menlo|\bcode\b", family, re.IGNORECASE))
