"""`glyphwise check`."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from companion_server.cli import review_text
from companion_server.cli.gate import exit_if_failing, fail_on_option
from companion_server.cli.output import Failures, json_option, print_json, printable, progress, say
from companion_server.cli.rating_text import audience_note, audience_option
from companion_server.results.ratings import Audience
from companion_server.results.review import Review, Severity
from companion_server.text.phrasing import counted

if TYPE_CHECKING:
    from companion_server.analysis import Analysis
    from companion_server.tasks.baseline import BaselineEntry
    from companion_server.tasks.batch import Outcome

SHOWN_STALE = 20


def _file_option(name: str, metavar: str, help: str) -> Callable[[Any], Any]:
    return click.option(name, type=click.Path(readable=False, path_type=Path), metavar=metavar, help=help)


@click.command("check")
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path))
@json_option
@click.option("--icons/--no-icons", default=None, help="List every icon and tip. By default, for a single file only.")
@_file_option("--report", "OUT", "Write a report, as .html or .pdf.")
@_file_option("--inventory", "OUT", "Write a CSV table of the distinct icons, and of unused ones in the library.")
@_file_option("--sarif", "OUT", "Write the findings as SARIF, for a code host.")
@fail_on_option
@click.option("--fail-on-chores", is_flag=True, help="Let chores, such as missing tooltips, trip --fail-on too.")
@_file_option("--baseline", "FILE", "Let the findings that this file lists pass.")
@_file_option("--write-baseline", "FILE", "List today's findings in this file, and let them pass.")
@click.option("--prune-baseline", is_flag=True, help="Remove from --baseline what is no longer found.")
@audience_option
@click.option("--pixels-only", is_flag=True, help="Ignore layers, and look at the picture alone.")
def command(
    files: tuple[Path, ...],
    as_json: bool,
    icons: bool | None,
    report: Path | None,
    inventory: Path | None,
    sarif: Path | None,
    fail_on: Severity | None,
    fail_on_chores: bool,
    baseline: Path | None,
    write_baseline: Path | None,
    prune_baseline: bool,
    audience: Audience,
    pixels_only: bool,
) -> None:
    """Find, name and rate the icons of mockups, list what is wrong with them, and suggest tooltips.

    FILES are SVG, SVGZ, PNG, JPEG or WebP files, or folders of them. A .json file of the same name beside a picture is
    read as its layer tree (Figma REST or Rico).
    """
    if fail_on_chores and not fail_on:
        raise click.UsageError("--fail-on-chores needs --fail-on SEVERITY.")
    if prune_baseline and (write_baseline or not baseline):
        raise click.UsageError("--prune-baseline needs --baseline FILE, and no --write-baseline.")
    written = [path.resolve() for path in (report, inventory, sarif, write_baseline) if path]
    if len(set(written)) < len(written):
        raise click.UsageError("Two options would write the same file; give each its own.")

    from companion_server.readers import find_designs
    from companion_server.tasks.baseline import baseline_to_update, read_baseline
    from companion_server.tasks.batch import NUDGES_PX, Options, check_files, nudged_runs, relate_files
    from companion_server.text import language
    from companion_server.vision import second_opinion

    _ensure_writable(report, inventory, sarif)
    known = read_baseline(baseline) if baseline else None
    outdated = baseline_to_update(write_baseline) if write_baseline else None
    language.allow_fetch()
    second_opinion.DOWNLOAD.may_fetch = True
    paths = find_designs(files)
    options = Options(pixels_only=pixels_only, audience=audience, pictures=bool(report))
    checking = check_files(paths, options)
    each = list(progress(checking, "files", len(paths)) if len(paths) > 1 else checking)
    outcomes = relate_files(each)
    reviews = {one.path: _review_of(one.path, one.analysis) for one in outcomes if one.analysis}
    comparison = known.compare(reviews) if known else None
    reviews = comparison.reviews if comparison else reviews

    failures = _print(outcomes, reviews, as_json=as_json, with_icons=len(paths) == 1 if icons is None else icons)
    if not as_json and any(review.icons for review in reviews.values()) and (note := audience_note(audience)):
        say(note)
    if comparison:
        if prune_baseline:
            comparison.pruned.write()
        _tell_stale(comparison.stale, is_pruned=prune_baseline)
    if outdated and reviews:
        outdated.accepting(reviews, progress(nudged_runs(each, options), "more looks", len(NUDGES_PX))).write()
        _tell_written("baseline", outdated.path)
    if sarif:
        _write_sarif(outcomes, reviews, sarif, has_baseline=bool(known))
    if reviews and (report or inventory):
        _write_report_and_inventory(outcomes, reviews, report, inventory)
    failures.exit_if_any()
    if fail_on and (known or not outdated):
        exit_if_failing((one for review in reviews.values() for one in review.findings), fail_on, chores=fail_on_chores)


def _ensure_writable(report: Path | None, inventory: Path | None, sarif: Path | None) -> None:
    if report or inventory or sarif:
        from companion_server.reports import ensure_writable
        from companion_server.reports.inventory import ensure_inventory_writable
        from companion_server.reports.sarif import ensure_sarif_writable

        checks = (report, ensure_writable), (inventory, ensure_inventory_writable), (sarif, ensure_sarif_writable)
        for path, ensure in checks:
            if path:
                ensure(path)


def _print(
    outcomes: Sequence["Outcome"], reviews: Mapping[Path, Review], *, as_json: bool, with_icons: bool
) -> Failures:
    failures = Failures(as_json)
    shared = review_text.shared_in([*reviews.values()])
    for outcome in outcomes:
        if not outcome.analysis:
            failures.report(_error_of(outcome), file=click.format_filename(outcome.path))
            failures.has_bug |= outcome.is_bug
        elif as_json:
            print_json(_without_pictures(reviews[outcome.path]))
        else:
            say(review_text.of_review(reviews[outcome.path], with_icons=with_icons, shared=shared))
    if len(outcomes) > 1 and reviews and not as_json:
        say(review_text.of_run([*reviews.values()], failures.count))
    return failures


def _review_of(path: Path, analysis: "Analysis") -> Review:
    return replace(analysis.review, file=click.format_filename(path))


def _error_of(outcome: "Outcome") -> str:
    """The error with the file's path: readers name the file alone, and two folders may hold the same name."""
    error, path = outcome.error or "", outcome.path
    return click.format_filename(error if str(path) in error else error.replace(path.name, str(path), 1))


def _without_pictures(review: Review) -> Review:
    return replace(review, icons=[replace(icon, thumbnail=None) for icon in review.icons])


def _tell_stale(stale: Counter["BaselineEntry"], *, is_pruned: bool) -> None:
    if not stale:
        return
    remedy = "now removed" if is_pruned else "--prune-baseline removes them"
    say(f"The baseline has {counted(len(stale), 'stale line')}, for what is no longer found ({remedy}):", err=True)
    for entry in sorted(stale)[:SHOWN_STALE]:
        say("  " + printable(": ".join(map(str, (entry.file, entry.rule, entry.culprit)))), err=True)
    if len(stale) > SHOWN_STALE:
        say(f"  and {len(stale) - SHOWN_STALE:,} more", err=True)


def _write_sarif(
    outcomes: Sequence["Outcome"], reviews: Mapping[Path, Review], path: Path, *, has_baseline: bool
) -> None:
    from companion_server.reports.sarif import write_sarif

    write_sarif(reviews, {one.path: _error_of(one) for one in outcomes if one.error}, path, has_baseline=has_baseline)
    _tell_written("SARIF log", path)


def _write_report_and_inventory(
    outcomes: Sequence["Outcome"], reviews: Mapping[Path, Review], report: Path | None, table: Path | None
) -> None:
    from companion_server.protocol.replies import CheckedDesign
    from companion_server.reports import write_check_report
    from companion_server.reports.inventory import write_inventory
    from companion_server.tasks.batch import inventory_of

    inventory = inventory_of(outcomes)
    if table:
        write_inventory(inventory, table)
        _tell_written("inventory", table)
    if report:
        designs = [
            CheckedDesign(
                review=reviews.get(one.path), preview=one.preview, error=one.error and click.format_filename(one.error)
            )
            for one in outcomes
        ]
        write_check_report(designs, report, inventory)
        _tell_written("report", report)


def _tell_written(what: str, path: Path) -> None:
    say(f"The {what} is in {click.format_filename(path)}.", err=True)
