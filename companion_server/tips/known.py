"""Our own tips that have been worked out already. The team's wording is laid over them afresh each time."""

from collections.abc import Callable

import msgspec

from companion_server.core.remembering import Memory, digest
from companion_server.results.tips import Tip
from companion_server.store.team import Team
from companion_server.text import language
from companion_server.tips.confidence import Evidence

_tips: Memory[tuple[Tip, Evidence]] = Memory(4096)


def known_or(write: Callable[[Team], tuple[Tip, Evidence]], team: Team, *asked: object) -> tuple[Tip, Evidence]:
    """The tip for what is `asked`. `write` sees only those conventions of the team that it is remembered under."""
    style = Team(capitalisation=team.capitalisation, max_length=team.max_length, meanings=team.meanings)
    tip, evidence = _tips.one(digest(msgspec.json.encode((style, asked)), language.ready()), lambda: write(style))
    return msgspec.structs.replace(tip), evidence
