"""The installation that figures are taken on."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from unittest.mock import patch

from companion_server.text import language
from companion_server.vision import second_opinion


@contextmanager
def default_installation() -> Iterator[None]:
    """A new home with the sentence model alone, so that nobody's team file, wording or studies move a figure."""
    with TemporaryDirectory() as home, patch.dict(os.environ, GLYPHWISE_HOME=home):
        language.fetch()
        second_opinion.DOWNLOAD.decline()
        yield
