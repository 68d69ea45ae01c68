"""The benchmark command. docs/benchmarks.md gives its method and its figures."""

import os
import platform
import re
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

import click
import psutil

from benchmarks import command_line, extension, inkscape, library, messages, panel, soak, targets
from benchmarks.inputs import Inputs
from benchmarks.scratch import scratch_home
from companion_server.vision import second_opinion

PARTS: dict[str, Callable[[Inputs], None]] = {
    "targets": targets.targets,
    "mockups": targets.mockups,
    "command-line": command_line.command_line,
    "websocket": messages.websocket,
    "http": messages.http,
    "inkscape": extension.extension,
    "panel": panel.panel,
}
LONG_PARTS: dict[str, Callable[[Inputs], None]] = {
    "inkscape-window": inkscape.window,
    "library": library.library,
    "long-run": command_line.long_run,
    "soak": soak.full_soak,
}


def _folders(kind: str, holding: str) -> Callable[[Any], Any]:
    folder = click.Path(exists=True, resolve_path=True, path_type=Path)
    return click.option(f"--{kind}s", f"{kind}_folders", type=folder, multiple=True, metavar="FOLDER", help=holding)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice([*PARTS, *LONG_PARTS]), metavar="[PART]...")
@_folders("screen", "Phone screenshots.")
@_folders("mockup", "SVG mockups.")
@_folders("frame", "Figma frames, each a PNG with its JSON tree.")
@_folders("icon", "SVG icons.")
@click.option(
    "--labels", "label_table", type=click.Path(exists=True, path_type=Path), help="A CSV with a label column."
)
@click.option("--rounds", type=click.IntRange(1, 50), default=10, show_default=True, help="Warm calls of each feature.")
def main(parts: tuple[str, ...], **options: Any) -> None:
    """Time Glyphwise, and print Markdown tables.

    The parts are targets, mockups, command-line, websocket, http, inkscape and panel, which all run by default, and
    inkscape-window, library, long-run and soak, which take minutes. Inputs that are not given are made from the
    examples.
    """
    # An installed package has its bytecode, as the baselines' libraries do. A checkout must be let write its own.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    started, load = time.monotonic(), psutil.getloadavg()[0]
    model = "With" if second_opinion.DOWNLOAD.available() else "Without"
    click.echo(f"{_machine()}. {model} the picture model. Load average at the start: {load:.1f}.")
    with scratch_home() as folder:
        inputs = Inputs(folder / "inputs", **options)
        for part in parts or PARTS:
            (PARTS | LONG_PARTS)[part](inputs)
    click.echo(f"\nThe run took {time.monotonic() - started:.0f} s.")


def _machine() -> str:
    details = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", details.read_text()) if details.exists() else None
    return (
        f"{named[1] if named else platform.processor()}, {os.cpu_count()} cores, {platform.system()}, "
        f"Python {platform.python_version()}, ONNX Runtime {version('onnxruntime')}"
    )


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
