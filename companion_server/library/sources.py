"""Where a library comes from: the team file's folder, a copy of it that a host lent, or the user's choice."""

import os
import threading
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from companion_server.core.errors import InputError, LimitError
from companion_server.library import cache
from companion_server.library.cache import SeenLibrary, Steps
from companion_server.library.drawings import SeenFile, digest_of
from companion_server.readers import designs_under
from companion_server.readers.files import read_bytes
from companion_server.store.library import NamedFile, chosen_path, load_chosen, save_chosen
from companion_server.store.private import delete
from companion_server.store.team import CHOSEN_LIBRARY, Team

MAX_FILES = 20_000

_working = threading.Lock()
"""Requests that come together wait for one of them to read a changed library."""


def pack_of(team: Team) -> SeenLibrary | None:
    """The team's library as it was last worked out, brought up to date. None when the team has no library."""
    if team.held_library == CHOSEN_LIBRARY:
        return _current(CHOSEN_LIBRARY, [str(chosen_path())], _read_chosen)
    if team.held_library:
        lost = "The library that came with this design is no longer held; open the panel from Inkscape again."
        return cache.recall(team.held_library) or _pack_with_mistake(lost)
    if not (folder := team.icons_folder):
        return None
    if not folder.exists():
        raise InputError(f"The team file names {folder} as its icons folder, but there is no such folder or file.")
    paths = sorted(designs_under(folder)) if folder.is_dir() else [str(folder)]
    _check_count(len(paths), folder.name)
    return _current(f"folder {folder}", paths, lambda version: _read_folder(folder, paths, version))


def lent_key(place: str) -> str:
    """What a `Team` calls the library that a host lent from this place."""
    return f"lent {place}"


def is_lent(place: str, version: str) -> bool:
    return cache.recall(lent_key(place), version) is not None


def lend(place: str, version: str, name: str, files: Sequence[NamedFile], steps: Steps) -> None:
    _check_count(len(files), name)
    with _working:
        cache.keep(lent_key(place), SeenLibrary(name=name, version=version, files=cache.work_out(files, steps)))


def choose(name: str, files: Sequence[NamedFile], steps: Steps) -> None:
    """Makes the files the user's library. If they hold no icon, the last choice stays."""
    _check_count(len(files), name)
    with _working:
        seen = cache.work_out(files, steps)
        if not any(file.drawings for file in seen):
            raise InputError(next((mistake for file in seen for mistake in file.mistakes), no_icons_in(name)))
        save_chosen(name, files)
        cache.keep(CHOSEN_LIBRARY, SeenLibrary(name=name, version=_version_of([str(chosen_path())]), files=seen))


def remove_chosen() -> bool:
    """Removes the chosen library, and says whether there was one."""
    cache.forget(CHOSEN_LIBRARY)
    return delete(chosen_path())


def no_icons_in(name: str) -> str:
    return f'The library "{name}" has no icon in it; it takes SVG and PNG files.'


def _current(key: str, paths: Sequence[str], read: Callable[[str], SeenLibrary]) -> SeenLibrary:
    version = _version_of(paths)
    if pack := cache.recall(key, version):
        return pack
    with _working:
        return cache.recall(key, version) or cache.keep(key, read(version))


def _version_of(paths: Iterable[str]) -> str:
    return digest_of(os.fsencode("\n".join(map(_stamp_of, paths)))).hex()


def _stamp_of(path: str) -> str:
    """The time of the last change of status also moves when a copy keeps its date, and when rights are granted."""
    try:
        status = os.stat(path)  # noqa: PTH116 - making thousands of Paths takes longer than asking about them
    except OSError:
        return path
    return f"{path} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _read_chosen(version: str) -> SeenLibrary:
    chosen = load_chosen()
    return SeenLibrary(name=chosen.name, version=version, files=cache.work_out(chosen.files))


def _read_folder(folder: Path, paths: Sequence[str], version: str) -> SeenLibrary:
    files, unread = [], []
    for path in map(Path, paths):
        name = _as_text(path.name if path == folder else path.relative_to(folder).as_posix())
        try:
            files.append((name, read_bytes(path)))
        except InputError as error:  # A report names no folder of the user's.
            unread.append(SeenFile(name, b"", [], [_as_text(str(error)).replace(_as_text(str(path)), name)]))
    seen = cache.work_out(files)
    if folder.is_file() and [drawing.layer for file in seen for drawing in file.drawings] == [""]:
        seen[0].drawings, seen[0].mistakes = [], [f"{seen[0].name} is no sheet; give each of its icons a named layer."]
    return SeenLibrary(name=_as_text(folder.resolve().name), version=version, files=seen + unread)


def _as_text(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")


def _pack_with_mistake(mistake: str) -> SeenLibrary:
    return SeenLibrary(name="", version="", files=[SeenFile("", b"", [], [mistake])])


def _check_count(files: int, name: str) -> None:
    if files > MAX_FILES:
        raise LimitError(f'The library "{name}" has more than {MAX_FILES:,} files, the most that Glyphwise reads.')
