"""Describes a bug of ours in text that a user can paste into a public issue."""

import platform
import traceback
from pathlib import Path

from companion_server import __version__

APOLOGY = "Glyphwise ran into a bug of its own. Please report it with these lines, which hold nothing of your design:"


def bug_report(error: BaseException) -> str:
    """Exception messages and folders are left out, as they may quote a design or name the user."""
    lines = [APOLOGY, f"  glyphwise {__version__}, Python {platform.python_version()}, {platform.platform(terse=True)}"]
    for frame in traceback.extract_tb(error.__traceback__):
        lines.append(f"  {Path(*Path(frame.filename).parts[-2:]).as_posix()}:{frame.lineno} in {frame.name}")
    lines.append(f"  {type(error).__name__}")
    return "\n".join(lines)
