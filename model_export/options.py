"""Options that several steps take."""

from pathlib import Path

import click
import platformdirs

work_option = click.option(
    "--work",
    type=click.Path(file_okay=False, path_type=Path),
    default=platformdirs.user_cache_path("glyphwise-training", appauthor=False),
    envvar="GLYPHWISE_WORK",
    help="The folder for data and checkpoints.",
)
