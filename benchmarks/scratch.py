"""A home and a companion that belong to one run, so that the user's own are neither used nor disturbed."""

import os
import shutil
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from companion_server.server.process import start_companion, stop_companion
from companion_server.store.settings import Settings, save_port
from companion_server.text import language
from companion_server.vision import second_opinion


@contextmanager
def scratch_home() -> Iterator[Path]:
    """A folder that holds a new Glyphwise home, with the models and nothing else, and an Inkscape profile.

    The picture model is too large to fetch for one run, so it is there only if the user's own home has it.
    """
    with tempfile.TemporaryDirectory(prefix="glyphwise-") as name:
        folder = Path(name)
        for download in language.DOWNLOAD, second_opinion.DOWNLOAD:
            if download.available():
                shutil.copytree(download.folder, folder / "home" / download.folder_name)
        with patch.dict(os.environ, GLYPHWISE_HOME=str(folder / "home"), INKSCAPE_PROFILE_DIR=str(folder / "profile")):
            language.fetch()
            if not second_opinion.DOWNLOAD.available():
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
