"""`glyphwise serve`."""

import asyncio
import signal
import socket

import click

from companion_server import __version__
from companion_server.cli.port import port_option
from companion_server.core.errors import PortTakenError
from companion_server.server.listeners import listen
from companion_server.store.settings import Settings


@click.command("serve")
@port_option
def command(settings: Settings) -> None:
    """Run the companion that the plugins talk to, until Ctrl+C or `glyphwise stop`.

    It listens on this machine only. An older companion on the same port is replaced.
    """
    if listeners := _take_port(settings):
        asyncio.run(_serve(settings, listeners))


def _take_port(settings: Settings) -> list[socket.socket]:
    """The sockets to listen on. Empty when an up-to-date companion has the port already."""
    try:
        return listen(settings.port)
    except PortTakenError:
        from companion_server.server.process import find_companion, is_outdated, stop_companion

    if running := find_companion(settings):
        if not is_outdated(running):
            click.echo(f"Glyphwise {running.version} is already running on port {settings.port}.")
            return []
        click.echo(f"Replacing Glyphwise {running.version}.")
        stop_companion(settings)
    return listen(settings.port)


async def _serve(settings: Settings, listeners: list[socket.socket]) -> None:
    # Only now, with the port taken: clients that come early wait for us, and are not turned away.
    from companion_server.server.app import serving
    from companion_server.server.workers import Workers

    loop = asyncio.get_running_loop()
    async with serving(settings, listeners, Workers()) as companion:
        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(companion.stopping.set))
        click.echo(f"Glyphwise {__version__} is listening on localhost:{settings.port}. Press Ctrl+C to stop it.")
        await companion.stopping.wait()
