from pathlib import Path

import pytest
from hypothesis import settings

EXAMPLES = Path(__file__).parent.parent / "examples"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _shared_home(tmp_path_factory):
    """Keeps every test off the network, and fixtures that outlive one test out of the user's own folders."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GLYPHWISE_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("HF_HUB_OFFLINE", "1")
        yield


@pytest.fixture(autouse=True)
def glyphwise_home(tmp_path_factory, monkeypatch):
    """An empty home for each test."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("GLYPHWISE_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def phone_svg():
    return EXAMPLES / "phone.svg"


@pytest.fixture(scope="session")
def desktop_svg():
    return EXAMPLES / "desktop.svg"
