"""The names that Glyphwise gives to icons, and the words that lead to them."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec


class Term(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An entry of `vocabulary.toml`, which explains the fields."""

    drawn_as: tuple[str, ...] = ()
    means: tuple[str, ...] = ()
    class_: str | None = msgspec.field(default=None, name="class")
    decoration: bool = False


@cache
def vocabulary() -> dict[str, Term]:
    entries = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
    return msgspec.convert(entries, dict[str, Term])


@cache
def names_by_alias() -> dict[str, str]:
    """What icon sets call a drawing, to what we call it."""
    aliases = {alias: name for name, term in vocabulary().items() for alias in term.drawn_as}
    return aliases | {name: name for name in vocabulary()}


@cache
def paper_classes() -> list[str]:
    return sorted({term.class_ for term in vocabulary().values() if term.class_})


def class_of(name: str | None) -> str | None:
    """The name's class among the paper's 29. None for any other name, in the vocabulary or not."""
    term = vocabulary().get(name or "")
    return term.class_ if term else None
