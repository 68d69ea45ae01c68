"""`glyphwise rate`."""

from collections.abc import Iterator
from pathlib import Path

import click
import msgspec

from companion_server.cli.icon_inputs import Asked, asked_for, table_option
from companion_server.cli.library import tell_mistakes
from companion_server.cli.output import Failures, json_option, print_json, printable, progress, say
from companion_server.cli.rating_text import audience_option, footnote, readings_of, scored, semantics_of
from companion_server.core.errors import InputError
from companion_server.core.overwriting import write_whole
from companion_server.results.ratings import Audience, Rating, Reference, Revision
from companion_server.store.team import Team
from companion_server.tasks.team_file import load_team


@click.command()
@click.argument("icons", metavar="ICON...", nargs=-1, type=click.Path(path_type=Path))
@click.option("--function", metavar="TEXT", help='What the icons are meant to do, such as "Archive chat".')
@table_option
@audience_option
@click.option("--references", "with_references", is_flag=True, help="Also list the ten best icons for the function.")
@click.option(
    "--previous", type=click.Path(path_type=Path), help="An earlier version of the one icon, to compare with."
)
@click.option(
    "--changes",
    metavar="PNG",
    type=click.Path(path_type=Path),
    help="With --previous, draw the changes that made a score fall.",
)
@json_option
def command(
    icons: tuple[Path, ...],
    function: str | None,
    table: Path | None,
    audience: Audience,
    with_references: bool,
    previous: Path | None,
    changes: Path | None,
    as_json: bool,
) -> None:
    """Rate icons, or folders of them, for the function that they are meant to have.

    Semantics is how strongly the drawing reads as the function, and familiarity how usual a drawing it is. Both are
    estimates from 1 to 5. Without a function there is no semantics score.
    """
    from companion_server.rating.references import references_for
    from companion_server.text import language

    language.allow_fetch()
    if table and function is not None:
        raise click.UsageError("With --from, the functions come from the table; leave out --function.")
    if function is not None and not function.strip():
        raise click.UsageError("--function is empty; say what the icon is meant to do.")
    asked = asked_for(icons, table, function)
    if previous and len(asked) > 1:
        raise click.UsageError("--previous compares one icon with its earlier version; give only one.")
    if changes and (not previous or changes.suffix.lower() != ".png" or changes.exists()):
        raise click.UsageError("--changes takes the name of a new .png file, and needs --previous.")
    team = load_team(table or icons[0])
    tell_mistakes(team)

    failures = Failures(as_json)
    for (file, path, function), rating in zip(asked, _ratings(asked, team, audience), strict=True):
        if isinstance(rating, InputError):
            failures.report(rating, file=file)
            continue
        extras: dict[str, object] = {}
        lines = [] if as_json else [printable(file), *(f"  {line}" for line in _described(rating))]
        if previous:
            extras["revision"] = revision = _revision(previous, path, function, team, audience)
            lines.append(f"  {_told(revision, changes)}")
            if changes and revision.picture:
                write_whole(changes, revision.picture)
        if with_references and function:
            extras["references"] = references = references_for(function, team, audience=audience)
            lines += _reference_lines(references)
        if as_json:
            print_json({"file": file, **msgspec.structs.asdict(rating), **extras})
        else:
            say("\n".join(lines))
    if not as_json and failures.count < len(asked):
        say(footnote(audience))
    failures.exit_if_any()


def _ratings(asked: list[Asked], team: Team, audience: Audience) -> Iterator[Rating | InputError]:
    from companion_server.readers.icon_files import read_icon_files
    from companion_server.tasks.rate import rate_files

    paths = list(dict.fromkeys(one.path for one in asked))
    files = zip(paths, progress(read_icon_files(paths), "icons", len(paths)), strict=True)
    return rate_files(files, [(one.path, one.function) for one in asked], team, audience=audience)


def _revision(previous: Path, path: Path, function: str | None, team: Team, audience: Audience) -> Revision:
    from companion_server.rating.revision import review_revision, snapshot_of
    from companion_server.readers.files import read_bytes
    from companion_server.readers.icon import read_icon

    old, new = (read_icon(read_bytes(version), version.name) for version in (previous, path))
    return review_revision(snapshot_of(old), new, function, team, audience=audience)


def _told(revision: Revision, changes: Path | None) -> str:
    """A revision's message points at coloured parts, which a terminal cannot show."""
    from companion_server.rating.revision import moves_of

    if not revision.picture:
        return revision.message
    if changes:
        return f"{revision.message} They are drawn in {printable(str(changes))}."
    return f"{moves_of(revision)} --changes FILE.png draws what did the harm."


def _described(rating: Rating) -> Iterator[str]:
    if rating.function:
        judged_as = f', judged as "{rating.understood_as}"' if rating.understood_as else ""
        yield f'Semantics    {semantics_of(rating)}  for "{printable(rating.function)}"{judged_as}'
    else:
        yield "Semantics    needs a function"
    yield f"Familiarity  {scored(rating.familiarity, rating.familiarity_level)}"
    yield f"Reads as     {readings_of(rating)}"
    if rating.source:
        yield f"Source       {printable(f'{rating.source.title} {rating.source.name}')}"
    if rating.note:
        yield rating.note


def _reference_lines(references: list[Reference]) -> Iterator[str]:
    yield "  References (semantics, familiarity):" if references else "  There are no references for this function."
    for reference in references:
        rating = reference.rating
        source = ", ".join(filter(None, (reference.set, reference.licence)))
        scores = f"{semantics_of(rating)}  {scored(rating.familiarity, rating.familiarity_level)}"
        yield f"    {scores}  {printable(reference.name)} ({source})"
