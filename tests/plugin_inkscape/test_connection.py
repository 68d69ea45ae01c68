"""Starting the companion, and what the designer is told when it cannot be reached."""

import json

import pytest
from msgspec.structs import replace

from companion_server.server.process import find_companion, stop_companion
from companion_server.store.settings import save_port
from tests.plugin_inkscape.rig import Extension, document, icon, overlay_text
from tests.server.rig import another_program, free_port, new_settings, slow_to_start

DRAWING = document(icon("bin", 100, 100))


def with_command(extension, command):
    path = extension.folder / "connection.json"
    path.write_text(json.dumps({**json.loads(path.read_text()), "command": command}))
    return extension


def test_it_starts_the_companion_free_of_inkscapes_environment(tmp_path):
    settings = save_port(free_port())
    extension = Extension(tmp_path, settings)
    (tmp_path / "click.py").write_text("raise ImportError('Not the click that the companion needs.')")
    inkscapes = {"PYTHONPATH": str(tmp_path), "GLYPHWISE_HOME": str(tmp_path / "elsewhere")}
    try:
        assert "1 icon" in overlay_text(extension.run("check", DRAWING, environment=inkscapes))
        assert find_companion(settings)
    finally:
        stop_companion(settings)


@pytest.mark.parametrize(
    ("command", "remedy"),
    [([], "setup --autostart"), (["/moved/python"], "`glyphwise setup` again"), (["false"], "glyphwise doctor")],
)
def test_a_companion_that_cannot_be_started(tmp_path, command, remedy):
    assert remedy in with_command(Extension(tmp_path, new_settings()), command).failure("check", DRAWING)


def test_another_key(tmp_path, settings):
    extension = Extension(tmp_path, replace(settings, key="k" * 43))

    assert "does not know this extension's key" in extension.failure("check", DRAWING)


def test_an_extension_that_was_copied_by_hand(tmp_path):
    extension = Extension(tmp_path, new_settings())
    (extension.folder / "connection.json").unlink()

    assert "has not been set up" in extension.failure("check", DRAWING)


@pytest.mark.parametrize(("server", "cause"), [("Other/1", "Another program"), ("glyphwise/9", "does not know")])
def test_another_program_on_the_port_gets_neither_key_nor_design(tmp_path, server, cause):
    settings = new_settings()
    with another_program(settings.port, server) as (_, heard):
        assert cause in Extension(tmp_path, settings).failure("check", DRAWING)

    (request,) = heard
    assert request.startswith("GET /proof") and settings.key not in request


def test_a_slow_start_is_waited_for(tmp_path):
    settings = save_port(free_port())
    extension = with_command(Extension(tmp_path, settings), slow_to_start(1))
    source = extension.folder / "glyphwise_extension/companion.py"
    source.write_text(source.read_text() + "_KNOCK_TIMEOUT_S = 0.3\n")
    try:
        assert "1 icon" in overlay_text(extension.run("check", DRAWING))
    finally:
        stop_companion(settings)


def test_no_browser(extension):
    nothing = {"BROWSER": "false", "PATH": "", "DISPLAY": "", "WAYLAND_DISPLAY": ""}

    assert "No web browser" in extension.failure("open-panel", DRAWING, environment=nothing)
