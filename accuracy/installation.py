"""The installation that figures are taken on."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from unittest.mock import patch

from companion_server.text import language
from companion_server.vision import second_opinion


@contextmanager
def default_installation(*, with_second_opinion: bool = False) -> Iterator[None]:
    """A new home with the downloaded models, so that nobody's team file, wording or studies move a figure."""
    with TemporaryDirectory() as home, patch.dict(os.environ, GLYPHWISE_HOME=home):
        language.fetch()
        if with_second_opinion:
            second_opinion.DOWNLOAD.fetch()
        else:
            second_opinion.DOWNLOAD.decline()
        yield
