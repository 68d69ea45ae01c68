"""Inkscape's old flowed text, which no renderer but its own draws, rewritten as ordinary lines of text."""

from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element as Element

from companion_server.core.geometry import Box
from companion_server.readers.svg import shapes
from companion_server.readers.svg.document import Document
from companion_server.readers.svg.style import Style, font_size, inherit
from companion_server.readers.svg.text import LINE_ROLE, text_width
from companion_server.readers.svg.units import length, transform

_ALIGNMENTS = {"center": ("middle", 0.5), "end": ("end", 1.0), "right": ("end", 1.0)}
_BASELINE_BELOW_MIDDLE_EM = 0.3


def rewrite_as_text(document: Document, flow: Element, style: Style, viewport: Box) -> None:
    frame = _frame(document, flow, viewport)
    paragraphs = [(part, "".join(part.itertext())) for part in flow.iter("flowPara")]
    flow.tag, flow.text = "text", None
    del flow[:]
    if not frame:
        return
    top = frame.y
    for paragraph, words in paragraphs:
        declared = document.cascade.declared(paragraph)
        own = inherit(style, declared)
        size = font_size(own)
        leading = _leading(own)
        anchor, share = _ALIGNMENTS.get(own.get("text-align", ""), ("start", 0.0))
        for number, line in enumerate(_wrapped(words, own, frame.width)):
            if top > frame.y and top + size / 2 > frame.bottom:
                return  # Inkscape hides what overflows the frame.
            span = etree.SubElement(flow, "tspan", declared | {"text-anchor": anchor})
            span.set("x", repr(frame.x + share * frame.width))
            span.set("y", repr(top + leading / 2 + _BASELINE_BELOW_MIDDLE_EM * size))
            span.text = line
            if number == 0:
                span.set(LINE_ROLE, "line")
            top += leading


def _frame(document: Document, flow: Element, viewport: Box) -> Box | None:
    shape = flow.find("flowRegion/*")
    if shape is not None and shape.tag == "use":
        shape = document.linked(shape)
    return None if shape is None else shapes.outline_box(shape, transform(shape.get("transform")), viewport)


def _leading(style: Style) -> float:
    size, height = font_size(style), style.get("line-height", "normal")
    is_factor = height[-1:].isdigit()
    return length(height, size, size, default=1.25 * size) * (size if is_factor else 1.0) or 1.25 * size


def _wrapped(words: str, style: Style, width: float) -> Iterator[str]:
    line: list[str] = []
    used, space = 0.0, text_width(" ", style)
    for word in words.split():
        needed = text_width(word, style)
        if line and used + needed > width:
            yield " ".join(line)
            line, used = [], 0.0
        line.append(word)
        used += needed + space
    yield " ".join(line)
