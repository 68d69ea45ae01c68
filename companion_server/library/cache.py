"""Keeps what was worked out about each library's files, in memory and in the home. Any of it can be lost unharmed."""

import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from companion_server import __version__
from companion_server.core.errors import GlyphwiseError, reading_model
from companion_server.core.home import SHIPPED_MODELS
from companion_server.core.overwriting import write_whole
from companion_server.library.drawings import SeenFile, digest_of, see_files
from companion_server.store.library import NamedFile, chosen_path
from companion_server.store.private import delete, make_private_folder
from companion_server.vision import identity

CACHE_FORMAT = 2
KEPT_ON_DISK, KEPT_IN_MEMORY = 8, 3
FILES_PER_STEP = 100
PROGRESS_DELAY_S = 2

Steps = Callable[[Sequence[int]], Iterable[int]]
"""Passes the steps of long work through, to show its progress."""


@cache
def _models() -> str:
    """A version that changes with the code and the models that see a drawing."""
    paths = (SHIPPED_MODELS / "encoder.onnx", identity.FOLDER / "cells.npz", identity.FOLDER / "manifest.json")
    with reading_model(SHIPPED_MODELS):
        return f"{CACHE_FORMAT} {__version__} {digest_of(b''.join(path.read_bytes() for path in paths)).hex()}"


class SeenLibrary(msgspec.Struct, kw_only=True, eq=False):
    """One library, as its files were at one time."""

    name: str
    version: str
    """A text that changes when a file does."""
    files: list[SeenFile]
    models: str = msgspec.field(default_factory=_models)


_in_memory: dict[Path, SeenLibrary] = {}
"""The libraries in memory, the last used last. With a read-only home, there are no others."""
_memory_lock = threading.Lock()


def recall(key: str, version: str | None = None) -> SeenLibrary | None:
    """The library that was last kept under the key, if it is of this version."""
    path = _path_of(key)
    pack = _in_memory.get(path)
    if not pack or version not in (None, pack.version):
        pack = _read(path)
    return _held(path, pack) if pack and version in (None, pack.version) else None


def keep(key: str, pack: SeenLibrary) -> SeenLibrary:
    path = _path_of(key)
    with suppress(OSError, GlyphwiseError):
        make_private_folder(path.parent)
        write_whole(path, msgspec.msgpack.encode(pack))
        for stale in sorted(_paths(), key=lambda one: -one.stat().st_mtime_ns)[KEPT_ON_DISK:]:
            stale.unlink()
    return _held(path, pack)


def forget(key: str) -> None:
    path = _path_of(key)
    with _memory_lock:
        _in_memory.pop(path, None)
    delete(path)


def forget_all() -> int:
    """Deletes every kept library, and says how many there were."""
    with _memory_lock:
        _in_memory.clear()
    return sum(map(delete, _paths()))


def work_out(files: Sequence[NamedFile], steps: Steps | None = None) -> list[SeenFile]:
    """What the models see in each file. Only content that is in no kept library is drawn and encoded."""
    packs = filter(None, [*_in_memory.copy().values(), *(_read(path) for path in _paths() if path not in _in_memory)])
    # A mistake quotes its file's name, and may have passed.
    known = {file.digest: file.drawings for pack in packs for file in pack.files if not file.mistakes}
    seen = {
        row: SeenFile(name, digest, known[digest], [])
        for row, (name, data) in enumerate(files)
        if (digest := digest_of(data)) in known
    }
    new = [row for row in range(len(files)) if row not in seen]
    for start in (steps or _with_bar)(range(0, len(new), FILES_PER_STEP)):
        rows = new[start : start + FILES_PER_STEP]
        seen.update(zip(rows, see_files([files[row] for row in rows]), strict=True))
    return [seen[row] for row in range(len(files))]


def _with_bar(starts: Sequence[int]) -> Iterable[int]:
    from tqdm import tqdm

    name = "Reading the library, once"
    return tqdm(
        starts, name, unit=" icons", unit_scale=FILES_PER_STEP, delay=PROGRESS_DELAY_S, leave=False, disable=None
    )


def _held(path: Path, pack: SeenLibrary) -> SeenLibrary:
    with _memory_lock:
        _in_memory.pop(path, None)
        _in_memory[path] = pack
        for stale in [*_in_memory][:-KEPT_IN_MEMORY]:
            del _in_memory[stale]
    return pack


def _read(path: Path) -> SeenLibrary | None:
    with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
        pack = msgspec.msgpack.decode(path.read_bytes(), type=SeenLibrary)
        return pack if pack.models == _models() else None
    return None


def _folder() -> Path:
    return chosen_path().with_name("cache")


def _path_of(key: str) -> Path:
    return _folder() / f"{digest_of(key.encode(errors='surrogateescape')).hex()}.msgpack"


def _paths() -> list[Path]:
    return [*_folder().glob("*.msgpack")]
