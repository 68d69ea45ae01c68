import errno
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from companion_server import cli
from companion_server.cli import stop
from companion_server.cli.output import printable
from companion_server.core.errors import InputError

HEAVY = {"numpy", "onnxruntime", "aiohttp", "websockets", "PIL", "lxml", "sklearn", "jinja2", "huggingface_hub"}


def imported_by(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "companion_server.cli", *arguments]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}


def run_raising(error, monkeypatch):
    def fail():
        raise error

    monkeypatch.setattr(stop, "command", click.command("stop")(fail))
    monkeypatch.delenv("GLYPHWISE_DEBUG", raising=False)
    return CliRunner().invoke(cli.main, ["stop"])


@pytest.mark.parametrize("name", cli.SUMMARIES)
def test_every_listed_command_has_help(name):
    result = CliRunner().invoke(cli.main, [name, "--help"])
    assert result.exit_code == 0
    assert name in CliRunner().invoke(cli.main, ["--help"]).output


def test_help_loads_nothing_heavy():
    for arguments in ["--help"], ["check", "--help"]:
        assert imported_by(*arguments) & {"click", *HEAVY} == {"click"}


def test_a_tip_loads_no_server_or_reader():
    assert not imported_by("tip", "Archive chat") & {"aiohttp", "websockets", "lxml", "sklearn", "nltk", "jinja2"}


def test_bad_usage_is_status_2():
    assert CliRunner().invoke(cli.main, ["output"]).exit_code == 2


def test_a_mistake_is_one_sentence(monkeypatch):
    result = run_raising(InputError("a.svg is empty."), monkeypatch)
    assert (result.exit_code, result.stdout, result.stderr) == (2, "", "a.svg is empty.\n")


def test_a_bug_is_a_report_without_the_design(monkeypatch):
    result = run_raising(KeyError("Project Heron"), monkeypatch)
    assert result.exit_code == cli.STATUS_BUG
    assert "cli/test_frame.py" in result.stderr
    assert "KeyError" in result.stderr
    assert "Heron" not in result.stderr
    assert __file__ not in result.stderr


def test_a_full_disk_is_no_bug(monkeypatch):
    result = run_raising(OSError(errno.ENOSPC, "No space left on device"), monkeypatch)
    assert result.exit_code == 2
    assert "the disk is full" in result.stderr


def test_text_cannot_steer_the_terminal():
    assert printable("Caf\u00e9\x1b[2J\r\nmenu\x07") == "Café[2J menu"
