"""Options that several steps take."""

from pathlib import Path

import click
import platformdirs

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)

work_option = click.option(
    "--work",
    type=click.Path(file_okay=False, path_type=Path),
    default=platformdirs.user_cache_path("glyphwise-training", appauthor=False),
    envvar="GLYPHWISE_WORK",
    help="The folder for data and checkpoints.",
)
