import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import settings

from companion_server.core.remembering import forget
from companion_server.text import language
from companion_server.vision import second_opinion

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
DOWNLOADS = ROOT / "build" / "test-home"
"""A home that holds the sentence model and nothing else. It is kept, so only the first run goes online."""

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def _installed_home(tmp_path_factory):
    folder = shutil.copytree(DOWNLOADS, tmp_path_factory.mktemp("home"), copy_function=os.symlink, dirs_exist_ok=True)
    with mock.patch.dict(os.environ, GLYPHWISE_HOME=str(folder)):
        second_opinion.DOWNLOAD.decline()
    return folder


def _fetch_downloads():
    """In a process of its own, as the hub's client decides on import whether it is offline."""
    script = [sys.executable, "-c", "from companion_server.text import language; language.fetch()"]
    done = subprocess.run(script, env=os.environ | {"GLYPHWISE_HOME": str(DOWNLOADS)}, capture_output=True, text=True)
    if done.returncode:
        pytest.exit(f"The tests need the sentence model. {done.stderr.splitlines()[-1]}", returncode=2)


def pytest_sessionstart(session):
    if not hasattr(session.config, "workerinput"):  # Under xdist, once for all the workers.
        _fetch_downloads()


@pytest.fixture(scope="session", autouse=True)
def _shared_home(tmp_path_factory):
    """Keeps every test off the network, and fixtures that outlive one test out of the user's own folders."""
    load = language._model
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GLYPHWISE_HOME", str(_installed_home(tmp_path_factory)))
        patch.setenv("HF_HUB_OFFLINE", "1")
        patch.setenv("HF_HUB_CACHE", str(tmp_path_factory.mktemp("hub")))
        # The model is kept in memory for each folder. Following the links makes all the tests' homes share one.
        patch.setattr(language, "_model", lambda folder: load((folder / "tokenizer.json").resolve().parent))
        yield


@pytest.fixture(autouse=True)
def glyphwise_home(tmp_path_factory, monkeypatch):
    """A new home for each test, as in the default installation: it holds links to the sentence model's files."""
    forget()
    folder = _installed_home(tmp_path_factory)
    monkeypatch.setenv("GLYPHWISE_HOME", str(folder))
    return folder


@pytest.fixture
def no_language_model(glyphwise_home, monkeypatch):
    """The home of someone who could not download the sentence model."""
    language.remove()
    monkeypatch.setattr(language.DOWNLOAD, "may_fetch", False)


@pytest.fixture(scope="session")
def phone_svg():
    return EXAMPLES / "phone.svg"


@pytest.fixture(scope="session")
def desktop_svg():
    return EXAMPLES / "desktop.svg"
