"""Folders for files that hold the key."""

import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

HAS_MODE_BITS = sys.platform != "win32"


def make_private_folder(path: Path) -> None:
    """On Windows it inherits the rights of the user's profile, which is private already.

    There, Python takes mode 0o700 to mean the owner alone, and what an administrator's terminal makes is owned by the
    Administrators. That locks the user out (python/cpython#157876), as `tempfile`'s folders do.
    """
    path.mkdir(mode=0o700 if HAS_MODE_BITS else 0o777, parents=True, exist_ok=True)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """For drafts that are then moved into `parent`. A moved file keeps the rights that it was made with."""
    folder = parent / f".draft-{secrets.token_hex(8)}"
    make_private_folder(folder)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
