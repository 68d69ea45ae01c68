import pytest
from click.testing import CliRunner

from companion_server.cli import main
from companion_server.core.download import Download
from companion_server.install.machine import Machine
from companion_server.store.settings import save_port
from tests.server.rig import free_port


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """A Linux machine with nothing on it and no network, which the commands take for the real one."""
    pretend = Machine("linux", tmp_path / "Zoë 100%", {}, tmp_path / "root")
    monkeypatch.setattr(Machine, "here", lambda: pretend)
    monkeypatch.setattr(Download, "fetch", lambda download, source=None: None)
    monkeypatch.setenv("PATH", "")
    return pretend


@pytest.fixture
def settings():
    return save_port(free_port())


@pytest.fixture
def glyphwise(machine):
    def run(*arguments, status=0):
        result = CliRunner().invoke(main, [str(argument) for argument in arguments])
        assert result.exit_code == status, result.output
        return result.output

    return run
