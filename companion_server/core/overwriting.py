"""Writes the user's files so that nothing is lost: whole or not at all, and not over what is theirs."""

import errno
import os
import secrets
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from companion_server.core.errors import InputError

DISK_FULL = "the disk is full; free some space, and try again"


def is_disk_full(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def write_whole(path: Path, content: bytes) -> None:
    """Writes a file in one step. After a failure or a kill, whatever was at `path` is still there."""
    try:
        if path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
            path.write_bytes(content)
        else:
            _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise InputError(
            f"{path} cannot be written: {DISK_FULL if is_disk_full(error) else error.strerror}."
        ) from error


def _replace(path: Path, content: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")
    draft = path.with_name(f".glyphwise-{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # There is no old file, or the disk knows no permissions.
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def ensure_replaceable(path: Path, is_ours: Callable[[bytes], bool], kind: str) -> None:
    """Refuses a path before a command's slow work rather than after it. `kind` is what is written: "a report"."""
    if not path.parent.is_dir():
        raise InputError(f"{path} cannot be written: there is no folder {path.parent}.")
    if would_lose(path, is_ours):
        raise InputError(f"{path} is not {kind} as Glyphwise wrote it, so it is not replaced; name a new file.")


def would_lose(path: Path, is_dispensable: Callable[[bytes], bool]) -> bool:
    """Whether writing to `path` destroys anything. A device or an empty file has nothing to lose."""
    try:
        content = path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise InputError(f"{path} cannot be read, so it is not replaced: {error.strerror}.") from error
    return bool(content) and not is_dispensable(content)
