"""Finds and reads the team file."""

import os
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import get_args

import msgspec

from companion_server.core.errors import InputError
from companion_server.core.home import home
from companion_server.store.library import chosen_path
from companion_server.store.team import CHOSEN_LIBRARY, TEAM_FORMAT, Capitalisation, Team, TeamFile
from companion_server.text.words import key_of

TEAM_FILE = "glyphwise.toml"


def find_team_file(near: Path | None) -> Path | None:
    """The team file beside or above a design or folder, else the one in the home."""
    folders = [near.resolve(), *near.resolve().parents] if near else []
    return next((folder / TEAM_FILE for folder in (*folders, home()) if (folder / TEAM_FILE).is_file()), None)


def load_team(near: Path | None = None) -> Team:
    """Cheap enough to call for each request: the file is parsed again only when it has changed."""
    return team_in(find_team_file(near))


def team_in(path: Path | None) -> Team:
    """The library that the user chose belongs to the home, so a nearer team file sets it aside."""
    team = parse_team(_text_of(path), str(path), path.resolve().parent) if path else Team()
    if path in (None, home() / TEAM_FILE) and os.path.exists(chosen_path()):  # noqa: PTH110 - a locked folder raises
        return msgspec.structs.replace(team, icons_folder=None, held_library=CHOSEN_LIBRARY)
    if not team.icons_folder:
        return team
    if not team.icons_folder.exists():
        raise InputError(
            f"The team file {path} has a mistake: `icons_folder` is {team.icons_folder}, which is no folder or file."
        )
    return msgspec.structs.replace(team)  # A Team remembers its library, and a new one looks at the files again.


@lru_cache(maxsize=16)
def parse_team(text: str, name: str = TEAM_FILE, folder: Path | None = None) -> Team:
    """Text that a client sent has no `folder`, and so no icons folder: the server opens no path that a client names."""
    written = written_in(text, name)
    # Path's own method raises for an unknown user.
    icons_folder = written.icons_folder and os.path.expanduser(written.icons_folder)  # noqa: PTH111
    return msgspec.structs.replace(
        Team(**msgspec.structs.asdict(written)),
        meanings={key_of(icon): function for icon, function in written.meanings.items()},
        icons_folder=folder / icons_folder if folder and icons_folder else None,
    )


def _text_of(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"The team file {path} is not UTF-8 text; save it as UTF-8.") from error
    except OSError as error:
        raise InputError(f"The team file {path} cannot be read: {error.strerror}.") from error


@lru_cache(maxsize=16)
def written_in(text: str, name: str = TEAM_FILE) -> TeamFile:
    try:
        table = tomllib.loads(text.removeprefix("\N{BYTE ORDER MARK}"))
        if isinstance(table.get("format"), int) and table["format"] > TEAM_FORMAT:
            raise InputError(f"The team file {name} is written for a newer Glyphwise; upgrade to read it.")
        if (style := table.get("capitalisation")) not in (None, *get_args(Capitalisation)):
            allowed = " or ".join(f'"{one}"' for one in get_args(Capitalisation))
            raise msgspec.ValidationError(f'`capitalisation` is "{style}", and must be {allowed}')
        if table.get("icons_folder") == "":  # As a path, it would be the whole project.
            raise msgspec.ValidationError("`icons_folder` is empty; name a folder, or remove the line")
        team = msgspec.convert(table, TeamFile, dec_hook=lambda kind, value: kind(value))
        if team.ignored_rules or team.severities:
            _check_rule_ids(team)
    except RecursionError as error:
        raise InputError(f"The team file {name} has a mistake: its brackets are nested too deep.") from error
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise InputError(f"The team file {name} has a mistake: {str(error).replace('`$.', '`')}.") from error
    return team


def _check_rule_ids(team: TeamFile) -> None:
    from companion_server.rules import RULES  # It loads the models' libraries, which a plain team file does not need.

    for key, ids in (("ignored_rules", team.ignored_rules), ("severities", team.severities)):
        if unknown := sorted(set(ids).difference(RULES)):
            raise msgspec.ValidationError(f'`{key}` names "{unknown[0]}", which is none of {", ".join(sorted(RULES))}')
