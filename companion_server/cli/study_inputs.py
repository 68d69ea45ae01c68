"""What `glyphwise study` reads: the icons of a new study, and files of answers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from companion_server.cli.icon_inputs import Asked, asked_for, read_members
from companion_server.cli.output import printable, say, some_of
from companion_server.core.errors import InputError
from companion_server.readers.icon_files import read_icon_files
from companion_server.readers.table import Row
from companion_server.store.team import Team
from companion_server.studies import store
from companion_server.studies.answer_file import holds_answers, read_answer_file
from companion_server.studies.answer_table import (
    TableIcon,
    places_by_name,
    raters_in,
    read_rows,
    subject_of,
    usual_count,
)
from companion_server.studies.making import new_study, study_icon
from companion_server.studies.records import Rater, Study, StudyIcon
from companion_server.tasks.team_file import load_team
from companion_server.text.phrasing import counted

TABLE_SUFFIXES = (".csv", ".tsv")
MESSAGE_SUFFIXES = (".txt", ".text", ".md", ".eml", "")


def icons_to_study(asked: list[Asked], named: set[Path], function: str | None, team: Team) -> list[StudyIcon]:
    """A survey cannot be mended once it is sent, so one bad file stops it."""
    members, unread, in_part = read_members(asked, named, team)
    if unread:
        raise InputError("\n".join(one.error for one in unread))
    for one in in_part:
        say(one.error, err=True)
    members = [replace(member, function=function or member.function) for member in members]
    if unexplained := [member.file for member in members if not member.function and not member.box]:
        raise InputError(f"No function is known for {some_of(unexplained)}; give --function, or a table with --from.")
    if left_out := sum(not member.function for member in members):
        say(f"Left out {counted(left_out, 'icon')} whose function the design does not state.", err=True)
    in_file: Counter[str] = Counter()
    icons = []
    for member in members:
        if member.function:
            in_file[member.file] += 1
            file = f"{member.file} #{in_file[member.file]}" if member.box else member.file
            icons.append(study_icon(file, member.function, member.pixels))
    return icons


def find_answers(paths: Iterable[Path]) -> list[Path]:
    """The paths in order, each folder replaced by the answers in it. The user is told what else a folder holds."""
    found = []
    for path in paths:
        inside = {inner: _is_for_import(inner) for inner in sorted(path.glob("[!.]*"))}
        found += [inner for inner, is_wanted in inside.items() if is_wanted] or [path]
        if others := [inner.name for inner, is_wanted in inside.items() if not is_wanted]:
            say(
                f"Passed over in {path}: {some_of(others)}. Answers are read from .json, .txt, .eml and .csv.", err=True
            )
    return found


def _is_for_import(path: Path) -> bool:
    suffix = path.suffix.lower()
    return path.is_file() and (
        suffix in (".json", *TABLE_SUFFIXES) or (suffix in MESSAGE_SUFFIXES and holds_answers(path))
    )


def answers_in(path: Path, name: str | None) -> tuple[Study, list[Rater]]:
    """A file's study and raters. `name` counts only for a table, as an answer file names its own study."""
    if path.is_dir():
        raise InputError(f"{path} is a folder with no answer file or CSV in it.")
    if path.suffix.lower() not in TABLE_SUFFIXES:
        return read_answer_file(path)
    rows = read_rows(path)
    if name and (named := store.study_named(name)):
        study, places = named, places_by_name(named, rows, path.name)
    else:
        study, places = _study_by_pictures(path, rows, name)
    return study, raters_in(rows, places, path.name)


def _study_by_pictures(table: Path, rows: Sequence[Row], name: str | None) -> tuple[Study, dict[TableIcon, int]]:
    """The latest study that holds the table's icons, or else a new one. A redrawn icon is not the one it replaces."""
    icons = _icons_of(table, rows)
    identities = {subject: icon.identity for subject, icon in icons.items()}
    needed = set(identities.values())
    holding = [study for study in store.studies() if needed <= {icon.identity for icon in study.icons}]
    if holding and not name:
        study = holding[-1]
    else:
        study = new_study(
            name or printable(table.stem), icons.values(), usual_count(rows, identities), load_team(table)
        )
    places = {icon.identity: place for place, icon in enumerate(study.icons)}
    return study, {subject: places[identity] for subject, identity in identities.items()}


def _icons_of(table: Path, rows: Sequence[Row]) -> dict[TableIcon, StudyIcon]:
    paths = {subject_of(row): asked.path for row, asked in zip(rows, asked_for((), table), strict=True)}
    icons = {}
    for subject, pixels in zip(paths, read_icon_files(list(paths.values())), strict=True):
        if isinstance(pixels, InputError):
            raise InputError(f"{pixels} If {table.name} rates the icons of a stored study, name that with --study.")
        icons[subject] = study_icon(*subject, pixels)
    return icons
