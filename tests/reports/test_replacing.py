import pytest
from pypdf import PdfWriter
from pypdf.annotations import Text

from companion_server import reports
from companion_server.core.errors import InputError


@pytest.mark.parametrize("name", ["report.html", "report.pdf"])
def test_a_report_replaces_only_a_report(design, icon_set, tmp_path, name):
    path = tmp_path / name
    path.write_text("The contract")
    with pytest.raises(InputError, match="not replaced"):
        reports.write_check_report([design], path)
    assert path.read_text() == "The contract"

    path.write_text("")
    reports.write_check_report([design], path)
    earlier = path.read_bytes()
    reports.write_set_report(icon_set, path)
    assert path.read_bytes() != earlier


@pytest.mark.parametrize("incremental", [True, False])
def test_a_pdf_with_comments_is_kept(design, tmp_path, incremental):
    path = tmp_path / "report.pdf"
    reports.write_check_report([design], path)
    commented = PdfWriter(path, incremental=True) if incremental else PdfWriter(clone_from=path)
    commented.add_annotation(0, Text(rect=(0, 0, 9, 9), text="Redraw this one."))
    commented.write(path)
    with pytest.raises(InputError, match="not replaced"):
        reports.ensure_writable(path)
