import pytest

from companion_server.library import sources
from tests.drawing import svg
from tests.library.conftest import LIBRARY
from tests.plugin_inkscape.rig import overlay_text
from tests.public_icons import artwork, sidebar

WITH_A_CART = svg(*sidebar(LIBRARY, 3, name="shopping-cart"))


@pytest.fixture
def saved_as(tmp_path):
    (tmp_path / "art" / "nav").mkdir(parents=True)
    for label, name in LIBRARY.items():
        (tmp_path / "art" / "nav" / f"{label.lower()}.svg").write_text(artwork(name))
    (tmp_path / "art" / "notes.txt").write_text("Private")
    (tmp_path / "glyphwise.toml").write_text('icons_folder = "art"')
    return {"DOCUMENT_PATH": str(tmp_path / "app" / "inbox.svg")}


def test_the_librarys_icons_are_sent_only_when_they_have_changed(extension, saved_as, tmp_path, monkeypatch):
    loans, lend = [], sources.lend
    monkeypatch.setattr(sources, "lend", lambda *loan: loans.append(dict(loan[3])) or lend(*loan))
    for _ in range(2):
        assert "not-in-library" in overlay_text(extension.run("check", WITH_A_CART, environment=saved_as))
    assert [sorted(files) for files in loans] == [sorted(f"nav/{label.lower()}.svg" for label in LIBRARY)]

    (tmp_path / "art" / "nav" / "files.svg").write_text(artwork("shopping-cart"))
    assert "not-in-library" not in overlay_text(extension.run("check", WITH_A_CART, environment=saved_as))
    assert len(loans) == 2


def test_a_missing_icons_folder_is_named(extension, saved_as, tmp_path):
    (tmp_path / "glyphwise.toml").write_text('icons_folder = "gone"')
    assert extension.failure("check", WITH_A_CART, environment=saved_as).endswith("gone, which is no folder or file.")
