"""Gathers desktop programs' icons with their acceptable names. They are copyleft: for measuring, never training."""

from pathlib import Path

import click

from model_export.options import work_option


@click.command("themes")
@work_option
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="`themes` in the work folder by default.")
def command(work: Path, out: Path | None) -> None:
    """Gather Inkscape's, GIMP's and LibreOffice's icons, to measure naming on. Needs Debian's apt-get."""
    from model_export.themes.gather import gather

    for line in gather(work / "debs", out or work / "themes"):
        click.echo(line)
