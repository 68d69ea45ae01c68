"""What `doctor` looks at. Nothing here changes anything but a cache, or puts the key into words."""

import platform
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Literal

from msgspec import Struct

from companion_server import __version__
from companion_server.core.download import Download
from companion_server.core.errors import GlyphwiseError
from companion_server.core.home import home
from companion_server.install.autostart import login_item
from companion_server.install.figma import figma_plugin
from companion_server.install.inkscape import inkscape_plugins
from companion_server.install.machine import Machine
from companion_server.install.plugin import Plugin
from companion_server.server.listeners import listen
from companion_server.server.process import find_companion, is_outdated
from companion_server.store.settings import Settings, load_settings, settings_path
from companion_server.studies.applying import OUT_OF_DATE, current_fit
from companion_server.tasks.team_file import find_team_file, load_team
from companion_server.text import language
from companion_server.tips import wording
from companion_server.vision import second_opinion

OLDEST_INKSCAPE = (1, 2)

State = Literal["ok", "note", "problem"]
StateAndMessage = tuple[State, str]


class Diagnosis(Struct):
    subject: str
    state: State
    message: str
    """What was found and, for a problem, its remedy."""


def diagnose(machine: Machine) -> Iterator[Diagnosis]:
    versions = f"{__version__}, Python {platform.python_version()}, {platform.platform(terse=True)}"
    yield Diagnosis("Glyphwise", "ok", f"{versions}; its home is {home()}.")
    yield _examine("Models", _models)
    yield _examine("Language model", partial(_download, language.DOWNLOAD, partial(language.embed, ["Archive chat"])))
    yield _examine("Picture model", partial(_download, second_opinion.DOWNLOAD, second_opinion.try_out))
    yield _examine("Team", _team)
    yield _examine("Library", _library)
    key = _examine("Key", partial(_key, machine))
    yield key
    if key.state != "problem":
        settings = load_settings()
        yield _examine("Companion", partial(_companion, settings))
        for plugin in (*inkscape_plugins(machine), figma_plugin()):
            yield _examine(plugin.name, partial(_plugin, plugin, settings))
    yield _examine("Start at login", partial(_autostart, machine))
    if program := shutil.which("inkscape"):
        yield _examine("Inkscape version", partial(_inkscape_version, program))


def _examine(subject: str, test: Callable[[], StateAndMessage]) -> Diagnosis:
    try:
        return Diagnosis(subject, *test())
    except GlyphwiseError as error:
        return Diagnosis(subject, "problem", str(error))


def _models() -> StateAndMessage:
    try:
        from companion_server.tasks.check import warm_up

        warm_up()
    except ImportError as error:
        remedy = "install Glyphwise again, and on Windows the Microsoft Visual C++ Redistributable"
        return "problem", f"{error.name or 'A library'} cannot be loaded; {remedy}."
    return "ok", "They load and run."


def _download(download: Download, try_out: Callable[[], object]) -> StateAndMessage:
    if not download.available():
        return "note", f"Not downloaded, so {download.without_it}; `glyphwise setup` fetches {download.megabytes} MB."
    try_out()
    return "ok", "It loads and runs."


def _team() -> StateAndMessage:
    load_team(Path.cwd())
    wording.find("Archive chat")
    if current_fit() is None:
        return "problem", OUT_OF_DATE
    path = find_team_file(Path.cwd())
    return (
        "ok",
        f"The stored wording and studies open, and {f'so does {path}' if path else 'no team file applies here'}.",
    )


def _library() -> StateAndMessage:
    try:
        from companion_server.library.reading import described, library_of, summary_of
    except ImportError:
        return "note", "It cannot be read until the models load."
    team = load_team(Path.cwd())
    summary = summary_of(team)
    if summary and summary.mistakes:
        return "problem", " ".join((described(summary), *library_of(team).mistakes))
    return "ok" if summary else "note", described(summary)


def _key(machine: Machine) -> StateAndMessage:
    path = settings_path()
    if not path.exists():
        return "problem", "There is none yet; run `glyphwise setup`."
    load_settings()
    if machine.platform != "win32" and path.stat().st_mode & 0o077:
        return "problem", f"Other users may read {path}; delete it and run `glyphwise setup` for a new key."
    return "ok", "It is private to you."


def _companion(settings: Settings) -> StateAndMessage:
    running = find_companion(settings)
    if not running:
        for listener in listen(settings.port):
            listener.close()
        return "note", f"Not running, and port {settings.port} is free; for Figma, start it with `glyphwise serve`."
    if is_outdated(running):
        return "problem", f"The older version {running.version} is running; `glyphwise setup` replaces it."
    return "ok", f"Version {running.version} answers on port {settings.port}, and takes the key."


def _plugin(plugin: Plugin, settings: Settings) -> StateAndMessage:
    if fault := plugin.fault(settings):
        return "problem", f"The plugin in {plugin.folder} {fault}; run `glyphwise setup`."
    if plugin.unseen:
        return "problem", plugin.unseen
    return "ok", f"The plugin in {plugin.real_folder} is up to date."


def _autostart(machine: Machine) -> StateAndMessage:
    path = login_item(machine)
    if path.exists():
        return "ok", f"On, through {path}."
    return "note", "Off; `glyphwise setup --autostart` keeps the companion ready for Figma."


def _inkscape_version(program: str) -> StateAndMessage:
    try:
        printed = subprocess.run([program, "--version"], capture_output=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        printed = b""
    found = re.search(rb"Inkscape (\d+)\.(\d+)", printed)
    if not found:
        return "note", f"{program} does not say which it is."
    major, minor = map(int, found.groups())
    if (major, minor) < OLDEST_INKSCAPE:
        return "problem", "{}.{} is too old for the extension; install {}.{} or later.".format(
            major, minor, *OLDEST_INKSCAPE
        )
    return "ok", f"{major}.{minor}"
