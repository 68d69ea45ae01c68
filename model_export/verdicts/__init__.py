"""Fits the models that decide which of a rule's suspicions are findings."""

from pathlib import Path

import click

from model_export.options import EXISTING_FILE, EXISTING_FOLDER, work_option


@click.command("verdicts")
@work_option
@click.option(
    "--usage",
    required=True,
    type=EXISTING_FILE,
    help="The table of real products' icons and labels, as for `dictionary`.",
)
@click.option(
    "--pages", multiple=True, type=EXISTING_FOLDER, help="Pages as the `pages` step saves them. May be repeated."
)
@click.option("--mockups", multiple=True, type=EXISTING_FOLDER, help="Sound mockups, as SVG or PNG. May be repeated.")
def command(work: Path, usage: Path, pages: tuple[Path, ...], mockups: tuple[Path, ...]) -> None:
    """Plant faults in sound designs, fit each rule's trees, write them over the shipped ones, and measure them."""
    from model_export.verdicts.corpus import Corpus
    from model_export.verdicts.fit import fit_and_measure

    for line in fit_and_measure(Corpus(work).examples(usage, pages, mockups)):
        click.echo(line)
