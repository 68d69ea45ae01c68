"""The library that the user chose in Figma or the panel: a copy of its files, in the home."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from companion_server.core.home import home
from companion_server.store.private import read_private, write_private

LIBRARY_FORMAT = 1

NamedFile = tuple[str, bytes]
"""A file's path within the library, with forward slashes, and its content."""


class ChosenLibrary(msgspec.Struct):
    format: int
    name: str
    files: list[NamedFile]


def chosen_path() -> Path:
    return home() / "library" / "chosen.msgpack"


def load_chosen() -> ChosenLibrary:
    remedy = "run `glyphwise library remove`, and choose the library again"
    return read_private(chosen_path(), ChosenLibrary, LIBRARY_FORMAT, remedy)


def save_chosen(name: str, files: Sequence[NamedFile]) -> None:
    """Stores a library in place of the last one, unless that is damaged or of a newer format."""
    if chosen_path().exists():
        load_chosen()
    write_private(chosen_path(), msgspec.msgpack.encode(ChosenLibrary(LIBRARY_FORMAT, name, [*files])), replace=True)
