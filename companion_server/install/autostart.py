"""Starts the companion at login, with no window: Figma and a sandboxed Inkscape cannot start it themselves."""

import os
import plistlib
import subprocess
from pathlib import Path, PureWindowsPath

from companion_server.core.errors import GlyphwiseError
from companion_server.core.home import home
from companion_server.install.machine import Machine
from companion_server.install.plugin import changing
from companion_server.server.process import serve_command

LAUNCHD_LABEL = "org.glyphwise.companion"

# The values come through the environment, where no path needs quoting.
_MAKE_SHORTCUT = (
    "$link = (New-Object -ComObject WScript.Shell).CreateShortcut($env:LINK_PATH); "
    "$link.TargetPath = $env:LINK_TARGET; $link.Arguments = $env:LINK_ARGUMENTS; $link.Save()"
)


def login_item(machine: Machine) -> Path:
    if machine.platform == "win32":
        return machine.config_folder / "Microsoft/Windows/Start Menu/Programs/Startup/Glyphwise.lnk"
    if machine.platform == "darwin":
        return machine.user_folder / "Library/LaunchAgents" / f"{LAUNCHD_LABEL}.plist"
    return machine.config_folder / "systemd/user/glyphwise.service"


def enable(machine: Machine) -> None:
    path = login_item(machine)
    with changing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if machine.platform == "win32":
            _write_shortcut(path)
        elif machine.platform == "darwin":
            path.write_bytes(_launchd_agent())
        else:
            path.write_text(_systemd_unit(), encoding="utf-8")
            # What `systemctl --user enable` does; that needs a session bus, which a remote shell lacks.
            wanted = _wanted_link(path)
            wanted.parent.mkdir(exist_ok=True)
            wanted.unlink(missing_ok=True)
            wanted.symlink_to(path)


def disable(machine: Machine) -> None:
    path = login_item(machine)
    with changing(path):
        _wanted_link(path).unlink(missing_ok=True)
        path.unlink(missing_ok=True)


def _wanted_link(unit: Path) -> Path:
    return unit.parent / "default.target.wants" / unit.name


def _launchd_agent() -> bytes:
    return plistlib.dumps(
        {
            "Label": LAUNCHD_LABEL,
            "ProgramArguments": serve_command(),
            "EnvironmentVariables": {"GLYPHWISE_HOME": str(home())},
            "RunAtLoad": True,
            "ProcessType": "Interactive",  # Or macOS throttles it as a background job.
        }
    )


def _systemd_unit() -> str:
    lines = [
        "[Unit]",
        "Description=Glyphwise companion",
        "",
        "[Service]",
        f"Environment={_systemd_word(f'GLYPHWISE_HOME={home()}')}",
        f"ExecStart={' '.join(map(_systemd_word, serve_command()))}",
        "Restart=on-abnormal",
        "",
        "[Install]",
        "WantedBy=default.target",
    ]
    return "\n".join(lines) + "\n"


def _systemd_word(word: str) -> str:
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'


def _write_shortcut(path: Path) -> None:
    """A shortcut has no environment of its own, so a line of Python sets the home. `pythonw` opens no console."""
    program = (
        f"import os; os.environ['GLYPHWISE_HOME'] = {str(home())!r}; "
        "from companion_server.cli import main; main(['serve'])"
    )
    link = {
        "LINK_PATH": str(path),
        "LINK_TARGET": str(PureWindowsPath(serve_command()[0]).with_name("pythonw.exe")),
        "LINK_ARGUMENTS": subprocess.list2cmdline(["-P", "-c", program]),
    }
    try:
        command = ["powershell", "-NoProfile", "-NonInteractive", "-Command", _MAKE_SHORTCUT]
        subprocess.run(command, env=os.environ | link, capture_output=True, check=True, timeout=60)
    except subprocess.SubprocessError as error:
        raise GlyphwiseError(f"PowerShell could not make {path}; start `glyphwise serve` yourself.") from error
