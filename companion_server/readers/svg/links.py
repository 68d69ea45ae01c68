"""The bytes behind a link: those that it holds itself, or a file in the document's own folder."""

import binascii
import os
from collections.abc import Container
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes, urlsplit

from companion_server.core.errors import InputError, LimitError
from companion_server.readers.files import read_bytes


def linked_bytes(link: str, folder: Path | None, suffixes: Container[str]) -> bytes | None:
    """What a link leads to.

    None if it is missing, of another kind, or outside the folder, where no link is followed.
    """
    if link.startswith("data:"):
        header, _, content = link.partition(",")
        data = unquote_to_bytes(content)
        try:
            return binascii.a2b_base64(data + b"==") if header.endswith("base64") else data
        except binascii.Error:
            return b""
    path = folder and _file_within(folder.resolve(), link)
    try:
        return read_bytes(path) if path and path.suffix.lower() in suffixes else None
    except LimitError:
        raise
    except InputError:
        return None


def link_name(link: str) -> str:
    """A link without its folders or its query, as reports go to other people."""
    path, mark, fragment = link.partition("#")
    return unquote(path.partition("?")[0].replace("\\", "/").rstrip("/").rpartition("/")[2]) + mark + fragment


def _file_within(folder: Path, link: str) -> Path | None:
    from urllib.request import url2pathname

    try:
        url = urlsplit(link)
        if url.scheme not in ("", "file") or url.netloc:
            return None
        named = Path(os.path.normpath(folder / url2pathname(url.path)))
        # Tested before it is resolved too: on Windows, resolving a network path already connects to its host.
        if not named.is_relative_to(folder) or not (path := named.resolve()).is_relative_to(folder):
            return None
        return path if path.is_file() else None
    except (OSError, ValueError, RuntimeError):
        return None
