"""Exports the second opinion, and fits how much each witness to an icon's name counts."""

from pathlib import Path

import click

from model_export.options import EXISTING_FOLDER, work_option


@click.command("naming")
@work_option
@click.option("--themes", type=EXISTING_FOLDER, help="What `themes` wrote; `themes` in the work folder by default.")
@click.option("--pages", type=EXISTING_FOLDER, help="What `pages` wrote; `pages` in the work folder by default.")
@click.option("--export", is_flag=True, help="First write SigLIP 2's graph and names' vectors. It downloads 1.5 GB.")
def command(work: Path, themes: Path | None, pages: Path | None, export: bool) -> None:
    """Fit the weights and the calibration of naming, and measure them."""
    import msgspec

    from companion_server.core.home import SHIPPED_MODELS
    from companion_server.vision import second_opinion
    from companion_server.vision.weights import WEIGHTS_FILE
    from model_export.naming import fit, samples

    if export:
        from model_export.naming.export import export_second_opinion

        export_second_opinion(SHIPPED_MODELS)
    second_opinion.DOWNLOAD.fetch()
    every = [*samples.of_themes(themes or work / "themes"), *samples.of_pages((pages or work / "pages") / "validation")]
    cache = work / "second-opinions"
    weights = fit.fit(fit.Material([one for one in every if not one.source.startswith(fit.HELD_OUT)], cache))
    (SHIPPED_MODELS / WEIGHTS_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(weights)) + b"\n")
    for line in fit.report(fit.Material([one for one in every if one.source.startswith(fit.HELD_OUT)], cache), weights):
        click.echo(line)
