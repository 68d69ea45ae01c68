"""The team file: a team's conventions, as TOML that lives in version control beside its designs."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion_server.results.review import Severity
from companion_server.results.tips import Wording
from companion_server.text.labels import label_key

TEAM_FORMAT = 1
CHOSEN_LIBRARY = "chosen"

Capitalisation = Literal["sentence", "title"]


class IconNotes(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What the team file adds to an icon of the library."""

    functions: tuple[str, ...] = ()
    tooltip: str = ""
    deprecated: bool | str = False
    """True, or the name of the icon to use in its place."""


class TeamFile(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The team file, as it is written."""

    format: int = TEAM_FORMAT
    capitalisation: Capitalisation | None = None
    """The case of tooltips. None keeps a label as it is written, and writes our own text in sentence case."""
    max_length: Annotated[int, Meta(ge=10)] = 140
    """The longest suggested tooltip or infotip, in characters."""
    ignored_rules: frozenset[str] = frozenset()
    severities: dict[str, Severity | Literal["off"]] = {}
    """Severities by a rule's id, where the team differs from the rule's own."""
    meanings: dict[str, str] = {}
    """An icon's name, in lower case, to what it does in the team's products."""
    icons_folder: Path | None = None
    """The team's library: a folder of icons, or a sheet."""
    icons: dict[str, IconNotes] = {}
    """Notes on icons, by their names in the library."""
    icon_colours: tuple[Annotated[str, Meta(pattern=r"^#([0-9a-fA-F]{3}){1,2}\Z")], ...] = ()
    """The only colours that the library's icons may have. Empty allows any."""
    wording: tuple[Wording, ...] = ()


class Team(TeamFile, frozen=True, kw_only=True, dict=True):
    """The conventions in force for one run or request."""

    held_library: str | None = None
    """The key of a library that applies in the place of `icons_folder`: the chosen one, or one that a host lent."""

    def severity_of(self, rule_id: str, usual: Severity | Literal["off"]) -> Severity | None:
        """None for a rule that is off."""
        severity = self.severities.get(rule_id, usual)
        return None if severity == "off" or rule_id in self.ignored_rules else severity

    @cached_property
    def wording_by_key(self) -> dict[str, list[Wording]]:
        by_key: dict[str, list[Wording]] = {}
        for wording in self.wording:
            by_key.setdefault(label_key(wording.label), []).append(wording)
        return by_key
