"""Reads and replaces the words of text elements, and keeps their look."""

from __future__ import annotations

from copy import deepcopy

from lxml import etree

from .document import SODIPODI, SVG, Element, remove, text_of

_NOT_WORDS = {f"{SVG}title", f"{SVG}desc", f"{SVG}flowRegion"}
_PER_LETTER = ("x", "y", "dx", "dy", "rotate")


def lines_of(element: Element) -> list[str]:
    """Of a text, or of the texts in a group."""
    lines = []
    for text in element.iter(f"{SVG}text", f"{SVG}flowRoot"):
        lines.append(text.text or "")
        for span in text:
            starts_line = span.tag == f"{SVG}flowPara" or span.get("x") or span.get(f"{SODIPODI}role")
            if starts_line:
                lines.append("")
            lines[-1] += ("" if span.tag in _NOT_WORDS else "".join(span.itertext())) + (span.tail or "")
    return [" ".join(line.split()) for line in lines if line.strip()]


def wraps_by_itself(text: Element) -> bool:
    style = text.get("style", "")
    return text.tag == f"{SVG}flowRoot" or "shape-inside:url" in style or "inline-size:" in style


def set_text(text: Element, words: str) -> None:
    """All of the new text gets the style of the old one's first letter."""
    first, *rest = [words.replace("\n", " ")] if wraps_by_itself(text) else words.split("\n")
    spans = [span for span in text if span.tag not in _NOT_WORDS]
    line = None if (text.text or "").strip() else next((span for span in spans if text_of(span)), None)
    if line is None:
        line = etree.SubElement(text, f"{SVG}flowPara" if text.tag == f"{SVG}flowRoot" else f"{SVG}tspan")
    for span in spans:
        if span is not line:
            remove(span)
    for part in text:
        part.tail = None
    text.text = None
    _drop_kerning(text)
    _fill(line, first)

    for words_of_line in rest:
        line = deepcopy(line)
        for part in line.iter():
            part.attrib.pop("id", None)
        _fill(line, words_of_line)
        # Inkscape itself spaces the spans that it marks as lines.
        if not line.get(f"{SODIPODI}role"):
            line.attrib.pop("y", None)
            line.attrib.update({"x": line.get("x", text.get("x", "0")), "dy": "1.25em"})
        text.append(line)


def _fill(span: Element, words: str) -> None:
    """Puts the words where the span's first letter is, which may be in a span within it."""
    inner = None if (span.text or "").strip() else next((child for child in span if text_of(child)), None)
    span[:] = [] if inner is None else [inner]
    _drop_kerning(span)
    if inner is None:
        span.text = words
    else:
        span.text = inner.tail = None
        _fill(inner, words)


def _drop_kerning(span: Element) -> None:
    """Positions that were set for the old letters, one by one."""
    span.attrib.pop("textLength", None)
    for name in _PER_LETTER:
        values = span.get(name, "").replace(",", " ").split()
        if len(values) > 1:
            span.set(name, values[0])
