"""Settles what a file says about each control, where rows repeat it, and some only repeat what we exported."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from companion_server.results.tips import Part, Wording
from companion_server.tips.scopes import identity, within
from companion_server.tips.wording import WordingText, joined

_PARAMETER = re.compile(r"%(?:\d+\$)?[sdf@]|\{[\w\s,{]+\}|\$\w+\$|^@\w*:?string/")


class ImportedRow(NamedTuple):
    """A row or record of a file, without any suggestion of ours that nobody has taken up."""

    texts: list[WordingText]
    place: str = ""
    """Where the user finds the row: "line 7", or a hand-off's key."""
    unchanged: frozenset[Part] = frozenset()
    """The parts that are as we exported them. They give way to an edit."""


class Conflict(Struct):
    label: str
    menu: str
    screen: str
    part: Part
    texts: dict[str, list[str]]
    """Each text with its places, where the file has any."""


@dataclass
class Merged:
    texts: list[WordingText] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)
    """The controls that were given different texts. None of those texts is in `texts`."""
    unedited: int = 0
    with_parameter: int = 0
    """How many rows were left out for a parameter: "Deletes %d files" cannot be shown as it is."""

    @property
    def wordings(self) -> list[Wording]:
        return joined(self.texts)


def merge(rows: Iterable[ImportedRow]) -> Merged:
    merged = Merged()
    by_subject: defaultdict[tuple[str, ...], list[tuple[WordingText, ImportedRow]]] = defaultdict(list)
    for row in rows:
        if not row.texts:
            merged.unedited += 1
        elif any(_PARAMETER.search(text.subject.label) or _PARAMETER.search(text.text) for text in row.texts):
            merged.with_parameter += 1
        else:
            for text in row.texts:
                by_subject[text.part, *identity(text.subject)].append((text, row))
    for rivals in by_subject.values():
        _settle([(text, row) for text, row in rivals if text.part not in row.unchanged] or rivals, merged)
    return merged


def _settle(rivals: list[tuple[WordingText, ImportedRow]], merged: Merged) -> None:
    """Twins that were given different texts keep one each, where the file tells them apart."""
    texts = [text for text, _ in rivals]
    if len({text.text for text in texts}) == 1:
        merged.texts += dict.fromkeys(texts)
        return
    apart = [one._replace(subject=within("control", one.made_at)) for one in texts if one.made_at and one.made_at.key]
    if len({one.subject for one in apart}) == len(texts):
        merged.texts += apart
        return
    places: dict[str, list[str]] = {}
    for text, row in rivals:
        places.setdefault(text.text, []).extend(filter(None, [row.place]))
    subject = texts[0].subject
    merged.conflicts.append(Conflict(subject.label, subject.menu, subject.screen, texts[0].part, places))
