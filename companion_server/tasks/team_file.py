"""Finds and reads the team file."""

import os
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import get_args

import msgspec

from companion_server.core.errors import InputError
from companion_server.core.home import home
from companion_server.store.team import TEAM_FORMAT, Capitalisation, Team
from companion_server.text.words import key_of

TEAM_FILE = "glyphwise.toml"


def find_team_file(near: Path | None) -> Path | None:
    """The team file beside or above a design or folder, else the one in the home."""
    folders = [near.resolve(), *near.resolve().parents] if near else []
    return next((folder / TEAM_FILE for folder in (*folders, home()) if (folder / TEAM_FILE).is_file()), None)


def load_team(near: Path | None = None) -> Team:
    """Cheap enough to call for each request: the file is parsed again only when it has changed."""
    path = find_team_file(near)
    if not path:
        return Team()
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"The team file {path} is not UTF-8 text; save it as UTF-8.") from error
    except OSError as error:
        raise InputError(f"The team file {path} cannot be read: {error.strerror}.") from error
    team = parse_team(text, str(path), path.resolve().parent)
    if team.icons_folder and not team.icons_folder.is_dir():
        raise InputError(
            f"The team file {path} has a mistake: `icons_folder` is {team.icons_folder}, which is no folder."
        )
    return team


@lru_cache(maxsize=16)
def parse_team(text: str, name: str = TEAM_FILE, folder: Path | None = None) -> Team:
    """Text that a client sent has no `folder`, and so no icons folder: the server opens no path that a client names."""
    try:
        table = tomllib.loads(text.removeprefix("\N{BYTE ORDER MARK}"))
        if isinstance(table.get("format"), int) and table["format"] > TEAM_FORMAT:
            raise InputError(f"The team file {name} is written for a newer Glyphwise; upgrade to read it.")
        if (style := table.get("capitalisation")) not in (None, *get_args(Capitalisation)):
            allowed = " or ".join(f'"{one}"' for one in get_args(Capitalisation))
            raise msgspec.ValidationError(f'`capitalisation` is "{style}", and must be {allowed}')
        team = msgspec.convert(table, Team, dec_hook=lambda kind, value: kind(value))
        if team.ignored_rules or team.severities:
            _check_rule_ids(team)
    except RecursionError as error:
        raise InputError(f"The team file {name} has a mistake: its brackets are nested too deep.") from error
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise InputError(f"The team file {name} has a mistake: {str(error).replace('`$.', '`')}.") from error
    # Path's own method raises for an unknown user.
    icons_folder = team.icons_folder and os.path.expanduser(team.icons_folder)  # noqa: PTH111
    return msgspec.structs.replace(
        team,
        meanings={key_of(icon): function for icon, function in team.meanings.items()},
        icons_folder=folder / icons_folder if folder and icons_folder else None,
    )


def _check_rule_ids(team: Team) -> None:
    from companion_server.rules import RULES  # It loads the models' libraries, which a plain team file does not need.

    for key, ids in (("ignored_rules", team.ignored_rules), ("severities", team.severities)):
        if unknown := sorted(set(ids).difference(RULES)):
            raise msgspec.ValidationError(f'`{key}` names "{unknown[0]}", which is none of {", ".join(sorted(RULES))}')
