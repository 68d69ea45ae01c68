"""Keeps a command from writing over a file of the user's."""

from collections.abc import Callable
from pathlib import Path

from companion_server.core.errors import InputError


def would_lose(path: Path, is_dispensable: Callable[[bytes], bool]) -> bool:
    """Whether writing to `path` destroys anything. A device or an empty file has nothing to lose."""
    try:
        content = path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise InputError(f"{path} cannot be read, so it is not replaced: {error.strerror}.") from error
    return bool(content) and not is_dispensable(content)
