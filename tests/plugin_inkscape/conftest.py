import pytest

from tests.plugin_inkscape.rig import Extension
from tests.server.rig import new_settings, running


@pytest.fixture(scope="module")
def settings():
    """Of a running companion."""
    settings = new_settings()
    with running(settings):
        yield settings


@pytest.fixture(scope="module")
def extension(tmp_path_factory, settings):
    return Extension(tmp_path_factory.mktemp("profile"), settings)
