"""Reads many icon files, a batch at a time."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from companion_server.core.errors import InputError
from companion_server.core.scene import Pixels
from companion_server.readers import read_design_bytes
from companion_server.readers.icon import read_icons

BATCH = 64


def read_icon_files(paths: Sequence[Path]) -> Iterator[Pixels | InputError]:
    """One result for each path, in order."""
    for start in range(0, len(paths), BATCH):
        files = [_file_at(path) for path in paths[start : start + BATCH]]
        icons = iter(read_icons([file for file in files if not isinstance(file, InputError)]))
        yield from (file if isinstance(file, InputError) else next(icons) for file in files)


def _file_at(path: Path) -> tuple[bytes, str] | InputError:
    try:
        return read_design_bytes(path), path.name
    except InputError as error:
        return error
