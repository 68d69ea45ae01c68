"""The `--port` option of the commands that run or reach the companion."""

import click
import msgspec

from companion_server.store.settings import DEFAULT_PORT, Settings, load_settings


def _settings_with(context: click.Context, option: click.Parameter, port: int | None) -> Settings:
    settings = load_settings()
    return msgspec.structs.replace(settings, port=port or settings.port)


port_option = click.option(
    "--port",
    "settings",
    type=click.IntRange(1, 65535),
    metavar="N",
    callback=_settings_with,
    help=f"The companion's port. By default the one that `setup` was given, else {DEFAULT_PORT}.",
)
