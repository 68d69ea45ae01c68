"""Starting the companion, and what the designer is told when it cannot be reached."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from msgspec.structs import replace

from companion_server.server.process import find_companion, stop_companion
from companion_server.store.settings import save_port
from tests.plugin_inkscape.rig import Extension, document, icon, overlay_text
from tests.server.rig import free_port, new_settings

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


def test_another_program_on_the_port_gets_neither_key_nor_design(tmp_path):
    heard = []

    class Listener(BaseHTTPRequestHandler):
        def do_POST(self):
            heard.append((self.headers["Authorization"], self.headers["Content-Length"]))
            self.send_error(404)

    settings = new_settings()
    with HTTPServer(("127.0.0.1", settings.port), Listener) as server:
        threading.Thread(target=server.handle_request).start()
        sentence = Extension(tmp_path, settings).failure("check", DRAWING)

    assert f"Another program is using port {settings.port}" in sentence
    assert heard == [(None, "0")]


def test_no_browser(extension):
    nothing = {"BROWSER": "false", "PATH": "", "DISPLAY": "", "WAYLAND_DISPLAY": ""}

    assert "No web browser" in extension.failure("open-panel", DRAWING, environment=nothing)
