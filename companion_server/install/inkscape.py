"""Finds Inkscape's extension folders, and makes the extension's files for each."""

from functools import partial
from pathlib import Path

import msgspec

from companion_server.core.home import home
from companion_server.install.machine import Machine
from companion_server.install.plugin import BUNDLES, Files, Plugin
from companion_server.server.process import serve_command
from companion_server.store.settings import Settings

APP_ID = "org.inkscape.Inkscape"


def inkscape_plugins(machine: Machine) -> list[Plugin]:
    """A Plugin for each Inkscape of the machine. The usual folder always counts: an AppImage cannot be found."""
    if folder := machine.named_folder("INKSCAPE_EXTENSIONS_DIR"):
        return [_plugin("Inkscape", folder)]
    if profile := machine.named_folder("INKSCAPE_PROFILE_DIR"):
        return [_plugin("Inkscape", profile / "extensions")]
    user, root = machine.user_folder, machine.root
    if machine.platform == "darwin":
        return [_plugin("Inkscape", user / "Library/Application Support" / APP_ID / "config/inkscape/extensions")]

    plugins = [_plugin("Inkscape", machine.config_folder / "inkscape/extensions")]
    flatpak, snap = user / ".var/app" / APP_ID, user / "snap/inkscape"
    flatpak_signs = (flatpak, user / ".local/share/flatpak/app" / APP_ID, root / "var/lib/flatpak/app" / APP_ID)
    if any(sign.is_dir() for sign in flatpak_signs):
        plugins.append(_plugin("Inkscape (Flatpak)", flatpak / "config/inkscape/extensions", sandboxed=True))
    if snap.is_dir() or (root / "snap/inkscape").is_dir():
        plugins.append(_plugin("Inkscape (Snap)", snap / "common/extensions", sandboxed=True))
    return plugins


def _plugin(name: str, extensions: Path, *, sandboxed: bool = False) -> Plugin:
    return Plugin(name, extensions / "glyphwise", partial(_files, sandboxed), starts_companion=not sandboxed)


def _files(sandboxed: bool, settings: Settings) -> Files:
    source = _source_folder()
    paths = [*source.glob("*.inx"), *source.rglob("*.py")]
    # The home is spelt out because Inkscape's own environment may point the user's folders elsewhere.
    connection = {
        "port": settings.port,
        "key": settings.key,
        "home": str(home()),
        "command": [] if sandboxed else [*serve_command(), "--port", str(settings.port)],
    }
    files = {path.relative_to(source).as_posix(): path.read_bytes() for path in paths}
    return {**files, "connection.json": msgspec.json.encode(connection)}


def _source_folder() -> Path:
    """A wheel carries the extension among its bundles. In a checkout it is beside the package."""
    packed = BUNDLES / "inkscape"
    return packed if packed.is_dir() else BUNDLES.parents[1] / "plugin_inkscape"
