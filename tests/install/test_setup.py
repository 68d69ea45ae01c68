import json
import os

import click
import pytest

from companion_server.core.download import Download
from companion_server.core.errors import StoreError
from companion_server.install.autostart import login_item
from companion_server.results.tips import Wording
from companion_server.server import process
from companion_server.store import private
from companion_server.store.settings import load_settings, settings_path
from companion_server.tips import wording
from tests.server.rig import another_program, free_port, slow_to_start


@pytest.fixture
def extension(machine):
    return machine.user_folder / ".config/inkscape/extensions/glyphwise"


@pytest.fixture
def stranger(settings):
    """Another program on our port."""
    with another_program(settings.port):
        yield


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
    assert manifest["networkAccess"]["allowedDomains"] == [f"{scheme}://localhost:{port}" for scheme in ("ws", "http")]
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
    def offline(download, source):
        raise StoreError("The model could not be downloaded.")

    monkeypatch.setattr(Download, "fetch", offline)

    assert "works without it" in glyphwise("setup")
    assert (extension / "check.inx").exists()


def test_the_life_of_a_companion_from_autostart_to_remove(
    glyphwise, machine, extension, settings, glyphwise_home, monkeypatch
):
    wording.remember(Wording(label="Archive", tooltip="File away"))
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
    assert wording.find("Archive")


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


def test_the_figma_steps_are_given_though_the_companion_cannot_start(glyphwise, stranger):
    output = glyphwise("setup", "--autostart")

    assert "is in use" in output and "Import plugin from manifest" in output


def test_a_slow_first_start_is_waited_for(glyphwise, settings, monkeypatch):
    monkeypatch.setattr(process, "serve_command", lambda: slow_to_start(1))
    try:
        with monkeypatch.context() as impatient:
            impatient.setattr("companion_server.client.CONNECT_TIMEOUT_S", 0.3)
            assert "Companion: running" in glyphwise("setup", "--autostart")
    finally:
        process.stop_companion(settings)


def test_a_companion_that_cannot_prove_itself_gets_only_a_key_that_is_out_of_use(glyphwise, settings, extension):
    with another_program(settings.port, "glyphwise/0.1.0", 404) as (_, heard):
        glyphwise("setup")

    key = load_settings().key
    assert settings.key in "".join(heard) and key not in "".join(heard)
    assert key in (extension / "connection.json").read_text()


def test_the_manifest_is_named_and_shown_where_other_programs_see_it(
    glyphwise, machine, settings, tmp_path, monkeypatch
):
    redirected = tmp_path / "Packages/PythonSoftwareFoundation.Python.3.13/LocalCache"
    redirected.mkdir(parents=True)
    machine.user_folder.symlink_to(redirected)
    monkeypatch.setenv("GLYPHWISE_HOME", str(machine.user_folder / "glyphwise"))
    shown = []
    monkeypatch.setattr(click, "launch", lambda path, locate: shown.append((path, locate)))

    output = glyphwise("setup", "--port", settings.port, "--show-manifest")

    manifest = str(redirected / "glyphwise/figma-plugin/manifest.json")
    assert manifest in output and shown == [(manifest, True)]
    assert "where Inkscape does not look" in output and "where Figma" not in output


def test_on_windows_every_folder_inherits_the_users_rights(glyphwise, tmp_path, monkeypatch):
    modes, mkdir = set(), os.mkdir
    monkeypatch.setenv("GLYPHWISE_HOME", str(tmp_path / "new"))
    monkeypatch.setattr(private, "HAS_MODE_BITS", False)
    monkeypatch.setattr(os, "mkdir", lambda path, mode=0o777: modes.add(mode) or mkdir(path, mode))

    glyphwise("setup", "--port", free_port())

    assert modes == {0o777}
