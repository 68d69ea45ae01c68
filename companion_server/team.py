"""The team file: a team's conventions, as TOML that lives in version control beside its designs."""

import os
import tomllib
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from companion_server.errors import InputError
from companion_server.home import home
from companion_server.tips.results import Wording
from companion_server.tips.words import key_of

TEAM_FILE = "glyphwise.toml"
TEAM_FORMAT = 1

RULE_IDS = (
    "confusable-icons",
    "crowded-target",
    "echo-tooltip",
    "inconsistent-tooltip",
    "low-contrast",
    "missing-tooltip",
    "one-function-two-icons",
    "one-icon-two-functions",
    "placeholder-tooltip",
    "unclear-icon",
    "unfamiliar-icon",
    "unnamed-layer",
)

Capitalisation = Literal["sentence", "title"]


class Team(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, dict=True):
    format: int = TEAM_FORMAT
    capitalisation: Capitalisation | None = None
    """Of tooltips. None keeps a label as it is written, and writes our own text in sentence case."""
    max_length: Annotated[int, Meta(ge=10)] = 140
    """Of a suggested tooltip or infotip, in characters."""
    ignored_rules: frozenset[str] = frozenset()
    meanings: dict[str, str] = {}
    """An icon's name, in lower case, to what it does in the team's products."""
    icons_folder: Path | None = None
    """The team's own icon set."""
    wording: tuple[Wording, ...] = ()

    def __post_init__(self) -> None:
        if unknown := sorted(self.ignored_rules.difference(RULE_IDS)):
            raise ValueError(f'`ignored_rules` names "{unknown[0]}", which is none of {", ".join(RULE_IDS)}')

    @cached_property
    def wording_by_key(self) -> dict[str, list[Wording]]:
        by_key: dict[str, list[Wording]] = {}
        for wording in self.wording:
            by_key.setdefault(key_of(wording.label), []).append(wording)
        return by_key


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
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise InputError(f"The team file {name} has a mistake: {str(error).replace('`$.', '`')}.") from error
    # Path's own method raises for an unknown user.
    icons_folder = team.icons_folder and os.path.expanduser(team.icons_folder)  # noqa: PTH111
    return msgspec.structs.replace(
        team,
        meanings={key_of(icon): function for icon, function in team.meanings.items()},
        icons_folder=folder / icons_folder if folder and icons_folder else None,
    )
