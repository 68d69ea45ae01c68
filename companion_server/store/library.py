"""The library that the user chose in Figma or the panel: a copy of its files, in the home."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from companion_server.core.errors import StoreError
from companion_server.core.home import home
from companion_server.core.overwriting import write_whole
from companion_server.store.private import make_private_folder

LIBRARY_FORMAT = 1

NamedFile = tuple[str, bytes]
"""A file's path within the library, with forward slashes, and its content."""


class _Heading(msgspec.Struct):
    format: int


class ChosenLibrary(_Heading):
    name: str
    files: list[NamedFile]


def chosen_path() -> Path:
    return home() / "library" / "chosen.msgpack"


def load_chosen() -> ChosenLibrary:
    path = chosen_path()
    try:
        stored = path.read_bytes()
        if msgspec.msgpack.decode(stored, type=_Heading).format > LIBRARY_FORMAT:
            raise StoreError(f"The library store {path} was written by a newer Glyphwise; upgrade to use it.")
        return msgspec.msgpack.decode(stored, type=ChosenLibrary)
    except OSError as error:
        raise StoreError(f"The library store {path} cannot be read: {error.strerror}.") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise StoreError(
            f"The library store {path} is damaged; run `glyphwise library remove`, and choose the library again."
        ) from error


def save_chosen(name: str, files: Sequence[NamedFile]) -> None:
    """Stores a library in place of the last one, unless that is damaged or of a newer format."""
    path = chosen_path()
    if path.exists():
        load_chosen()
    try:
        make_private_folder(path.parent)
    except OSError as error:
        raise StoreError(f"The library cannot be stored in {path.parent}: {error.strerror}.") from error
    write_whole(path, msgspec.msgpack.encode(ChosenLibrary(LIBRARY_FORMAT, name, [*files])))


def delete(path: Path) -> bool:
    """Deletes a file, and says whether it was there."""
    try:
        path.unlink()
    except FileNotFoundError:
        return False
    except OSError as error:
        raise StoreError(f"{path} cannot be removed: {error.strerror}.") from error
    return True
