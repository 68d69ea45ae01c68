"""A home and a companion that belong to one run, so that the user's own are neither used nor disturbed."""

import os
import shutil
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from companion_server.core.home import home
from companion_server.server.process import start_companion, stop_companion
from companion_server.store.settings import Settings, save_port
from companion_server.text import language
from companion_server.vision import second_opinion


@contextmanager
def scratch_home() -> Iterator[Path]:
    """A folder that holds a new Glyphwise home, with the language model and nothing else, and an Inkscape profile."""
    with tempfile.TemporaryDirectory(prefix="glyphwise-") as name:
        folder = Path(name)
        if language.available():
            shutil.copytree(home() / "minilm", folder / "home/minilm")
        with patch.dict(os.environ, GLYPHWISE_HOME=str(folder / "home"), INKSCAPE_PROFILE_DIR=str(folder / "profile")):
            language.fetch()
            second_opinion.DOWNLOAD.decline()
            yield folder


def _free_settings() -> Settings:
    """Saves a free port in the present home."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return save_port(probe.getsockname()[1])


@contextmanager
def own_companion() -> Iterator[tuple[Settings, int]]:
    """Its settings and process id, as soon as it listens."""
    settings = _free_settings()
    pid = start_companion(settings).pid
    try:
        yield settings, pid
    finally:
        stop_companion(settings)
