"""`glyphwise check`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click
from msgspec.structs import replace

from companion_server.cli import STATUS_FINDINGS, review_text
from companion_server.cli.output import Failures, json_option, print_json, progress, say
from companion_server.cli.rating_text import audience_note, audience_option
from companion_server.results.ratings import Audience
from companion_server.results.review import Review, Severity

if TYPE_CHECKING:
    from companion_server.analysis import Analysis
    from companion_server.tasks.batch import Outcome

SEVERITIES: tuple[Severity, ...] = get_args(Severity)


@click.command("check")
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path))
@json_option
@click.option("--icons/--no-icons", default=None, help="List every icon and tip. By default, for a single file only.")
@click.option("--report", type=click.Path(path_type=Path), metavar="OUT", help="Write a report, as .html or .pdf.")
@click.option(
    "--fail-on",
    type=click.Choice(SEVERITIES, case_sensitive=False),
    help="End with status 1 if there is a finding as grave as this.",
)
@audience_option
@click.option("--pixels-only", is_flag=True, help="Ignore layers, and look at the picture alone.")
def command(
    files: tuple[Path, ...],
    as_json: bool,
    icons: bool | None,
    report: Path | None,
    fail_on: Severity | None,
    audience: Audience,
    pixels_only: bool,
) -> None:
    """Find, name and rate the icons of mockups, list what is wrong with them, and suggest tooltips.

    FILES are SVG, SVGZ, PNG, JPEG or WebP files, or folders of them. A .json file of the same name beside a picture is
    read as its layer tree (Figma REST or Rico).
    """
    from companion_server.readers import find_designs
    from companion_server.tasks.batch import Options, check_files, relate_files
    from companion_server.text import language

    if report:
        from companion_server.reports import ensure_writable

        ensure_writable(report)
    language.allow_fetch()
    paths = find_designs(files)
    checking = check_files(paths, Options(pixels_only=pixels_only, audience=audience, pictures=bool(report)))
    outcomes = relate_files(list(progress(checking, "files", len(paths)) if len(paths) > 1 else checking))

    failures = Failures(as_json)
    reviews = []
    for outcome in outcomes:
        file = click.format_filename(outcome.path)
        if not outcome.analysis:
            failures.report(_error_of(outcome), file=file)
            failures.has_bug |= outcome.is_bug
            continue
        review = _review_of(outcome.path, outcome.analysis)
        reviews.append(review)
        if as_json:
            print_json(_without_pictures(review) if report else review)
        else:
            say(review_text.of_review(review, with_icons=len(paths) == 1 if icons is None else icons))
    if len(paths) > 1 and reviews and not as_json:
        say(review_text.of_run(reviews, failures.count))
    if not as_json and any(review.icons for review in reviews) and (note := audience_note(audience)):
        say(note)
    if report and reviews:
        _write_report(outcomes, report)
    failures.exit_if_any()
    if fail_on and _has_finding(reviews, fail_on):
        click.get_current_context().exit(STATUS_FINDINGS)


def _review_of(path: Path, analysis: "Analysis") -> Review:
    return replace(analysis.review, file=click.format_filename(path))


def _error_of(outcome: "Outcome") -> str:
    """Readers name the file alone, and two folders may hold the same name."""
    error, path = outcome.error or "", outcome.path
    return click.format_filename(error if str(path) in error else error.replace(path.name, str(path), 1))


def _without_pictures(review: Review) -> Review:
    return replace(review, icons=[replace(icon, thumbnail=None) for icon in review.icons])


def _write_report(outcomes: Sequence["Outcome"], path: Path) -> None:
    from companion_server.protocol.replies import CheckedDesign
    from companion_server.reports import write_check_report

    designs = [
        CheckedDesign(
            review=_review_of(one.path, one.analysis) if one.analysis else None,
            preview=one.preview,
            error=one.error and click.format_filename(one.error),
        )
        for one in outcomes
    ]
    write_check_report(designs, path)
    say(f"The report is in {click.format_filename(path)}.", err=True)


def _has_finding(reviews: Sequence[Review], mildest: Severity) -> bool:
    grave = SEVERITIES[: SEVERITIES.index(mildest) + 1]
    return any(finding.severity in grave for review in reviews for finding in review.findings)
