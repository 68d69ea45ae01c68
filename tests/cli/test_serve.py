import socket
import subprocess
import webbrowser

import pytest
from click.testing import CliRunner

from companion_server import __version__
from companion_server.cli import main
from companion_server.core.errors import GlyphwiseError
from companion_server.server import companion, listeners
from companion_server.server.process import find_companion, serve_command, stop_companion
from companion_server.store.settings import save_port
from tests.server.rig import PATIENCE_S, another_program, ask, free_port, running, websocket


@pytest.fixture
def settings():
    return save_port(free_port())


def glyphwise(*arguments):
    return CliRunner().invoke(main, arguments)


def no_work(request, job):
    raise AssertionError


def test_serve_says_when_it_is_running_already(settings):
    with running(settings, no_work):
        result = glyphwise("serve")
    assert result.exit_code == 0
    assert result.stdout == f"Glyphwise {__version__} is already running on port {settings.port}.\n"


def test_a_port_held_by_another_program_is_an_error(settings):
    with another_program(settings.port):
        for command in "serve", "stop", "panel":
            result = glyphwise(command)
            assert result.exit_code == 2
            assert result.stderr.startswith(f"Port {settings.port} is in use by another program;")


def test_a_stranger_on_the_ipv6_address_is_an_error(settings):
    try:
        stranger = socket.create_server(("::1", settings.port), family=socket.AF_INET6)
    except OSError:
        pytest.skip("This machine has no IPv6 loopback.")
    with stranger:
        assert "in use by another program" in glyphwise("serve").stderr


def test_a_forbidden_port_is_another_error(settings, monkeypatch):
    def forbid(*arguments, **options):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(socket, "create_server", forbid)
    with pytest.raises(GlyphwiseError, match="does not let us use"):
        listeners.listen(settings.port)


def test_serve_replaces_an_older_companion_and_stop_ends_it(settings, monkeypatch):
    monkeypatch.setattr(companion, "__version__", "0.0.1")
    with running(settings, no_work), subprocess.Popen(serve_command(), stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "Replacing Glyphwise 0.0.1.\n"
            assert "is listening" in process.stdout.readline()
            assert find_companion(settings).version == __version__
            assert glyphwise("stop").stdout == "The companion has stopped.\n"
            assert process.wait(PATIENCE_S) == 0
        finally:
            process.kill()
    assert "is not running" in glyphwise("stop").stdout


def test_panel_starts_the_companion_and_opens_a_link_without_the_key(settings, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda url: not opened.append(url))
    try:
        result = glyphwise("panel")
        origin, ticket = opened[0].split("/#ticket=")
        assert settings.key not in opened[0] + result.output
        with websocket(settings, ticket, origin) as panel:
            assert ask(panel, "hello")["pass"]
        assert glyphwise("panel", "--no-browser").stdout.startswith(origin)
        assert len(opened) == 1
    finally:
        stop_companion(settings)
