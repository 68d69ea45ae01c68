"""`glyphwise compare`."""

from collections.abc import Iterator
from pathlib import Path

import click

from companion_server.cli import STATUS_BAD_INPUT
from companion_server.cli.gate import exit_if_failing, fail_on_option
from companion_server.cli.icon_inputs import asked_for, read_members, table_option
from companion_server.cli.library import tell_mistakes
from companion_server.cli.output import json_option, print_json, printable, say, some_of
from companion_server.cli.rating_text import audience_option, footnote, readings_of, scored, semantics_of
from companion_server.results.ratings import Audience, SetReview
from companion_server.results.review import Severity
from companion_server.tasks.team_file import load_team
from companion_server.text.phrasing import counted

NAME_COLUMNS = 32
SHOWN_PAIRS = 50


@click.command()
@click.argument("icons", metavar="ICON...", nargs=-1, type=click.Path(path_type=Path))
@table_option
@click.option(
    "--size", "size_px", type=click.IntRange(8, 512), default=24, show_default=True, help="The size of use, in pixels."
)
@audience_option
@fail_on_option
@click.option("--report", metavar="OUT", type=click.Path(path_type=Path), help="Write a report, as .html or .pdf.")
@json_option
def command(
    icons: tuple[Path, ...],
    table: Path | None,
    size_px: int,
    audience: Audience,
    fail_on: Severity | None,
    report: Path | None,
    as_json: bool,
) -> None:
    """Review an icon set: files, a folder, or a sheet that holds many icons.

    An icon's function is taken from its file's or layer's name where that states one, or from the table of --from.
    """
    from companion_server.tasks.compare import compare_icons, findings_of
    from companion_server.text import language

    language.allow_fetch()
    asked = asked_for(icons, table)
    if report:
        from companion_server import reports

        reports.ensure_writable(report)
    team = load_team(table or icons[0])
    mistakes = tell_mistakes(team)
    members, unread, in_part = read_members(asked, {*icons}, team)
    if not as_json:
        for one in unread + in_part:
            say(one.error, err=True)
    if members:
        review = compare_icons(
            members, team, unread=unread + in_part, size_px=size_px, audience=audience, pictures=bool(report)
        )
        if as_json:
            print_json(review)
        else:
            say("\n".join(_described(review)))
        if report:
            reports.write_set_report(review, report)
            say(f"The report is in {click.format_filename(report)}.", err=True)
    elif as_json:
        print_json({"file": unread[0].file, "error": unread[0].error, "icons": [], "confusable": [], "unread": unread})
    if unread:
        click.get_current_context().exit(STATUS_BAD_INPUT)
    if fail_on:
        exit_if_failing([*mistakes, *findings_of(review, team)], fail_on)


def _described(review: SetReview) -> Iterator[str]:
    width = min(max(4, *(len(icon.name) for icon in review.icons)), NAME_COLUMNS)
    yield f"{'Icon':<{width}}  {'Semantics':<13}  {'Familiarity':<13}  Reads as"
    for icon in review.icons:
        rating = icon.rating
        scores = f"{semantics_of(rating)}  {scored(rating.familiarity, rating.familiarity_level)}"
        yield f"{printable(icon.name):<{width}}  {scores}  {readings_of(rating)}"
    yield ""
    for pair in review.confusable[:SHOWN_PAIRS]:
        yield f"{printable(pair.message)} Similarity {pair.similarity:.2f}."
    if len(review.confusable) > SHOWN_PAIRS:
        yield f"--json and --report list the other {len(review.confusable) - SHOWN_PAIRS:,} pairs."
    yield from (printable(odd.message) for odd in review.odd)
    yield (
        f"{counted(len(review.icons), 'icon')} at {review.size_px:g} px: "
        f"{counted(len(review.confusable), 'confusable pair')}, {counted(len(review.odd), 'break')} in style. "
        f"{sum(icon.rating.semantics is not None for icon in review.icons):,} judged for meaning."
        + (
            f" Left out, wholly or in part: {some_of(Path(one.file).name for one in review.unread)}."
            if review.unread
            else ""
        )
    )
    yield footnote(review.audience.id)
