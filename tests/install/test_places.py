"""Where things go on the platforms that the tests cannot run on."""

import json
import plistlib
import shlex
import subprocess

import pytest

from companion_server.install import autostart
from companion_server.install.inkscape import inkscape_plugins
from companion_server.install.machine import Machine
from companion_server.server.process import serve_command


def folders(machine):
    return [plugin.folder.parent.relative_to(machine.user_folder).as_posix() for plugin in inkscape_plugins(machine)]


@pytest.mark.parametrize(
    ("platform", "variable", "folder"),
    [
        ("linux", None, ".config/inkscape/extensions"),
        ("linux", "XDG_CONFIG_HOME", "named/inkscape/extensions"),
        ("linux", "INKSCAPE_PROFILE_DIR", "named/extensions"),
        ("linux", "INKSCAPE_EXTENSIONS_DIR", "named"),
        ("win32", None, "AppData/Roaming/inkscape/extensions"),
        ("win32", "APPDATA", "named/inkscape/extensions"),
        ("win32", "INKSCAPE_PROFILE_DIR", "named/extensions"),
        ("darwin", "XDG_CONFIG_HOME", "Library/Application Support/org.inkscape.Inkscape/config/inkscape/extensions"),
    ],
)
def test_inkscapes_folder(tmp_path, platform, variable, folder):
    environment = {variable: str(tmp_path / "named")} if variable else {}

    assert folders(Machine(platform, tmp_path, environment, tmp_path / "root")) == [folder]


@pytest.mark.parametrize(
    ("sign", "folder"),
    [
        (".var/app/org.inkscape.Inkscape", ".var/app/org.inkscape.Inkscape/config/inkscape/extensions"),
        ("root/var/lib/flatpak/app/org.inkscape.Inkscape", ".var/app/org.inkscape.Inkscape/config/inkscape/extensions"),
        ("snap/inkscape", "snap/inkscape/common/extensions"),
        ("root/snap/inkscape", "snap/inkscape/common/extensions"),
    ],
)
def test_a_sandboxed_inkscape_gets_a_copy_that_starts_nothing(tmp_path, settings, sign, folder):
    (tmp_path / sign).mkdir(parents=True)
    machine = Machine("linux", tmp_path, {}, tmp_path / "root")

    assert folders(machine) == [".config/inkscape/extensions", folder]
    usual, sandboxed = (json.loads(one.files_for(settings)["connection.json"]) for one in inkscape_plugins(machine))
    assert usual["command"] and not sandboxed["command"]


def test_the_systemd_unit_is_enabled_and_quoted(machine, monkeypatch):
    monkeypatch.setenv("GLYPHWISE_HOME", str(machine.user_folder))

    autostart.enable(machine)

    unit = (machine.user_folder / ".config/systemd/user/default.target.wants/glyphwise.service").read_text("utf-8")
    values = {line.split("=")[0]: shlex.split(line.split("=", 1)[1]) for line in unit.splitlines() if "=" in line}
    assert values["ExecStart"] == serve_command()
    assert values["Environment"] == [f"GLYPHWISE_HOME={machine.user_folder}%"]
    autostart.disable(machine)
    assert not list(machine.user_folder.rglob("glyphwise*"))


def test_the_launchd_agent(tmp_path, glyphwise_home):
    autostart.enable(Machine("darwin", tmp_path, {}))

    agent = plistlib.loads((tmp_path / "Library/LaunchAgents/org.glyphwise.companion.plist").read_bytes())
    assert agent["RunAtLoad"] and agent["ProgramArguments"] == serve_command()
    assert agent["EnvironmentVariables"] == {"GLYPHWISE_HOME": str(glyphwise_home)}


def test_the_windows_shortcut_opens_no_console(tmp_path, monkeypatch, glyphwise_home):
    asked = {}
    monkeypatch.setattr(subprocess, "run", lambda command, env, **_: asked.update(env))
    monkeypatch.setattr("sys.executable", r"C:\Users\Zoë\glyphwise\Scripts\python.exe")

    autostart.enable(Machine("win32", tmp_path, {"APPDATA": str(tmp_path)}))

    assert asked["LINK_PATH"] == str(tmp_path / "Microsoft/Windows/Start Menu/Programs/Startup/Glyphwise.lnk")
    assert asked["LINK_TARGET"] == r"C:\Users\Zoë\glyphwise\Scripts\pythonw.exe"
    assert repr(str(glyphwise_home)) in asked["LINK_ARGUMENTS"]
