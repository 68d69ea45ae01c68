"""Reads the library's TOML files."""

import hashlib
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from msgspec import Struct

import companion_server.tips
from companion_server.core.errors import InputError
from companion_server.tips.index import Action, Feature, Gloss, Pattern
from companion_server.tips.phrases import SLOTS

LIBRARY_FOLDER = Path(companion_server.tips.__file__).with_name("library")


class _Glossary(Struct, forbid_unknown_fields=True):
    things: dict[str, str]
    context: list[str] = []


class _File(Struct, forbid_unknown_fields=True):
    written_by: str
    context: list[str] = []
    action: list[Action] = []
    entry: list[Feature] = []
    pattern: list[Pattern] = []
    leads: dict[str, str] = {}
    glossary: list[_Glossary] = []


@dataclass
class Library:
    domains: dict[str, list[str]] = field(default_factory=dict)
    actions: list[Action] = field(default_factory=list)
    entries: list[Feature] = field(default_factory=list)
    patterns: list[Pattern] = field(default_factory=list)
    leads: dict[str, str] = field(default_factory=dict)
    glosses: dict[str, list[Gloss]] = field(default_factory=dict)

    @property
    def digest(self) -> str:
        """Of what the files say, so that a comment or a line ending does not make the index stale."""
        return hashlib.sha256(msgspec.json.encode(self)).hexdigest()


def read_library(folder: Path = LIBRARY_FOLDER) -> Library:
    library = Library()
    for path in sorted(folder.glob("*.toml")):
        file = _read_file(path)
        library.domains[path.stem] = file.context
        library.actions += [msgspec.structs.replace(action, domain=path.stem) for action in file.action]
        library.entries += [msgspec.structs.replace(entry, domain=path.stem) for entry in file.entry]
        library.patterns += file.pattern
        library.leads |= file.leads
        for group in file.glossary:
            for names, clause in group.things.items():
                for name in names.split(", "):
                    gloss = Gloss(says=[clause], context=group.context, domain=path.stem)
                    library.glosses.setdefault(name, []).append(gloss)
    return library


def _read_file(path: Path) -> _File:
    try:
        file = msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8")), _File)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise InputError(f"The library file {path} has a mistake: {error}.") from error
    if unknown := set(re.findall(r"\{(\w+)\}", msgspec.json.encode(file).decode())) - SLOTS:
        raise InputError(f"The library file {path} has the unknown slot {{{min(unknown)}}}.")
    return file
