"""Near misses that people are known to misread."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec

from companion_server.meaning.words import leading
from companion_server.text.lexicon import singular_of
from companion_server.text.words import words_of


class Trap(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An entry of `traps.toml`, which explains the fields."""

    drawn: frozenset[str]
    for_: frozenset[str] = msgspec.field(name="for")
    says: str
    use: str
    unless: frozenset[str] = frozenset()
    sure: bool = False


def trap_for(drawing: str, function: str) -> Trap | None:
    said = set(map(singular_of, words_of(function)))
    return next(
        (
            trap
            for trap in _traps()
            if drawing in trap.drawn and leading(function, trap.for_) and not trap.unless & said
        ),
        None,
    )


@cache
def _traps() -> list[Trap]:
    table = tomllib.loads(Path(__file__).with_name("traps.toml").read_text(encoding="utf-8"))
    return msgspec.convert(table["trap"], list[Trap])
