"""Fits the models that decide which of a rule's suspicions are findings."""

from pathlib import Path

import click

from model_export.options import work_option

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("verdicts")
@work_option
@click.option(
    "--usage",
    required=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The table of real products' icons and labels, as for `dictionary`.",
)
@click.option("--pages", multiple=True, type=_FOLDER, help="Pages as the `pages` step saves them. May be repeated.")
@click.option("--mockups", multiple=True, type=_FOLDER, help="Sound mockups, as SVG or PNG. May be repeated.")
def command(work: Path, usage: Path, pages: tuple[Path, ...], mockups: tuple[Path, ...]) -> None:
    """Plant faults in sound designs, fit each rule's trees, write them over the shipped ones, and measure them."""
    from model_export.verdicts.corpus import Corpus
    from model_export.verdicts.fit import fit_and_measure

    for line in fit_and_measure(Corpus(work).examples(usage, pages, mockups)):
        click.echo(line)
