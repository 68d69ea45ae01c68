"""`glyphwise panel`."""

import webbrowser

import click

from companion_server.cli.port import port_option
from companion_server.client import Client
from companion_server.protocol.requests import OpenPanel
from companion_server.server.process import start_companion
from companion_server.store.settings import Settings


@click.command("panel")
@port_option
@click.option("--no-browser", is_flag=True, help="Only print the link.")
def command(settings: Settings, no_browser: bool) -> None:
    """Open the panel in a browser, where you can drop mockups on it.

    The companion is started if it is not running, and runs on until `glyphwise stop`.
    """
    start_companion(settings)
    with Client(settings) as client:
        url = client.ask(OpenPanel()).url
    if no_browser or not webbrowser.open(url):
        click.echo("Open this link within a minute. It works once.", err=True)
        click.echo(url)
    else:
        click.echo("The panel is opening in your browser.")
