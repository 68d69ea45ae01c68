"""Lends the companion the icons that a team file names, as it opens no path of ours."""

from __future__ import annotations

import hashlib
import os
from base64 import b64encode
from pathlib import Path
from typing import Any, Iterator

from . import companion
from .failure import Failure

SUFFIXES = (".svg", ".svgz", ".png", ".jpg", ".jpeg", ".webp")
MAX_FILES = 20_000
MAX_BYTES = 180 * 2**20
"""As base64, they must fit into one message."""


def with_library(text: str, team_file: Path) -> str | dict[str, str]:
    """The team as a request carries it. The icons are sent only when the companion does not hold them as they are."""
    named = companion.ask({"type": "icons-folder", "team": text})["path"] if "icons_folder" in text else None
    if not named:
        return text
    folder = team_file.resolve().parent / os.path.expanduser(named)  # noqa: PTH111 - Path's raises for an unknown user
    if not os.path.exists(folder):  # noqa: PTH110 - Path's raises in a locked folder
        raise Failure(
            f"The team file {team_file} has a mistake: `icons_folder` is {folder}, which is no folder or file."
        )
    paths = sorted(_files_under(folder)) if folder.is_dir() else [str(folder)]
    if len(paths) > MAX_FILES:
        raise Failure(f"The library {folder} has more than {MAX_FILES:,} files, the most that Glyphwise reads.")
    loan = {"type": "lend-library", "place": _digest(str(folder)), "version": _digest("\n".join(map(_stamp, paths)))}
    if not companion.ask(loan)["held"]:
        companion.ask({**loan, "name": _as_text(folder.resolve().name), "files": list(_contents(folder, paths))})
    return {"text": text, "place": loan["place"]}


def _files_under(folder: Path) -> Iterator[str]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if name[0] != "." and name not in ("node_modules", "__MACOSX")]
        yield from (parent + os.sep + name for name in files if name[0] != "." and name.lower().endswith(SUFFIXES))


def _stamp(path: str) -> str:
    try:
        status = os.stat(path)  # noqa: PTH116 - making thousands of Paths takes longer than asking about them
    except OSError:
        return path
    return f"{path} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _contents(folder: Path, paths: list[str]) -> Iterator[dict[str, Any]]:
    room = MAX_BYTES
    for path in map(Path, paths):
        try:
            room -= path.stat().st_size
            if room < 0:
                raise Failure(f"The library {folder} holds more than {MAX_BYTES // 2**20} MB; keep only icons in it.")
            data = path.read_bytes()
        except OSError as error:
            raise Failure(f"{path} in your library cannot be read: {error.strerror}.") from error
        name = path.name if path == folder else path.relative_to(folder).as_posix()
        yield {"kind": "file", "name": _as_text(name), "data": b64encode(data).decode()}


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()


def _as_text(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")
