import click
from msgspec.structs import replace

from companion_server.cli import review_text
from companion_server.reports.contents import check_report


def test_the_report_and_the_terminal_count_decorations_apart(design):
    icons = [replace(design.review.icons[0], role=role) for role in ("control", "labelled", "decoration")]
    review = replace(design.review, icons=icons, findings=[])
    report = check_report([replace(design, review=review)])
    assert report.figures[0].value == 2
    assert "1 decoration not judged" in report.subtitle
    for text in review_text.of_review(review, with_icons=False), review_text.of_run([review], 0):
        assert "2 icons and 1 decoration:" in click.unstyle(text)
