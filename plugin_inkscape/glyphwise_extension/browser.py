"""Opens a link from a process of its own, as a browser may print to our pipes or keep running in the foreground."""

import os
import subprocess
import sys
import webbrowser
from pathlib import Path

from .failure import Failure
from .processes import let_go, outside_environment, start_detached

_PATIENCE_S = 3


def open_link(url: str) -> None:
    search_path = os.pathsep.join([str(Path(__file__).parents[1]), *sys.path])
    opener = start_detached(
        [sys.executable, "-m", "glyphwise_extension.browser", url], {**os.environ, "PYTHONPATH": search_path}
    )
    try:
        if opener.wait(_PATIENCE_S):
            raise Failure("No web browser could be opened; choose a default browser in your system's settings.")
    except subprocess.TimeoutExpired:
        let_go(opener)


if __name__ == "__main__":
    for name in os.environ.keys() - outside_environment().keys():
        del os.environ[name]
    sys.exit(not webbrowser.open(sys.argv[1]))
