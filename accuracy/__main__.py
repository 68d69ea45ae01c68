from pathlib import Path

import click

from accuracy.installation import default_installation
from accuracy.measures import MEASURES
from companion_server.core.errors import GlyphwiseError


@click.command(epilog=f"Figures: {', '.join(MEASURES)}.")
@click.argument("data", metavar="DATA_FOLDER", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("names", metavar="[FIGURE]...", nargs=-1, type=click.Choice(list(MEASURES)))
@click.option("--second-opinion/--no-second-opinion", default=True, help="With SigLIP 2, a download of 371 MB.")
def main(data: Path, names: tuple[str, ...], second_opinion: bool) -> None:
    """Measures the accuracy of this checkout on the test sets in DATA_FOLDER: all the figures, or those named."""
    chosen = {name: MEASURES[name] for name in names or MEASURES}
    for name, measure in chosen.items():
        if not (data / measure.part).exists():
            raise click.UsageError(f'{data} has no {measure.part}, which "{name}" is measured on.')
    try:
        with default_installation(with_second_opinion=second_opinion):
            for name, measure in chosen.items():
                click.secho(f"{name} ({measure.part})", bold=True)
                for title, figure in measure.take(data).items():
                    click.echo(f"  {title:<32}{figure.value:.3f}  of {figure.cases:,}")
    except GlyphwiseError as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main(prog_name="scripts/accuracy")
