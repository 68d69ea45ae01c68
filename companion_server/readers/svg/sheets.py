"""A document's style sheets, as a browser applies them on a screen in light mode."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from lxml.etree import _Element as Element

from companion_server.core import limits
from companion_server.core.errors import InputError
from companion_server.readers.svg.units import length, view_box

_FEATURE = re.compile(r"\(\s*([\w-]+)\s*(?:(:|[<>]=?)\s*([^()]*?))?\s*\)")
_SCREEN = {
    "prefers-color-scheme": "light",
    "prefers-reduced-motion": "no-preference",
    "prefers-contrast": "no-preference",
    "forced-colors": "none",
    "hover": "hover",
    "pointer": "fine",
}


class FontFace(NamedTuple):
    descriptors: dict[str, str]
    links: list[str]


class Sheets:
    def __init__(self, root: Element) -> None:
        self.declarations: dict[Element, tuple[str, str]] = {}
        """Each element's usual and important declarations."""
        self.font_faces: list[FontFace] = []
        self.imports: list[str] = []
        self.animated: list[str] = []
        """The properties that keyframes change."""
        view = view_box(root.get("viewBox"))
        self._sides = {side: length(root.get(side)) or getattr(view, side, 0.0) for side in ("width", "height")}
        sheets = (sheet for sheet in root.iter("{*}style") if self._applies(sheet.get("media", "")))
        if texts := [text for sheet in sheets if (text := "".join(sheet.itertext()).strip())]:
            try:
                self._match(root, texts)
            except RecursionError:
                raise limits.too_deep("A style sheet") from None
            except ValueError:  # Python reads no number of thousands of digits.
                raise InputError("A style sheet in the design is damaged; export it again.") from None

    def _match(self, root: Element, texts: list[str]) -> None:
        import cssselect2
        import tinycss2

        matcher = cssselect2.Matcher()
        rules = (rule for text in texts for rule in tinycss2.parse_stylesheet(text))
        for selectors, parts, is_layered in self._style_rules(rules, "", False, 0):
            usual = ";".join(part.serialize() for part in parts)
            important = ";".join(part.serialize() for part in parts if part.important)
            with suppress(cssselect2.SelectorError):
                for selector in cssselect2.compile_selector_list(selectors):
                    matcher.add_selector(selector, (not is_layered, usual, important))
        for wrapped in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
            if matched := [payload for *_, pseudo, payload in matcher.match(wrapped) if not pseudo]:
                _, usuals, importants = zip(*sorted(matched, key=lambda payload: payload[0]), strict=True)
                self.declarations[wrapped.etree_element] = ";".join(usuals), ";".join(importants)

    def _style_rules(
        self, rules: Iterable[Any], outer: str, is_layered: bool, depth: int
    ) -> Iterator[tuple[str, list[Any], bool]]:
        """The selectors and declarations of each rule in force, however it is nested."""
        import tinycss2

        limits.check_nesting(depth, "A style sheet")
        for rule in rules:
            if rule.type not in ("qualified-rule", "at-rule"):
                continue
            keyword, prelude = getattr(rule, "lower_at_keyword", ""), tinycss2.serialize(rule.prelude).strip()
            contents = tinycss2.parse_blocks_contents(rule.content or [])
            parts = [part for part in contents if part.type == "declaration"]
            if keyword == "import":
                self.imports += _links(rule.prelude, ("url", "string"))
            elif keyword.endswith("keyframes"):
                self.animated += re.findall(r"(?<![\w-])([\w-]+)\s*:", tinycss2.serialize(rule.content or []))
            elif keyword == "font-face":
                links = [link for part in parts if part.lower_name == "src" for link in _links(part.value, ("url",))]
                values = {part.lower_name: part.value for part in parts if part.lower_name != "src"}
                descriptors = {key: tinycss2.serialize(value).strip() for key, value in values.items()}
                self.font_faces.append(FontFace(descriptors, links))
            elif self._is_in_force(keyword, prelude):
                selectors = outer if keyword else _nested(prelude, outer)
                if selectors and parts:
                    yield selectors, parts, is_layered
                yield from self._style_rules(contents, selectors, is_layered or keyword == "layer", depth + 1)

    def _is_in_force(self, keyword: str, condition: str) -> bool:
        if keyword == "media":
            return self._applies(condition)
        return keyword in ("", "layer") or (keyword == "supports" and not condition.startswith("not"))

    def _applies(self, media: str) -> bool:
        def holds(query: str) -> bool:
            words = set(_FEATURE.sub(" ", query).split())
            features = [self._has(*feature) for feature in _FEATURE.findall(query)]
            is_screen = words <= {"not", "only", "and", "or", "all", "screen"}
            return (is_screen and (any if "or" in words else all)(features)) != ("not" in words)

        return any(map(holds, media.lower().split(",")))

    def _has(self, feature: str, relation: str, value: str) -> bool:
        bound, _, side = feature.rpartition("-")
        if side not in self._sides:
            return _SCREEN.get(feature) == value
        is_lower_bound = bound == "min" or relation.startswith(">")
        return self._sides[side] >= length(value) if is_lower_bound else self._sides[side] <= length(value)


def _nested(selectors: str, outer: str) -> str:
    if not outer:
        return selectors
    parts = (part if "&" in part else f"& {part}" for part in selectors.split(","))
    nested = ",".join(parts).replace("&", f":is({outer})")
    limits.check_bytes(len(nested) * 1000, "A style sheet with its nested rules")
    return nested


def _links(tokens: Iterable[Any], kinds: tuple[str, ...]) -> Iterator[str]:
    for token in tokens:
        if token.type in kinds:
            yield token.value
        elif token.type == "function" and token.lower_name == "url":
            yield from _links(token.arguments, ("string",))
