import sys
from io import BytesIO
from itertools import combinations

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from companion_server import reports
from companion_server.core.errors import GlyphwiseError
from companion_server.edits.icon_set import map_card
from companion_server.protocol.edits import Text
from companion_server.reports.blocks import BODY_PT, MARGIN_PT, PAGE, WIDTH_PT, cover, entry, heading
from companion_server.reports.contents import set_report
from companion_server.reports.pdf import paginated
from companion_server.results.ratings import ConfusablePair, OddOne, Unread


def pages_of(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


def with_names(icon_set, names):
    icons = [replace(icon_set.icons[0], name=name) for name in names]
    return replace(icon_set, icons=icons, confusable=[], odd=[], references={})


def test_a_long_set_runs_over_numbered_pages_and_loses_no_icon(icon_set):
    names = [f"glyph{number:03}" for number in range(60)]
    pages = pages_of(reports.set_report_pdf(with_names(icon_set, names)))
    assert len(pages) >= 4
    assert all(f"{number} of {len(pages)}" in page for number, page in enumerate(pages, 1))
    assert all("Familiarity" in page for page in pages if "glyph0" in page)
    assert [word for page in pages for word in page.split() if word.startswith("glyph")] == names


def test_200_icons_on_one_spot_hide_none_of_each_other_and_the_marks_show(icon_set):
    crowd = replace(
        with_names(icon_set, map(str, range(200))),
        confusable=[ConfusablePair(icons=(7, 150), similarity=1, message="")],
        odd=[OddOne(icon=99, trait="fill", message="")],
    )
    shapes = map_card(crowd, [b""] * 200, BODY_PT, WIDTH_PT / BODY_PT).shapes
    frames = [shape for shape in shapes if shape.name == "Frame"]
    assert len(frames) == 200 and frames[0].box.width >= 16
    assert not any(one.box.shared_area(other.box) for one, other in combinations(frames, 2))
    assert frames[7].box.gap(frames[150].box) < frames[7].box.width
    assert [row for row, frame in enumerate(frames) if frame.dashed] == [99]
    assert [shape.name for shape in shapes if shape.name.startswith("Badge")] == ["Badge 1", "Badge 1", "Badge 2"]


def test_the_cover_cuts_no_figure_short(icon_set):
    report = set_report(icon_set)
    report.figures[0].value = 12_000
    texts = {shape.text for shape in cover(report).shapes if isinstance(shape, Text)}
    assert texts >= {"12,000", *(figure.label for figure in report.figures)}


def test_a_file_that_was_left_out_is_named_on_the_first_page(icon_set):
    unread = [Unread("/clients/rival/bell.svg", "/clients/rival/bell.svg does not exist.")]
    first, *_ = pages_of(reports.set_report_pdf(replace(icon_set, unread=unread)))
    assert "Left out bell.svg does not exist." in first


def test_a_check_lists_every_finding_and_tooltip(design, tmp_path):
    reports.write_check_report([design], tmp_path / "report.PDF")
    text = " ".join(pages_of((tmp_path / "report.PDF").read_bytes()))
    assert design.review.findings
    assert all(finding.message[:40] in text for finding in design.review.findings)
    assert all(control.infotip[:40] in text for control in design.review.controls if control.infotip)
    assert "estimates" in text


def test_names_stay_text(icon_set):
    names = ['</text><image href="x"/> & co', "Größe", "bell\x07", "設定", "x" * 5000]
    text = " ".join(pages_of(reports.set_report_pdf(with_names(icon_set, names))))
    assert names[0] in text
    assert names[1] in text


def test_no_page_overflows_or_ends_on_a_heading():
    blocks = [block for rows in range(1, 20) for block in [heading("Part"), *[entry("Row", "Text", [])] * rows]]
    pages = list(paginated(blocks))
    assert [block for page in pages for block in page] == blocks
    assert all(sum(block.height for block in page) <= PAGE.height - 2 * MARGIN_PT for page in pages)
    assert not any(page[-1].leads for page in pages)


def test_a_missing_extra_is_named_before_any_work(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "cairosvg", None)
    reports.ensure_writable(tmp_path / "report.html")
    with pytest.raises(GlyphwiseError, match=r"glyphwise\[pdf\]"):
        reports.ensure_writable(tmp_path / "report.pdf")
