"""Fits the model that tells controls, labelled icons and decorations apart."""

from pathlib import Path

import click

from model_export.options import EXISTING_FOLDER, work_option


@click.command("roles")
@work_option
@click.option(
    "--pages", type=EXISTING_FOLDER, help="What the `pages` step wrote. `pages` in the work folder by default."
)
@click.option("--android", type=EXISTING_FOLDER, help="Rico screenshots with view hierarchies, and a labels.jsonl.")
@click.option("--mockups", type=EXISTING_FOLDER, help="The files that mockups.jsonl names. They are only measured on.")
def command(work: Path, pages: Path | None, android: Path | None, mockups: Path | None) -> None:
    """Fit the roles model, write it over the shipped one, and measure it on designs that it has not seen."""
    from model_export.roles.fit import fit_and_measure

    for line in fit_and_measure(work / "roles", pages or work / "pages", android, mockups):
        click.echo(line)
