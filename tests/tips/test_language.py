import hashlib

import huggingface_hub
import pytest

from companion_server.core.errors import InputError, StoreError
from companion_server.text import language
from companion_server.tips.entries import ranked_entries
from companion_server.tips.query import Query
from companion_server.tips.writer import suggest


@pytest.fixture
def asked(no_language_model, monkeypatch):
    """The files asked of a hub that cannot be reached."""
    names = []

    def download(repository, name, **_):
        names.append(name)
        raise ConnectionError

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda repository, name: None)
    return names


def test_nothing_is_downloaded_unless_allowed(asked):
    assert not language.ready()
    assert asked == []


def test_a_failed_download_is_not_tried_again(asked, capsys):
    for _ in range(2):
        language.allow_fetch()
        assert not language.ready()
    assert len(asked) == 1
    assert "glyphwise setup" in capsys.readouterr().err


def test_a_folder_is_checked_by_hash(no_language_model, tmp_path, monkeypatch):
    monkeypatch.setattr(language, "SHA256", {"onnx/model.onnx": hashlib.sha256(b"model").hexdigest()})
    with pytest.raises(InputError, match="does not hold"):
        language.fetch(tmp_path)
    (tmp_path / "model.onnx").write_bytes(b"other")
    with pytest.raises(StoreError, match="expects"):
        language.fetch(tmp_path)
    assert not language.available()
    (tmp_path / "model.onnx").write_bytes(b"model")
    language.fetch(tmp_path)
    assert language.available()


def test_embeddings_find_an_entry_under_other_words():
    label = "Two-stage verification"
    query = Query(label)
    match, row = ranked_entries(query)[0]
    assert "Two-step verification" in query.index.entries[row].labels
    assert not suggest(label).preselected
    language.remove()
    assert match > ranked_entries(Query(label))[0][0]


@pytest.mark.parametrize(
    ("label", "screen", "sense"), [("Mute", "Video call", "microphone"), ("Archive shipment", "", "shipment")]
)
def test_tips_are_written_without_the_model(no_language_model, label, screen, sense):
    assert sense in suggest(label, screen=screen).infotip
