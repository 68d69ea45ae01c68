"""Settles what a file says about each control, where rows repeat it, and some only repeat our suggestion."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion_server.results.tips import Wording
from companion_server.tips.wording import subject_of

Part = Literal["tooltip", "infotip"]
PARTS: tuple[Part, ...] = ("tooltip", "infotip")

_PARAMETER = re.compile(r"%(?:\d+\$)?[sdf@]|\{[\w\s,{]+\}|\$\w+\$|^@\w*:?string/")


class ImportedRow(NamedTuple):
    """A row or record of a file, without any suggestion of ours that nobody has taken up."""

    wording: Wording
    place: str = ""
    """Where the user finds it: "line 7", or a hand-off's key."""
    endorsed: frozenset[Part] = frozenset()
    """The parts that are our suggestion, kept by the designer. They give way to an edit."""


class Conflict(Struct):
    label: str
    menu: str
    screen: str
    part: Part
    texts: dict[str, list[str]]
    """Each with its places, where the file has any."""


@dataclass
class Merged:
    wordings: list[Wording] = field(default_factory=list)
    """One for each label and context."""
    conflicts: list[Conflict] = field(default_factory=list)
    """None of their texts is in `wordings`."""
    unedited: int = 0
    with_parameter: int = 0
    """Text such as "Deletes %d files" cannot be shown as it is."""


def merge(entries: Iterable[ImportedRow]) -> Merged:
    merged = Merged()
    by_subject: defaultdict[tuple[str, ...], list[ImportedRow]] = defaultdict(list)
    for entry in entries:
        one = entry.wording
        if not (one.tooltip or one.infotip):
            merged.unedited += 1
        elif any(map(_PARAMETER.search, (one.label, one.tooltip, one.infotip))):
            merged.with_parameter += 1
        else:
            by_subject[subject_of(one)].append(entry)
    for rivals in by_subject.values():
        first = rivals[0].wording
        settled = {}
        for part in PARTS:
            texts = _texts_of(rivals, part)
            settled[part] = next(iter(texts)) if len(texts) == 1 else ""
            if len(texts) > 1:
                merged.conflicts.append(Conflict(first.label, first.menu, first.screen, part, texts))
        if any(settled.values()):
            merged.wordings.append(replace(first, **settled))
    return merged


def _texts_of(rivals: list[ImportedRow], part: Part) -> dict[str, list[str]]:
    stating = [entry for entry in rivals if getattr(entry.wording, part)]
    texts: dict[str, list[str]] = {}
    for entry in [entry for entry in stating if part not in entry.endorsed] or stating:
        texts.setdefault(getattr(entry.wording, part), []).extend(filter(None, [entry.place]))
    return texts
