"""`glyphwise doctor`."""

import click

from companion_server.cli.output import json_option, print_json
from companion_server.install.diagnosis import diagnose
from companion_server.install.machine import Machine
from companion_server.text.phrasing import counted

_COLOURS = {"ok": "green", "note": "blue", "problem": "red"}


@click.command("doctor")
@json_option
def command(as_json: bool) -> None:
    """Say what works, and how to mend what does not.

    It changes nothing, and its output holds no key and nothing of your designs.
    """
    problems = 0
    for diagnosis in diagnose(Machine.here()):
        problems += diagnosis.state == "problem"
        if as_json:
            print_json(diagnosis)
        else:
            state = click.style(f"{diagnosis.state:8}", fg=_COLOURS[diagnosis.state])
            click.echo(f"{state}{diagnosis.subject}: {diagnosis.message}")
    if not as_json:
        click.echo(f"\n{counted(problems, 'problem')} to mend." if problems else "\nGlyphwise is ready.")
