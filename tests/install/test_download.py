"""Where the language model goes on its way from the hub."""

import hashlib

import huggingface_hub
import pytest

from companion_server.text import language

NAME = "onnx/model.onnx"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("GLYPHWISE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(language, "SHA256", {NAME: hashlib.sha256(b"model").hexdigest()})
    return tmp_path / "home"


def test_a_download_leaves_nothing_that_removing_would_miss(home, monkeypatch):
    def download(repository, name, *, local_dir, token):
        assert home in local_dir.parents
        (local_dir / name).parent.mkdir(parents=True)
        (local_dir / name).write_bytes(b"model")
        return local_dir / name

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)

    language.fetch()
    assert len(list(home.rglob("*.onnx"))) == 1
    language.remove()
    assert not list(home.iterdir())


def test_a_copy_in_the_hubs_cache_is_used_and_left_there(tmp_path, monkeypatch):
    cached = tmp_path / "cached.onnx"
    cached.write_bytes(b"model")
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda repository, name: str(cached))

    language.fetch()
    assert language.available()
    language.remove()
    assert cached.exists()
