"""Builds and measures the index that recognises the icons of public sets."""

from pathlib import Path

import click

from model_export.options import work_option


@click.command()
@work_option
@click.option("--evaluate", "only_evaluate", is_flag=True, help="Only measure the shipped index.")
def command(work: Path, only_evaluate: bool) -> None:
    """Build the identity index from every public set, and measure it."""
    from model_export.identity import build, evaluate

    if not only_evaluate:
        build.build(work)
    evaluate.evaluate(work)
