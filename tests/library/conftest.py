import pytest

from companion_server.library import cache
from companion_server.library.drawings import see_files
from tests.public_icons import artwork

LIBRARY = {"Home": "house", "Dunning": "banana", "Reconcile": "scale", "Files": "folder", "Settings": "settings"}
"""Labels, with the public icon that the team draws each as."""


@pytest.fixture
def project(tmp_path):
    """A folder with a team file and its icons."""
    (tmp_path / "icons").mkdir()
    for label, name in LIBRARY.items():
        (tmp_path / "icons" / f"{label.lower()}.svg").write_text(artwork(name))
    (tmp_path / "glyphwise.toml").write_text('icons_folder = "icons"')
    return tmp_path


@pytest.fixture
def drawn(monkeypatch):
    """The names of the files that are drawn and encoded from now on."""
    names = []
    monkeypatch.setattr(cache, "see_files", lambda files: names.extend(dict(files)) or see_files(files))
    return names


@pytest.fixture(autouse=True)
def _new_process(monkeypatch):
    monkeypatch.setattr(cache, "_in_memory", {})
