"""Reports to send to other people: one self-contained HTML page with the read-only panel, or a PDF."""

from collections.abc import Sequence
from pathlib import Path

from companion_server.core.errors import GlyphwiseError, InputError
from companion_server.core.overwriting import ensure_replaceable, write_whole
from companion_server.protocol.replies import CheckedDesign
from companion_server.reports.contents import Report, check_report, set_report
from companion_server.reports.page import is_report_page, page_of
from companion_server.results.inventory import InventoryEntry
from companion_server.results.ratings import SetReview

_PAGE_SUFFIXES = (".html", ".htm")


def check_report_html(
    designs: Sequence[CheckedDesign], title: str = "", inventory: Sequence[InventoryEntry] = ()
) -> str:
    """The report as one page. The designs must have their thumbnails and previews."""
    return page_of(check_report(designs, title, inventory))


def set_report_html(review: SetReview, title: str = "") -> str:
    """The report as one page. The review must have its pictures."""
    return page_of(set_report(review, title))


def set_report_pdf(review: SetReview, title: str = "") -> bytes:
    return _pdf_of(set_report(review, title))


def write_check_report(designs: Sequence[CheckedDesign], path: Path, inventory: Sequence[InventoryEntry] = ()) -> None:
    _write(check_report(designs, inventory=inventory), path)


def write_set_report(review: SetReview, path: Path) -> None:
    _write(set_report(review), path)


def ensure_writable(path: Path) -> None:
    """Lets a command fail before its slow work rather than after it."""
    if path.suffix.lower() not in (*_PAGE_SUFFIXES, ".pdf"):
        raise InputError(f"A report is written as .html or .pdf, and {path} is neither.")
    if path.suffix.lower() == ".pdf":
        _ensure_cairo()
        from companion_server.reports.pdf import is_report_pdf as is_report
    else:
        is_report = is_report_page
    ensure_replaceable(path, is_report, "a report")


def _write(report: Report, path: Path) -> None:
    ensure_writable(path)
    content = page_of(report).encode() if path.suffix.lower() in _PAGE_SUFFIXES else _pdf_of(report)
    write_whole(path, content)


def _pdf_of(report: Report) -> bytes:
    _ensure_cairo()
    from companion_server.reports.pdf import pdf_of

    return pdf_of(report)


def _ensure_cairo() -> None:
    try:
        import cairosvg  # noqa: F401
    except ImportError as error:
        raise GlyphwiseError("PDF reports need an extra: install glyphwise[pdf], or write an .html report.") from error
    except OSError as error:
        raise GlyphwiseError("PDF reports need the Cairo library: install it, or write an .html report.") from error
