"""The words of a `<text>` and an estimate of their box, which needs no installed font."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element as Element
from PIL import ImageFont

from companion_server.core.geometry import Box
from companion_server.core.remembering import remembered
from companion_server.readers.svg import shapes
from companion_server.readers.svg.document import SODIPODI, Document
from companion_server.readers.svg.fonts import PRIVATE_USE, Shaped
from companion_server.readers.svg.style import Style, font_size, inherit, is_monospace
from companion_server.readers.svg.units import IDENTITY, length, numbers

LINE_ROLE = f"{SODIPODI}role"

_ASCENT_EM = 0.76
_DESCENT_EM = 0.21
_METRICS_PX = 200
_LONGEST_TEXT = 4000
"""The most characters drawn in one go, as resvg's time grows with the square of a text's length."""
_LONGEST_STRETCH = 500
_ANCHORS = {"middle": 0.5, "end": 1.0}
_BASELINES_EM = {"middle": 0.27, "central": 0.35, "hanging": 0.72, "text-before-edge": 0.92}
_DESCENDERS = re.compile(r"[gjpqyQ,;()\[\]@_|]|[^\0-\u036f]")
_SHIFTS = ("dx", "dy", "rotate", "baseline-shift", "alignment-baseline")
_SHIFTED_IN_STYLE = re.compile(r"(?:baseline-shift|alignment-baseline)\s*:\s*(?!\s|baseline|auto)")
_LIGATURE = re.compile(r".|f+[bfhijklt]|Th|[cst]t|\W+")
_BOLD = re.compile(r"bold|[6-9]00")

_Run = tuple[Element | None, str, Style]


class LaidOutText(NamedTuple):
    words: str
    box: Box | None
    style: Style
    """The style of the first words."""
    extent: Box | None
    """All that the text may cover in the design's real font."""
    parts: list[tuple[Element, Box]] | None = None
    """What to draw instead, each part with its extent, where the renderer cannot be given the text as it is."""
    is_icon: bool = False
    """Whether the text is a single picture from an embedded font. Its box is then that of its ink."""
    missing_fonts: tuple[str, ...] = ()
    """The icon fonts that the text needs and lacks."""


@dataclass
class _Chunk:
    """Words that are anchored together."""

    x: float
    y: float
    anchor: float = 0.0
    width: float = 0.0
    ascent: float = 0.0
    descent: float = 0.0

    @property
    def box(self) -> Box:
        return Box(self.x - self.anchor * self.width, self.y - self.ascent, self.width, self.ascent + self.descent)


class _Stretch(NamedTuple):
    """Words in one font and style."""

    chunk: _Chunk
    offset: float
    words: str
    style: Style
    shaped: Shaped | None

    @property
    def start(self) -> tuple[float, float]:
        return self.chunk.box.x + self.offset, self.chunk.y


def lay_out(document: Document, element: Element, style: Style, viewport: Box) -> LaidOutText:
    chunks, words, first_style = [_Chunk(0.0, 0.0)], [], None
    stretches = []
    runs = list(_runs(document, element, style))
    for starting, run, run_style in runs:
        chunk, size = chunks[-1], font_size(run_style)
        if starting is not None:
            x = length(starting.get("x"), viewport.width, size, default=chunk.box.right)
            y = length(starting.get("y"), viewport.height, size, default=chunk.y)
            x, y = x + length(starting.get("dx"), 0, size), y + length(starting.get("dy"), 0, size)
            if abs(y - chunk.y) > size / 2 or x > chunk.box.right + size / 2:
                words.append("\n" if starting.get(LINE_ROLE) == "line" else " ")
            if (x, y) != (chunk.box.right, chunk.y):
                chunks.append(chunk := _Chunk(x, y))
        run = re.sub(r"\s+", " ", run)
        words.append(run)
        if run.strip():
            first_style = first_style or run_style
            shift = _BASELINES_EM.get(run_style.get("dominant-baseline", ""), 0.0)
            descent = _DESCENT_EM if _DESCENDERS.search(run) else 0.0
            chunk.anchor = _ANCHORS.get(run_style.get("text-anchor", ""), 0.0)
            for part, shaped in _cut(document, run if chunk.width else run.lstrip(), run_style):
                shaped = shaped if _is_set_plainly(element, starting) else None
                stretches.append(_Stretch(chunk, chunk.width, part, run_style, shaped))
                chunk.width += shaped.width if shaped else _run_width(part, run_style, starting)
            chunk.ascent = max(chunk.ascent, (_ASCENT_EM - shift) * size)
            chunk.descent = max(chunk.descent, (descent + shift) * size)
    boxes = [chunk.box for chunk in chunks if chunk.width > 0]
    box = _along_path(document, element, style, viewport) or (Box.around(boxes) if boxes else None)
    lines = (" ".join(line.split()) for line in "".join(words).split("\n"))
    text = LaidOutText("\n".join(filter(None, lines)), box, first_style or style, box and _extent(box, runs))
    return _in_its_fonts(document, text, [stretch for stretch in stretches if stretch.words.strip()], viewport)


def _cut(document: Document, run: str, style: Style) -> Iterator[tuple[str, Shaped | None]]:
    for start in range(0, len(run), _LONGEST_STRETCH):
        yield from document.fonts.stretches(run[start : start + _LONGEST_STRETCH], style)


def _is_set_plainly(text: Element, starting: Element | None) -> bool:
    """Whether the text is neither on a path nor turned letter by letter, which only the renderer can draw."""
    return text.find("textPath") is None and (starting is None or "rotate" not in starting.attrib)


def _in_its_fonts(document: Document, text: LaidOutText, stretches: list[_Stretch], viewport: Box) -> LaidOutText:
    missing = [None if one.shaped else document.fonts.missing_icon_font(one.words, one.style) for one in stretches]
    text = text._replace(missing_fonts=tuple(filter(None, missing)))
    if missing and all(missing):
        return text._replace(parts=[])  # In a stand-in font, an icon would be another picture, or its name spelt out.
    if len(text.words) <= _LONGEST_TEXT and not any(stretch.shaped for stretch in stretches):
        return text
    parts = [part for stretch in stretches if (part := _part_for(stretch, viewport))]
    if len(parts) == len(stretches) == 1 and _is_one_picture(text.words, stretches[0].shaped):
        return text._replace(parts=parts, box=parts[0][1], is_icon=True)
    return text._replace(parts=parts)


def _part_for(stretch: _Stretch, viewport: Box) -> tuple[Element, Box] | None:
    """A group, which is to take the text's own style, around the stretch."""
    group, (x, y), size = etree.Element("g"), stretch.start, font_size(stretch.style)
    if stretch.shaped:
        path = etree.SubElement(group, "path", stretch.style | {"fill-rule": "nonzero"}, d=stretch.shaped.path(x, y))
        ink = shapes.outline_box(path, IDENTITY, viewport)
        return ink and (group, ink)
    place = {"x": repr(x), "y": repr(y), "text-anchor": "start"}
    etree.SubElement(group, "text", stretch.style | place).text = stretch.words
    return group, Box(x, y, 1.25 * text_width(stretch.words, stretch.style), 0).grown(1.5 * size)


def _is_one_picture(words: str, shaped: Shaped | None) -> bool:
    """Whether the words are a private-use character, or are joined into one glyph, as no font for reading does."""
    glyphs = len(shaped.glyphs) - len(shaped.words) + len(words) if shaped else 0
    return glyphs == 1 and (bool(PRIVATE_USE.match(words)) or (words.isascii() and not _LIGATURE.fullmatch(words)))


def _extent(box: Box, runs: list[_Run]) -> Box:
    """A font changes how long lines are, but hardly where they start or how high they lie.

    Kept tight there, a label stays out of the close-up of the icon beside it, where it would be most of the work.
    """
    size = max(font_size(style) for *_, style in runs)
    loose = box.grown(size / 2 + box.long_side / 4)
    if not all(_is_on_its_line(starting, style) for starting, _, style in runs):
        return loose
    is_anchored_left = not any(style.get("text-anchor") in _ANCHORS for *_, style in runs)
    left = box.x - size / 4 if is_anchored_left else loose.x
    return Box.from_edges(left, box.y - size / 2, loose.right, box.bottom + size / 2)


def _is_on_its_line(starting: Element | None, style: Style) -> bool:
    if style.get("writing-mode", "").startswith(("tb", "vertical")) or style.get("dominant-baseline", "auto") != "auto":
        return False
    return starting is None or (
        starting.tag != "textPath"
        and not any(key in starting.attrib for key in _SHIFTS)
        and not _SHIFTED_IN_STYLE.search(starting.get("style", ""))
        and all(len(starting.get(key, "").replace(",", " ").split()) <= 1 for key in "xy")
    )


def text_width(words: str, style: Style) -> float:
    size = font_size(style)
    if is_monospace(style.get("font-family", "")):
        ems = 0.6 * len(words)
    else:
        ems = sum(map(_advance_em, words)) * (1.07 if _BOLD.match(style.get("font-weight", "")) else 1.0)
    return ems * size + len(words) * length(style.get("letter-spacing"), size, size)


def _run_width(run: str, style: Style, starting: Element | None) -> float:
    """Text imported from PDF places each of its letters."""
    places = numbers(starting.get("x")) if starting is not None else []
    if 1 < len(places) <= len(run):
        return places[-1] - places[0] + text_width(run[len(places) - 1 :], style)
    return text_width(run, style)


def _runs(document: Document, element: Element, style: Style) -> Iterator[_Run]:
    """Each stretch of characters, with the element that starts there, if one does."""
    yield element, element.text or "", style
    for child in element:
        declared = document.cascade.declared(child)
        if child.tag in ("tspan", "textPath", "a") and declared.get("display") != "none":
            yield from _runs(document, child, inherit(style, declared))
        yield None, child.tail or "", style


def _along_path(document: Document, element: Element, style: Style, viewport: Box) -> Box | None:
    rider = element.find("textPath")
    path = None if rider is None else document.linked(rider)
    box = None if path is None else shapes.outline_box(path, IDENTITY, viewport)
    return box and box.grown(_ASCENT_EM * font_size(style))


@remembered(4096)
def _advance_em(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF":
        return 1.0
    if unicodedata.combining(character):
        return 0.0
    base = unicodedata.normalize("NFD", character)[0]
    return _typical_font().getlength(base) / _METRICS_PX if base.isascii() else 0.58


@cache
def _typical_font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own sans serif, whose widths are close to those of most interface fonts."""
    return ImageFont.load_default(_METRICS_PX)
