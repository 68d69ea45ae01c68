"""The pieces of a printed report. Each is as wide as the page's text, and is never split between pages."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from companion_server.core.geometry import Box
from companion_server.core.png import png_of
from companion_server.edits.card import FAINT_INK, INK, RULE, Card
from companion_server.edits.icon_set import png_as_svg
from companion_server.edits.lettering import shortened, width_of
from companion_server.edits.markers import badge, badge_width
from companion_server.protocol.edits import Artwork, Line, Rectangle, Shape, Text
from companion_server.protocol.replies import CheckedDesign
from companion_server.readers.icon import read_icon
from companion_server.reports.contents import Report
from companion_server.results.ratings import LEVELS, Level, Rating, Reference
from companion_server.results.review import Severity

PAGE = Box(0, 0, 595, 842)
"""A4, in points."""
MARGIN_PT = 48.0
BODY_PT = 9.0
WIDTH_PT = PAGE.width - 2 * MARGIN_PT

_TINT = "#f4f5f7"
_TILE_PT = 26
_GAP_PT = 9
_MAX_MOCKUP_HEIGHT_PT = 400
_MAX_TEXT_CHARACTERS = 1000
_LEVEL_WIDTH_PT = 76
_LEVEL_COLOURS = ("#c0281a", "#c0281a", INK, "#0b7a45", "#0b7a45")


class ScaledShapes(NamedTuple):
    """Shapes in units of their own, and where their origin lies in the block."""

    shapes: list[Shape]
    left: float
    top: float
    scale: float


class Block(Card):
    def __init__(self, *, leads: bool = False) -> None:
        super().__init__(BODY_PT, WIDTH_PT / BODY_PT)
        self.leads = leads
        """Whether the block must be on the same page as the next."""
        self.picture: ScaledShapes | None = None
        self.table_head: Block | None = None
        """A heading to show again above the block, should the block start a page."""

    def label(self, box: Box, text: str, *, scale: float = 1, fill: str = INK, bold: bool = False) -> None:
        size = scale * self.size
        self.shapes.append(Text(box=box, text=shortened(text, size, box.width), size=size, fill=fill, bold=bold))

    def tile(self, left: float, top: float, png: bytes | None) -> None:
        box = Box(left, top, _TILE_PT, _TILE_PT)
        if png:
            self.shapes += [Artwork(box=box, svg=png_as_svg(png)), Rectangle(box=box, stroke=RULE, stroke_width=0.5)]

    def rule_off(self, least_height: float = 0) -> None:
        self.height = max(self.height, least_height) + 4
        self.shapes.append(Line(start=(0, self.height), end=(self.width, self.height), stroke=RULE, stroke_width=0.4))
        self.height += 4


def cover(report: Report) -> Block:
    block = Block()
    block.paragraph(report.title, scale=2.3, bold=True)
    block.paragraph(report.subtitle, fill=FAINT_INK)
    block.skip(1.6)
    widths = [
        max(width_of(one.label, block.size), width_of(f"{one.value:,}", 2 * block.size)) + _GAP_PT
        for one in report.figures
    ]
    spare = (block.width + _GAP_PT - sum(widths)) / len(widths) - _GAP_PT
    left = 0.0
    for figure, least in zip(report.figures, widths, strict=True):
        width = least + spare
        surface = Box(left, block.height, width, 52)
        left = surface.right + _GAP_PT
        block.shapes.append(Rectangle(box=surface, radius=6, fill=_TINT))
        block.label(Box(surface.x + 10, surface.y + 8, width - 12, 22), f"{figure.value:,}", scale=2, bold=True)
        block.label(Box(surface.x + 10, surface.y + 31, width - 12, 13), figure.label, fill=FAINT_INK)
    block.height += 52 + _GAP_PT
    return block


def heading(text: str, *, major: bool = False, columns: Sequence[str] = ()) -> Block:
    """A heading, with `columns` as the titles of the levels at the right."""
    block = Block(leads=True)
    block.skip(1.6)
    line = Box(0, block.height, block.width - len(columns) * _LEVEL_WIDTH_PT, 18)
    block.label(line, text, scale=1.6 if major else 1.25, bold=True)
    for index, column in enumerate(columns):
        block.label(Box(line.right + index * _LEVEL_WIDTH_PT, line.y + 2, _LEVEL_WIDTH_PT, 16), column, fill=FAINT_INK)
    block.rule_off(line.bottom - 2)
    return block


def remark(text: str) -> Block:
    block = Block()
    block.paragraph(text, fill=FAINT_INK)
    block.skip(0.5)
    return block


def mockup(design: CheckedDesign) -> Block:
    block = Block()
    if design.preview and design.overlay:
        area, padding = design.preview.box, 12
        scale = min((block.width - 2 * padding) / area.width, _MAX_MOCKUP_HEIGHT_PT / area.height, 1)
        block.height = area.height * scale + 2 * padding
        # The artwork is a square, with the picture fitted into its middle.
        square = Box(*area.centre, 0, 0).grown(area.long_side / 2)
        shapes: list[Shape] = [
            Artwork(box=square, svg=png_as_svg(design.preview.png)),
            Rectangle(box=area, stroke=RULE, stroke_width=0.5 / scale),
            *design.overlay.shapes,
        ]
        block.picture = ScaledShapes(shapes, block.width / 2 - area.centre[0] * scale, padding - area.y * scale, scale)
    return block


def entry(title: str, text: str, pngs: Sequence[bytes | None], numbered: tuple[int, Severity] | None = None) -> Block:
    """A finding or a tooltip: its pictures, a bold line and a paragraph."""
    block = Block()
    left = 0.0
    if numbered:
        block.shapes += badge(*numbered, Box(0, 6.5, badge_width(numbered[0], 13), 13))
        left = badge_width(max(numbered[0], 10), 13) + _GAP_PT / 2
    for png in pngs:
        block.tile(left, 0, png)
        left += _TILE_PT + 4
    indent_em = (left + _GAP_PT - 4) / block.size if left else 0
    block.skip(0 if text else 0.7)
    block.paragraph(title[:_MAX_TEXT_CHARACTERS], bold=True, indent_em=indent_em)
    block.paragraph(text[:_MAX_TEXT_CHARACTERS], fill=FAINT_INK, indent_em=indent_em)
    block.rule_off(_TILE_PT)
    return block


def rated_icon(name: str, png: bytes | None, rating: Rating) -> Block:
    block = Block()
    block.tile(0, 0, png)
    left, right = _TILE_PT + _GAP_PT, block.width - 2 * _LEVEL_WIDTH_PT
    purpose = f"For “{rating.function}”" if rating.function else "No function given"
    readings = " or ".join(reading.name for reading in rating.reads_as[:2]) or "nothing in particular"
    line = Box(left, 0, right - left - _GAP_PT, _TILE_PT / 2)
    block.label(line, name, bold=True)
    block.label(line.moved(0, line.height), f"{purpose}. Reads as {readings}.", fill=FAINT_INK)
    _level(block, right, rating.semantics_level)
    _level(block, right + _LEVEL_WIDTH_PT, rating.familiarity_level)
    block.rule_off(_TILE_PT)
    return block


def _level(block: Block, left: float, level: Level | None) -> None:
    steps = LEVELS.index(level) + 1 if level else 0
    colour = _LEVEL_COLOURS[steps - 1] if level else FAINT_INK
    block.label(Box(left, 2, _LEVEL_WIDTH_PT, 13), level or "Not judged", fill=colour)
    block.shapes += [
        Rectangle(box=Box(left + 10 * step, 18, 8.5, 2.5), radius=1.25, fill=colour if step < steps else RULE)
        for step in range(len(LEVELS))
    ]


def reference_row(function: str, references: Sequence[Reference]) -> Block:
    block = Block()
    block.paragraph(f"For “{function}”"[:_MAX_TEXT_CHARACTERS], bold=True)
    top, pitch = block.height + 3, block.width / 10
    for column, reference in enumerate(references):
        left = column * pitch
        # A team's own SVG may use what CairoSVG cannot draw, so all go through our renderer.
        block.tile(left, top, png_of(Image.fromarray(read_icon(reference.svg.encode(), reference.name))))
        line = Box(left, top + _TILE_PT + 2, pitch - 2, 8)
        block.label(line, reference.name, scale=0.68)
        block.label(line.moved(0, line.height), reference.set, scale=0.68, fill=FAINT_INK)
    block.rule_off(top + _TILE_PT + 19)
    return block
