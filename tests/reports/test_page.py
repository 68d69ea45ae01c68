"""What goes into an HTML report. tests/panel/reports.test.ts opens reports in a browser."""

from base64 import b64decode

import msgspec
import pytest
from lxml import html
from msgspec.structs import replace

from companion_server import reports
from companion_server.core.errors import InputError
from companion_server.protocol.replies import CheckedDesign
from companion_server.reports.contents import Report
from companion_server.results.ratings import Unread


def stored_in(page):
    return b64decode(html.fromstring(page).get_element_by_id("report").text)


def report_in(page):
    return msgspec.msgpack.decode(stored_in(page), type=Report)


def named(design, file):
    return replace(design, review=replace(design.review, file=file))


def test_findings_are_numbered_through_all_designs_and_a_shared_one_once(design):
    marked = sum(not finding.chore for finding in design.review.findings)
    others = [replace(finding, key=f"other {finding.key}") for finding in design.review.findings]
    other = replace(design, review=replace(design.review, findings=others))
    report = report_in(reports.check_report_html([design, other, design]))
    numbers = [finding.number for one in report.designs for finding in one.overlay.findings]
    assert marked > 0
    assert numbers == [*range(1, 2 * marked + 1), *range(1, marked + 1)]
    assert sum(figure.value for figure in report.figures if figure.label in ("To fix", "Worth a look")) == 2 * marked
    assert report.title == "Icon review: 3 designs"


def test_a_check_report_names_no_folder(design):
    unread = CheckedDesign(error="/clients/rival/broken.svg is empty.")
    page = reports.check_report_html([named(design, "/clients/rival/inbox.svg"), unread])
    assert "rival" not in page
    assert b"rival" not in stored_in(page)
    assert report_in(page).title == "Icon review: inbox.svg"
    assert "1 file left out" in report_in(page).subtitle
    assert report_in(page).left_out == ["broken.svg is empty."]


@pytest.mark.parametrize(
    "said", ["inbox.svg cannot be read: Input/output error.", "a.PNG is damaged (1/2).", "b cannot be read: I/O."]
)
def test_a_reason_keeps_its_slashes(design, said):
    page = reports.check_report_html([design, CheckedDesign(error=f"/clients/rival (old): v1.2 final/{said}")])
    assert report_in(page).left_out == [said]


def test_a_set_report_names_no_folder(icon_set):
    icons = [replace(icon, file="/clients/rival/sheet.svg") for icon in icon_set.icons]
    unread = [Unread("/clients/rival/broken.svg", "/clients/rival/broken.svg is empty.")]
    assert b"rival" not in stored_in(reports.set_report_html(replace(icon_set, icons=icons, unread=unread)))


@pytest.mark.parametrize("name", ["</title><script>alert(1)</script>", "<!--report-->", "Inbox / Empty", "受信箱"])
def test_a_frame_name_stays_text(design, name):
    page = reports.check_report_html([named(design, name)])
    document = html.fromstring(page)
    assert document.findtext(".//title") == f"Icon review: {name}"
    assert len(document.findall(".//script")) == 2
    assert report_in(page).designs[0].review.file == name


def test_a_report_has_no_way_to_connect(design):
    page = reports.check_report_html([design])
    assert "WebSocket" not in page
    assert "default-src 'none'" in page
    assert "connect-src" not in page


def test_scores_are_called_estimates(design, icon_set):
    for page in reports.check_report_html([design]), reports.set_report_html(icon_set):
        assert any("estimates" in note for note in report_in(page).notes)


def test_another_suffix_is_refused_and_the_file_kept(design, tmp_path):
    mockup = tmp_path / "inbox.svg"
    mockup.write_text("<svg/>")
    with pytest.raises(InputError, match=r"\.html or \.pdf"):
        reports.write_check_report([design], mockup)
    assert mockup.read_text() == "<svg/>"


def test_a_path_that_cannot_be_written_gets_a_sentence(design, tmp_path):
    with pytest.raises(InputError, match="there is no folder"):
        reports.ensure_writable(tmp_path / "missing" / "report.html")
    (tmp_path / "report.html").mkdir()
    with pytest.raises(InputError, match="cannot be written"):
        reports.write_check_report([design], tmp_path / "report.html")
