"""A pretrained model's way into the home, from a hub that the tests run on loopback."""

import hashlib
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import huggingface_hub
import pytest

from companion_server.core.download import Download, Part
from companion_server.core.errors import InputError, StoreError
from companion_server.text import language

CHECKPOINT = b"text tower|vision tower"
TOWER = Part("weights/model.bin", hashlib.sha256(b"vision tower").hexdigest(), size=12, start=11)
FETCH = Download.fetch


@pytest.fixture
def download():
    return Download("toy model", "maker/toy", "toy", [TOWER], "toys are worse")


@pytest.fixture
def hub(monkeypatch):
    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.headers["Range"])
            start = int(self.headers["Range"].removeprefix("bytes=").partition("-")[0])
            self.send_response(server.status)
            self.end_headers()
            self.wfile.write(server.content[start if server.status == 206 else 0 :])

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, server.status, server.content = [], 206, CHECKPOINT
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
        monkeypatch.setattr(huggingface_hub, "hf_hub_url", lambda *_: f"http://127.0.0.1:{server.server_port}/")
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_only_the_wanted_part_is_fetched_and_only_once(download, hub):
    download.fetch()
    download.fetch()
    assert (hub.asked, download.path_of(TOWER).read_bytes()) == (["bytes=11-22"], b"vision tower")
    download.remove()
    assert not download.folder.exists()


def test_a_damaged_copy_is_replaced(download, hub):
    download.fetch()
    download.path_of(TOWER).write_bytes(b"a vision tower")
    download.fetch()
    assert download.path_of(TOWER).read_bytes() == b"vision tower"


@pytest.mark.parametrize(
    ("status", "content", "cause"),
    [(206, CHECKPOINT[:-1], "expects"), (200, CHECKPOINT, "only whole files"), (404, b"", "HTTP 404")],
)
def test_a_bad_answer_is_explained_and_leaves_nothing(download, hub, status, content, cause):
    hub.status, hub.content = status, content
    with pytest.raises(StoreError, match=cause):
        download.fetch()
    assert [path.name for path in download.folder.iterdir()] == ["fetch-attempted"]


def test_nothing_is_downloaded_unless_allowed(download, hub):
    assert not download.ready()
    assert hub.asked == []
    download.may_fetch = True
    assert download.ready()


def test_a_failed_download_is_not_tried_again(download, hub, capsys):
    hub.status = 503
    for _ in range(2):
        download.may_fetch = True
        assert not download.ready()
    assert len(hub.asked) == 1
    assert "toys are worse; `glyphwise setup`" in capsys.readouterr().err


@pytest.mark.parametrize("content", [CHECKPOINT, b"vision tower"])
def test_a_folder_holds_the_hubs_file_or_another_homes_copy(download, tmp_path, content):
    with pytest.raises(InputError, match="does not hold"):
        download.fetch(tmp_path)
    (tmp_path / "model.bin").write_bytes(b"other")
    with pytest.raises(StoreError, match="expects"):
        download.fetch(tmp_path)
    assert not download.available()
    (tmp_path / "model.bin").write_bytes(content)
    download.fetch(tmp_path)
    assert download.path_of(TOWER).read_bytes() == b"vision tower"


def test_a_copy_in_the_hubs_cache_is_used_and_left_there(download, tmp_path, monkeypatch):
    cached = tmp_path / "cached.bin"
    cached.write_bytes(CHECKPOINT)
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda repository, name: str(cached))

    download.fetch()
    assert download.available()
    download.remove()
    assert cached.exists()


def test_setup_takes_what_a_folder_has_and_doctor_says_what_is_weaker(glyphwise, settings, tmp_path, monkeypatch):
    monkeypatch.setattr(Download, "fetch", FETCH)
    folder = language.DOWNLOAD.folder.rename(tmp_path / "models")

    assert "does not hold" in glyphwise("setup", "--model-from", tmp_path, status=2)
    said = glyphwise("setup", "--model-from", folder)
    assert "Language model: ready" in said
    assert "fewer custom" in said
    assert "Not downloaded, so fewer custom" in glyphwise("doctor")
    glyphwise("setup", "--remove")
    assert not [path for name in ("minilm", "siglip2") if (path := language.DOWNLOAD.folder.with_name(name)).exists()]
