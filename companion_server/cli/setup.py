"""`glyphwise setup`."""

from contextlib import suppress
from pathlib import Path

import click

from companion_server.core.errors import GlyphwiseError, StoreError
from companion_server.core.home import home
from companion_server.install import autostart
from companion_server.install.figma import MANIFEST, figma_plugin
from companion_server.install.inkscape import inkscape_plugins
from companion_server.install.machine import Machine
from companion_server.install.plugin import changing
from companion_server.server.process import find_companion, is_outdated, start_companion, stop_companion
from companion_server.store.settings import Settings, load_settings, save_port, settings_path
from companion_server.studies.applying import current_fit
from companion_server.text import language


@click.command("setup")
@click.option("--port", type=click.IntRange(1, 65535), metavar="N", help="Use this port from now on.")
@click.option(
    "--autostart/--no-autostart", "at_login", default=None, help="Start the companion at login, or stop that."
)
@click.option(
    "--model-from",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help=f"Take the files of {language.REPOSITORY} from a folder, and download nothing.",
)
@click.option("--remove", is_flag=True, help="Undo the set-up. The team's wording and studies are kept.")
def command(port: int | None, at_login: bool | None, model_from: Path | None, remove: bool) -> None:
    """Install the Figma and Inkscape plugins. Run it again after an upgrade."""
    machine = Machine.here()
    if remove:
        if port or at_login or model_from:
            raise click.UsageError("--remove takes no other option.")
        _remove(machine)
        return

    before = load_settings()
    settings = save_port(port) if port else before
    inkscapes, figma = inkscape_plugins(machine), figma_plugin()
    for plugin in (*inkscapes, figma):
        plugin.install(settings)
        click.echo(f"{plugin.name}: installed in {plugin.folder}")
    _fetch_language_model(model_from)
    _refit_studies()
    starts_at_login = _set_autostart(machine, at_login)
    if _retire_companion(before, settings) or at_login:
        start_companion(settings)
        click.echo(f"Companion: running on port {settings.port}")
    else:
        _warn_if_port_is_taken(settings)

    click.echo("\nIn Inkscape: restart it, then choose Extensions > Glyphwise > Check.")
    click.echo("In Figma's desktop app, once: Plugins > Development > Import plugin from manifest, and choose")
    click.echo(f"  {figma.folder / MANIFEST}")
    click.echo("Then run it from Plugins > Development > Glyphwise.")
    if not starts_at_login:
        hosts = " and ".join(plugin.name for plugin in (figma, *inkscapes) if not plugin.starts_companion)
        click.echo(f"\n{hosts} cannot start the companion. Run `glyphwise serve`, or have it start at login:")
        click.echo("  glyphwise setup --autostart")


def _fetch_language_model(source: Path | None) -> None:
    try:
        with changing(home()):
            language.fetch(source)
    except StoreError as error:
        if source:
            raise
        click.echo(
            f"{error} Glyphwise works without it, with less apt tips; run `glyphwise setup` again later.", err=True
        )
    else:
        click.echo("Language model: ready")


def _refit_studies() -> None:
    """What was learnt from the team's studies holds only for the models that it was fitted to."""
    if current_fit() is None:
        from companion_server.tasks.fit_studies import refit

        refit()
        click.echo("Studies: fitted to this version's models")


def _set_autostart(machine: Machine, wanted: bool | None) -> bool:
    """Unless it is asked to change, a login item stays, and is pointed at this installation."""
    item = autostart.login_item(machine)
    if wanted or (wanted is None and item.exists()):
        autostart.enable(machine)
        click.echo(f"Start at login: on, through {item}")
        return True
    if item.exists():
        autostart.disable(machine)
        click.echo("Start at login: off")
    return False


def _retire_companion(before: Settings, settings: Settings) -> bool:
    """Stops one that the new plugins would not find or understand. What is not ours is left alone."""
    with suppress(GlyphwiseError):
        running = find_companion(before)
        if running and (is_outdated(running) or before.port != settings.port):
            return stop_companion(before)
    return False


def _warn_if_port_is_taken(settings: Settings) -> None:
    try:
        find_companion(settings)
    except GlyphwiseError as error:
        click.echo(error, err=True)


def _remove(machine: Machine) -> None:
    if settings_path().exists():
        with suppress(GlyphwiseError):
            if stop_companion(load_settings()):
                click.echo("Companion: stopped")
    _set_autostart(machine, False)
    for plugin in (*inkscape_plugins(machine), figma_plugin()):
        if plugin.installed:
            plugin.remove()
            click.echo(f"{plugin.name}: removed {plugin.folder}")
    with changing(home()):
        language.remove()
        settings_path().unlink(missing_ok=True)
    click.echo(f"Glyphwise is no longer set up. The team's wording and studies stay in {home()}.")
