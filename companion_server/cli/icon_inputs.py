"""The icons that `rate`, `compare` and `study` are given: files, folders, sheets or the rows of a table."""

import os
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, NamedTuple

import click

from companion_server.cli.output import progress
from companion_server.core.errors import InputError
from companion_server.results.ratings import Unread
from companion_server.store.team import Team

if TYPE_CHECKING:
    from companion_server.rating.members import Member

table_option = click.option(
    "--from",
    "table",
    metavar="CSV",
    type=click.Path(path_type=Path),
    help="A table with the columns file and function.",
)


class Asked(NamedTuple):
    file: str
    """The file's name, as the user wrote it."""
    path: Path
    function: str | None


class Members(NamedTuple):
    members: list["Member"]
    unread: list[Unread]
    in_part: list[Unread]
    """What could not be seen of the sheets that were read."""


def asked_for(icons: tuple[Path, ...], table: Path | None, function: str | None = None) -> list[Asked]:
    """The icons of the command line, or the rows of the table."""
    from companion_server.readers import find_designs
    from companion_server.readers.table import read_table

    if bool(icons) == bool(table):
        raise click.UsageError("Give either icon files or --from CSV.")
    if not table:
        return [Asked(str(path), path, function) for path in find_designs(icons)]
    rows = read_table(table, ["file", "function"])
    if nameless := next((row for row in rows if not row["file"]), None):
        raise InputError(f"Line {nameless.line} of {table.name} names no file.")
    paths = {file: _path_of(file, table) for file in {row["file"] for row in rows}}
    return [Asked(row["file"], paths[row["file"]], row["function"] or None) for row in rows]


def _path_of(file: str, table: Path) -> Path:
    """A table names files from its own folder, or else from the current one, with either kind of slash."""
    spellings = (Path(file).expanduser(), Path(PureWindowsPath(file).as_posix()))
    paths = [folder / spelling for folder in (table.parent, Path()) for spelling in spellings]
    return next(filter(os.path.exists, paths), paths[0])


def read_members(asked: list[Asked], named: set[Path], team: Team) -> Members:
    """Reads the icons that were asked for. Only a file that was named itself may be a sheet."""
    from companion_server.rating.members import file_member
    from companion_server.readers.icon_files import read_icon_files
    from companion_server.tasks.sheets import may_be_sheet, members_on

    asked = list(dict.fromkeys(asked))
    pictures = progress(read_icon_files([one.path for one in asked]), "icons", len(asked))
    read = Members([], [], [])
    for (file, path, function), pixels in zip(asked, pictures, strict=True):
        # A sheet that lacks a part is of use all the same, where an icon that does is not.
        is_sheet = len(asked) == 1 or (path in named and (isinstance(pixels, InputError) or may_be_sheet(pixels)))
        try:
            on_sheet, left_out = members_on(path, team) if is_sheet else ([], [])
            if len(on_sheet) > 1:
                read.members.extend(on_sheet)
                read.in_part.extend(left_out)
            elif isinstance(pixels, InputError):
                raise pixels
            else:
                read.members.append(file_member(file, pixels, function))
        except InputError as error:
            read.unread.append(Unread(file, str(error)))
    return read
