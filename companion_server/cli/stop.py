"""`glyphwise stop`."""

import click

from companion_server.cli.port import port_option
from companion_server.server.process import stop_companion
from companion_server.store.settings import Settings


@click.command("stop")
@port_option
def command(settings: Settings) -> None:
    """Stop the companion."""
    stopped = stop_companion(settings)
    click.echo("The companion has stopped." if stopped else f"The companion is not running on port {settings.port}.")
