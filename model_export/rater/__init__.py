"""Fits everything of rating that depends on the encoder: the rater, the references, the map, thresholds."""

from importlib import import_module
from pathlib import Path

import click

from model_export.__main__ import work_option
from model_export.options import EXISTING_FOLDER

data_option = click.option(
    "--data",
    type=EXISTING_FOLDER,
    envvar="GLYPHWISE_DATA",
    required=True,
    help="The folder of public data that the rater's model card lists.",
)

STEPS = ("network", "references", "thresholds", "evaluate")


@click.command()
@click.argument("steps", nargs=-1, type=click.Choice(STEPS))
@work_option
@data_option
def command(steps: tuple[str, ...], work: Path, data: Path) -> None:
    """Fit the rater to the shipped encoder, and measure it. Name STEPS to run only those."""
    for step in steps or STEPS:
        click.echo(f"{step}...", err=True)
        import_module(f"{__name__}.{step}").run(work, data)
