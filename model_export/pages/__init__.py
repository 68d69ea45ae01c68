"""Renders the pages of admin templates as designs whose icons, labels and roles are known from the DOM."""

from pathlib import Path

import click

from model_export.options import work_option


@click.command("pages")
@work_option
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="`pages` in the work folder by default.")
@click.option("--only", multiple=True, metavar="TEMPLATE", help="Render just these templates of templates.toml.")
@click.option("--chromium", default="/usr/bin/chromium", envvar="CHROMIUM", show_default=True)
def command(work: Path, out: Path | None, only: tuple[str, ...], chromium: str) -> None:
    """Render labelled web pages, each as a PNG with a layer tree. Needs Chromium and npm."""
    from model_export.pages.render import render_templates

    for line in render_templates(work / "templates", out or work / "pages", only, chromium):
        click.echo(line)
