"""`glyphwise setup`."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from companion_server.client import UnprovenError
from companion_server.core.download import Download
from companion_server.core.errors import GlyphwiseError, InputError, StoreError
from companion_server.core.home import home
from companion_server.install import autostart
from companion_server.install.figma import MANIFEST, figma_plugin
from companion_server.install.inkscape import inkscape_plugins
from companion_server.install.machine import Machine
from companion_server.install.plugin import changing
from companion_server.server.process import find_companion, is_outdated, start_companion, stop_companion, stop_unproven
from companion_server.store.own_model import forget_own_model
from companion_server.store.settings import Settings, load_settings, renew_key, save_port, settings_path
from companion_server.studies.applying import current_fit
from companion_server.text import language
from companion_server.vision import second_opinion

_DOWNLOADS = (language.DOWNLOAD, second_opinion.DOWNLOAD)
_WAYS_TO_A_HIDDEN_FILE = {
    "darwin": "press Cmd+Shift+G and paste that path",
    "win32": "paste that path as the file name",
}


@click.command("setup")
@click.option("--port", type=click.IntRange(1, 65535), metavar="N", help="Use this port from now on.")
@click.option(
    "--autostart/--no-autostart", "at_login", default=None, help="Start the companion at login, or stop that."
)
@click.option(
    "--model-from",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Take the pretrained models' files from a folder, and download nothing.",
)
@click.option(
    "--show-manifest/--no-show-manifest",
    default=None,
    help="Show the Figma plugin's manifest in the file manager. A first set-up in a terminal asks.",
)
@click.option("--remove", is_flag=True, help="Undo the set-up. The team's wording and studies are kept.")
def command(
    port: int | None, at_login: bool | None, model_from: Path | None, show_manifest: bool | None, remove: bool
) -> None:
    """Install the Figma and Inkscape plugins. Run it again after an upgrade."""
    machine = Machine.here()
    if remove:
        if port or at_login or model_from or show_manifest:
            raise click.UsageError("--remove takes no other option.")
        _remove(machine)
        return

    was_running = _retire_companion(load_settings(), port)
    settings = save_port(port) if port else load_settings()
    inkscapes, figma = inkscape_plugins(machine), figma_plugin()
    is_first = not figma.installed
    for plugin in (*inkscapes, figma):
        plugin.install(settings)
        click.echo(plugin.unseen or f"{plugin.name}: installed in {plugin.real_folder}")
    _fetch_models(model_from)
    _refit_studies()
    starts_at_login = _set_autostart(machine, at_login)
    _see_to_companion(settings, start=was_running or bool(at_login))

    manifest = figma.real_folder / MANIFEST
    click.echo("\nIn Inkscape: restart it, then choose Extensions > Glyphwise > Check.")
    click.echo("In Figma's desktop app, once: Plugins > Development > Import plugin from manifest, and choose")
    click.echo(f"  {manifest}")
    if way := _WAYS_TO_A_HIDDEN_FILE.get(machine.platform):
        click.echo(f"Its folder is hidden: in the dialog, {way}.")
    click.echo("Then run it from Plugins > Development > Glyphwise.")
    if not starts_at_login:
        hosts = " and ".join(plugin.name for plugin in (figma, *inkscapes) if not plugin.starts_companion)
        click.echo(f"\n{hosts} cannot start the companion. Run `glyphwise serve`, or have it start at login:")
        click.echo("  glyphwise setup --autostart")
    if show_manifest is None and is_first and sys.stdin.isatty() and sys.stdout.isatty():
        show_manifest = click.confirm("\nShow the manifest in the file manager?")
    if show_manifest:
        click.launch(str(manifest), locate=True)


def _fetch_models(source: Path | None) -> None:
    """Fetches the pretrained models. A source folder may hold only some; one that holds none is a mistake."""
    absent = []
    for download in _DOWNLOADS:
        try:
            _fetch(download, source)
        except InputError as error:
            absent.append(f"{error} Without it, {download.without_it}.")
    if len(absent) == len(_DOWNLOADS):
        raise InputError(absent[0])
    for sentence in absent:
        click.echo(sentence, err=True)


def _fetch(download: Download, source: Path | None) -> None:
    try:
        with changing(home()):
            download.fetch(source)
    except StoreError as error:
        if source:
            raise
        again = "run `glyphwise setup` again later"
        click.echo(f"{error} Glyphwise works without it, but {download.without_it}; {again}.", err=True)
    else:
        click.echo(f"{download.title.capitalize()}: ready")


def _refit_studies() -> None:
    """What was learnt from the team's studies holds only for the models that it was fitted to."""
    if current_fit() is None:
        from companion_server.tasks.fit_studies import refit

        refit()
        click.echo("Studies: fitted to this version's models")


def _set_autostart(machine: Machine, wanted: bool | None) -> bool:
    """Whether the companion now starts at login. Unless asked to change, a login item stays and is renewed."""
    item = autostart.login_item(machine)
    if wanted or (wanted is None and item.exists()):
        autostart.enable(machine)
        click.echo(f"Start at login: on, through {item}")
        return True
    if item.exists():
        autostart.disable(machine)
        click.echo("Start at login: off")
    return False


def _retire_companion(before: Settings, port: int | None) -> bool:
    """Stops a companion that the new plugins would not find or understand. What is not ours is left alone."""
    with suppress(GlyphwiseError):
        with suppress(UnprovenError):
            running = find_companion(before)
            if not running or (not is_outdated(running) and port in (None, before.port)):
                return False
        return _stop(before)
    return False


def _see_to_companion(settings: Settings, *, start: bool) -> None:
    """The plugins are in place by now, so trouble with the port must not hold back the steps that follow."""
    try:
        if start:
            click.echo("Companion: starting; the first time can take a minute")
        if start_companion(settings) if start else find_companion(settings):
            click.echo(f"Companion: running on port {settings.port}")
    except GlyphwiseError as error:
        click.echo(error, err=True)


def _stop(settings: Settings) -> bool:
    try:
        return stop_companion(settings)
    except UnprovenError:
        renew_key()
        click.echo("Key: made anew, as the running companion is too old to prove itself")
        return stop_unproven(settings)


def _remove(machine: Machine) -> None:
    if settings_path().exists():
        with suppress(GlyphwiseError):
            if _stop(load_settings()):
                click.echo("Companion: stopped")
    _set_autostart(machine, False)
    for plugin in (*inkscape_plugins(machine), figma_plugin()):
        if plugin.installed:
            plugin.remove()
            click.echo(f"{plugin.name}: removed {plugin.folder}")
    with changing(home()):
        for download in _DOWNLOADS:
            download.remove()
        settings_path().unlink(missing_ok=True)
        forget_own_model()
    click.echo(f"Glyphwise is no longer set up. The team's wording and studies stay in {home()}.")
