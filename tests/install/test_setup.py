import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from companion_server.core.errors import StoreError
from companion_server.install.autostart import login_item
from companion_server.server import process
from companion_server.store.settings import load_settings, settings_path
from companion_server.text import language
from companion_server.tips import wording
from tests.server.rig import free_port


@pytest.fixture
def extension(machine):
    return machine.user_folder / ".config/inkscape/extensions/glyphwise"


@pytest.fixture
def stranger(settings):
    """Another program on our port."""

    class Silent(BaseHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", settings.port), Silent) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield
        server.shutdown()


def problems(glyphwise):
    lines = map(json.loads, glyphwise("doctor", "--json").splitlines())
    return {line["subject"]: line["message"] for line in lines if line["state"] == "problem"}


def test_both_plugins_get_the_key_and_the_port_in_private(glyphwise, extension, glyphwise_home):
    port = free_port()

    output = glyphwise("setup", "--port", port)

    key, figma = load_settings().key, glyphwise_home / "figma-plugin"
    connection = json.loads((extension / "connection.json").read_text())
    assert (connection["port"], connection["key"], connection["home"]) == (port, key, str(glyphwise_home))
    assert (figma / "ui.html").read_text().count(f"{port}:{key}") == 1
    manifest = json.loads((figma / "manifest.json").read_text())
    assert manifest["networkAccess"]["allowedDomains"] == [f"ws://localhost:{port}"]
    assert str(figma / "manifest.json") in output
    assert key not in output
    assert not any(path.stat().st_mode & 0o077 for path in (extension / "connection.json", figma / "ui.html"))


def test_a_second_run_keeps_the_key_and_drops_old_files(glyphwise, extension, settings):
    glyphwise("setup")
    (extension / "retired.inx").touch()

    glyphwise("setup")

    assert load_settings() == settings
    assert not (extension / "retired.inx").exists()
    assert [path.name for path in extension.parent.iterdir()] == ["glyphwise"]


def test_a_folder_that_is_not_ours_is_left_alone(glyphwise, extension, settings):
    extension.mkdir(parents=True)
    (extension / "mine.py").touch()

    assert "was not made by" in glyphwise("setup", status=2)
    glyphwise("setup", "--remove")
    assert (extension / "mine.py").exists()


def test_it_works_without_a_network(glyphwise, extension, settings, monkeypatch):
    def offline(source):
        raise StoreError("The model could not be downloaded.")

    monkeypatch.setattr(language, "fetch", offline)

    assert "works without it" in glyphwise("setup")
    assert (extension / "check.inx").exists()


def test_the_life_of_a_companion_from_autostart_to_remove(
    glyphwise, machine, extension, settings, glyphwise_home, monkeypatch
):
    wording.remember("Archive", tooltip="File away")
    try:
        glyphwise("setup", "--autostart")
        first = process.find_companion(settings).pid
        glyphwise("setup")
        assert process.find_companion(settings).pid == first
        assert login_item(machine).exists()

        with monkeypatch.context() as upgrade:
            upgrade.setattr(process, "__version__", "999")
            assert "older version" in problems(glyphwise)["Companion"]
            glyphwise("setup")
        assert process.find_companion(settings).pid != first

        glyphwise("setup", "--remove")
        assert not process.find_companion(settings)
    finally:
        process.stop_companion(settings)

    gone = (extension, glyphwise_home / "figma-plugin", login_item(machine), settings_path())
    assert not any(path.exists() for path in gone)
    assert wording.find("Archive", "", "")


def test_doctor_before_and_after_setup(glyphwise):
    assert "glyphwise setup" in problems(glyphwise)["Key"]
    assert not settings_path().exists()

    glyphwise("setup", "--port", free_port())

    output = glyphwise("doctor")
    assert output.endswith("Glyphwise is ready.\n")
    assert load_settings().key not in output


def test_doctor_finds_plugins_that_are_out_of_step(glyphwise, extension, settings, glyphwise_home):
    glyphwise("setup")
    (extension / "run_glyphwise.py").unlink()
    settings_path().write_text(json.dumps({"format": 1, "key": "k" * 43, "port": settings.port}))

    found = problems(glyphwise)

    assert "is damaged" in found["Inkscape"]
    assert "another key" in found["Figma"]


def test_a_port_that_another_program_holds_is_named_and_kept(glyphwise, settings, stranger):
    assert f"Port {settings.port} is in use" in glyphwise("setup")
    assert f"Port {settings.port} is in use" in problems(glyphwise)["Companion"]
    assert load_settings().port == settings.port
