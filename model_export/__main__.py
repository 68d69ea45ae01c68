"""`python -m model_export`: build data, train, export and evaluate. Each step imports only what it needs."""

from importlib import import_module
from pathlib import Path

import click

from companion_server.core.home import SHIPPED_MODELS
from model_export.options import EXISTING_FOLDER, work_option

FULL_STEPS = {"encoder": 15500, "detector": 24000}
DATA_PARTS = ("icons", "real", "synthetic", "crops")

network_argument = click.argument("network", type=click.Choice(list(FULL_STEPS)))
seed_option = click.option("--seed", default=0, show_default=True)
checkpoint_option = click.option("--checkpoint", help="Its name in the work folder; the network's by default.")


class _Steps(click.Group):
    """Some steps are the one command that their package holds."""

    PACKAGES = ("dictionary", "identity", "naming", "pages", "rater", "roles", "themes", "tips", "verdicts")

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *self.PACKAGES]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.PACKAGES:
            return import_module(f"model_export.{cmd_name}").command
        return self.commands.get(cmd_name)


@click.group(cls=_Steps)
def main() -> None:
    """Rebuilds the models that Glyphwise ships."""


@main.command()
@work_option
@seed_option
@click.option(
    "--screens",
    multiple=True,
    type=EXISTING_FOLDER,
    help="A folder of real screenshots with a labels.jsonl. May be repeated, or left out.",
)
@click.option("--only", multiple=True, type=click.Choice(DATA_PARTS), help="Rebuild just these parts.")
def data(work: Path, seed: int, screens: tuple[Path, ...], only: tuple[str, ...]) -> None:
    """Build the training data. The shipped models label what the real screens leave unlabelled."""
    from model_export.encoder.crops import build_crops
    from model_export.icons import corpus
    from model_export.screens import build

    work.mkdir(parents=True, exist_ok=True)
    parts = only or DATA_PARTS
    if "icons" in parts:
        corpus.build(work, seed)
    if "real" in parts and screens:
        build.build_real(work, screens)
    if "synthetic" in parts:
        build.build_synthetic(work, seed)
    if "crops" in parts:
        build_crops(work, seed)


@main.command()
@network_argument
@work_option
@checkpoint_option
@seed_option
@click.option("--steps", type=int, help="As many as the shipped model had, by default.")
@click.option("--refine", metavar="CHECKPOINT", help="Start from these weights, at a lower learning rate.")
@click.option("--threads", default=1, show_default=True, help="The other cores prepare batches.")
def train(
    network: str, work: Path, checkpoint: str | None, seed: int, steps: int | None, refine: str | None, threads: int
) -> None:
    """Train a network, or resume from its checkpoint."""
    import torch

    from model_export.training import Run

    torch.set_num_threads(threads)
    torch.manual_seed(seed)
    start_from = work / f"{refine}.pt" if refine else None
    run = Run(
        work / f"{checkpoint or network}.pt", steps or FULL_STEPS[network], seed, start_from, 0.5 if refine else 1
    )
    import_module(f"model_export.{network}.train").train(work, run)


@main.command()
@network_argument
@work_option
@checkpoint_option
def export(network: str, work: Path, checkpoint: str | None) -> None:
    """Write a trained network over the shipped ONNX model."""
    import_module(f"model_export.{network}.export").export(work, work / f"{checkpoint or network}.pt", SHIPPED_MODELS)


@main.command()
@network_argument
@work_option
def evaluate(network: str, work: Path) -> None:
    """Measure a shipped model on held-out families and screens."""
    import_module(f"model_export.{network}.evaluate").evaluate(work)


@main.command()
@work_option
def calibrate(work: Path) -> None:
    """Set the threshold for reporting an icon. Run it after each export."""
    from model_export.detector.calibrate import calibrate

    calibrate(work)


if __name__ == "__main__":
    main()
