"""The `checksum` column of an export, by which an import tells a writer's edit from what we wrote there."""

import hashlib
import re
from collections.abc import Collection
from typing import NamedTuple

from companion_server.results.tips import PARTS, Part

_TEAMS = re.compile(r"-(T?I?)(\d{1,15})$")


class ExportedState(NamedTuple):
    unchanged: frozenset[Part]
    teams_parts: frozenset[Part]
    """The parts that were people's text when they were exported."""
    as_of_ms: int
    """The time of the newest edit that the export knew of."""


def checksum_of(tooltip: str, infotip: str, teams_parts: Collection[Part] = (), as_of_ms: int = 0) -> str:
    """Copies of the text would be caught by a find and replace. The letters keep a spreadsheet from seeing a number."""
    digests = (hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:6] for text in (tooltip, infotip))
    teams = "".join(part[0].upper() for part in PARTS if part in teams_parts)
    return "t{}-i{}".format(*digests) + (f"-{teams}{as_of_ms}" if teams else "")


def checked(checksum: str, tooltip: str, infotip: str) -> ExportedState:
    digests = zip(PARTS, checksum_of(tooltip, infotip).split("-"), strict=True)
    unchanged = frozenset(part for part, digest in digests if digest in checksum.split("-"))
    letters, as_of_ms = teams.groups() if (teams := _TEAMS.search(checksum)) else ("", "0")
    return ExportedState(unchanged, frozenset(part for part in PARTS if part[0].upper() in letters), int(as_of_ms))
