"""The files and folders in the home that are for the user alone."""

import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from companion_server.core.errors import StoreError

HAS_MODE_BITS = sys.platform != "win32"

T = TypeVar("T")


def make_private_folder(path: Path) -> None:
    """Makes a folder for the user alone.

    On Windows it inherits the rights of the user's profile, which is private already. There, Python takes mode 0o700 to
    mean the owner alone, and what an administrator's terminal makes is owned by the Administrators. That locks the user
    out (python/cpython#157876), as `tempfile`'s folders do.
    """
    path.mkdir(mode=0o700 if HAS_MODE_BITS else 0o777, parents=True, exist_ok=True)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A folder for drafts that are then moved into `parent`. A moved file keeps the rights that it was made with."""
    folder = parent / f".draft-{secrets.token_hex(8)}"
    make_private_folder(folder)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


class _Format(msgspec.Struct):
    format: int


def read_private(path: Path, kind: type[T], newest_format: int, remedy: str) -> T:
    """Reads a `.json` or a `.msgpack` file that has a `format`. `remedy` says what to do if it is damaged."""
    decode = msgspec.msgpack.decode if path.suffix == ".msgpack" else msgspec.json.decode
    try:
        stored = path.read_bytes()
        if decode(stored, type=_Format).format > newest_format:
            raise StoreError(f"{path} was written by a newer Glyphwise; upgrade this one.")
        return decode(stored, type=kind)
    except OSError as error:
        raise StoreError(f"{path} cannot be read: {error.strerror}.") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise StoreError(f"{path} is damaged; {remedy}.") from error


def delete(path: Path) -> bool:
    """Deletes a file, and says whether it was there."""
    try:
        path.unlink()
    except FileNotFoundError:
        return False
    except OSError as error:
        raise StoreError(f"{path} cannot be deleted: {error.strerror}.") from error
    return True


def write_private(path: Path, content: bytes, *, replace: bool) -> None:
    """The file appears whole, and is private to the user from its first byte."""
    try:
        make_private_folder(path.parent)
        with scratch_folder(path.parent) as folder:
            draft = folder / path.name
            draft.touch(mode=0o600)
            draft.write_bytes(content)
            if replace:
                draft.replace(path)
            else:
                # Of two processes that start together, the second must take the key of the first.
                with suppress(FileExistsError):
                    path.hardlink_to(draft)
    except OSError as error:
        raise StoreError(f"{path} cannot be written: {error.strerror}.") from error
