"""Sets a report's blocks on A4 pages, and draws them with CairoSVG."""

from collections.abc import Iterable, Iterator
from io import BytesIO

import cairocffi
from cairosvg.parser import Tree
from cairosvg.surface import PDFSurface

from companion_server.core.geometry import Box
from companion_server.edits.card import FAINT_INK
from companion_server.edits.lettering import shortened
from companion_server.protocol.edits import Text
from companion_server.reports.blocks import BODY_PT, MARGIN_PT, PAGE, Block
from companion_server.reports.chapters import blocks_of
from companion_server.reports.contents import Report
from companion_server.reports.svg_page import SvgPage

_POINTS_AN_INCH = 72
_CREATOR = "Glyphwise"


def pdf_of(report: Report) -> bytes:
    pages = list(paginated(blocks_of(report)))
    output = BytesIO()
    document = cairocffi.PDFSurface(output, PAGE.width, PAGE.height)
    document.restrict_to_version(cairocffi.PDF_VERSION_1_4)  # Later ones compress what `is_report_pdf` looks for.
    document.set_metadata(cairocffi.PDF_METADATA_CREATOR, _CREATOR)
    document.set_metadata(cairocffi.PDF_METADATA_TITLE, report.title)
    for number, blocks in enumerate(pages, 1):
        _Page(Tree(bytestring=_drawn(blocks, f"{number} of {len(pages)} · {report.title}")), document, _POINTS_AN_INCH)
        document.show_page()
    document.finish()
    return output.getvalue()


def is_report_pdf(content: bytes) -> bool:
    """Whether the PDF is as we wrote it. A viewer that saves comments adds a trailer, its name or annotations."""
    is_ours = f"/Creator ({_CREATOR})".encode() in content and b"/Producer (cairo " in content
    return is_ours and content.count(b"startxref") == 1 and b"/Annots" not in content


def paginated(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    """The blocks of each page. No block is split, and a heading stays with what follows it."""
    page: list[Block] = []
    room = PAGE.height - 2 * MARGIN_PT
    for block in blocks:
        if page and sum(placed.height for placed in page) + block.height > room:
            kept = len(page)
            while kept > 1 and page[kept - 1].leads:
                kept -= 1
            yield page[:kept]
            page = page[kept:] or ([block.table_head] if block.table_head else [])
        page.append(block)
    yield page


def _drawn(blocks: list[Block], footer: str) -> bytes:
    page, top = SvgPage(PAGE), MARGIN_PT
    for block in blocks:
        if block.picture:
            picture = block.picture
            page.draw(picture.shapes, MARGIN_PT + picture.left, top + picture.top, picture.scale)
        page.draw(block.shapes, MARGIN_PT, top)
        top += block.height
    size, line = 0.85 * BODY_PT, Box(0, 0, PAGE.width - 2 * MARGIN_PT, MARGIN_PT)
    text = Text(box=line, text=shortened(footer, size, line.width), size=size, fill=FAINT_INK)
    page.draw([text], MARGIN_PT, PAGE.height - MARGIN_PT)
    return page.svg()


class _Page(PDFSurface):
    """CairoSVG makes a document of each drawing. This draws on the open page of the one given as its output."""

    def _create_surface(self, width: float, height: float) -> tuple[cairocffi.PDFSurface, float, float]:
        return self.output, width, height
