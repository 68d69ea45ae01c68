"""Starts programs that outlive the extension."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

_INKSCAPES_OWN = ("PYTHON", "LD_LIBRARY_PATH", "LD_PRELOAD", "DYLD_", "GI_TYPELIB_PATH", "FONTCONFIG_")


def outside_environment() -> dict[str, str]:
    """Without the variables that point at Inkscape's Python and libraries, which would break another program."""
    return {name: value for name, value in os.environ.items() if not name.startswith(_INKSCAPES_OWN)}


def start_detached(command: list[str], environment: Mapping[str, str]) -> subprocess.Popen[bytes]:
    """Inkscape waits until our pipes are closed, so the program must not inherit them."""
    return subprocess.Popen(
        command,
        env=environment,
        cwd=Path.home(),  # On Windows, a process in the extension's folder would keep `setup` from replacing it.
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def let_go(process: subprocess.Popen[bytes]) -> None:
    """Python warns when a Popen is dropped while its program runs."""
    process.returncode = 0
