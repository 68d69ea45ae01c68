"""Every feature in Inkscape's extension, run as Inkscape runs it: a new process of its Python for each menu entry."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from benchmarks.features import Feature, print_features
from benchmarks.inputs import PHONE_ICON, Inputs, svg_of
from companion_server.install.inkscape import inkscape_plugins
from companion_server.install.machine import Machine
from companion_server.readers import read_file
from companion_server.store.settings import Settings
from companion_server.store.team import Team
from companion_server.tasks.check import analyse

Arguments = list[str]


def extension(inputs: Inputs) -> None:
    print_features("Inkscape's extension", _features(inputs), _installed)


@contextmanager
def _installed(settings: Settings) -> Iterator[Callable[[Arguments], None]]:
    if not (inkscape := shutil.which("inkscape")):
        raise click.ClickException("This part needs Inkscape.")
    prefix = Path(inkscape).resolve().parents[1]
    environment = os.environ | {"PYTHONPATH": str(prefix / "share/inkscape/extensions")}
    (plugin,) = inkscape_plugins(Machine.here())
    plugin.install(settings)

    def run(arguments: Arguments) -> None:
        command = [str(prefix / "bin/python3"), "run_glyphwise.py", *arguments]
        subprocess.run(command, cwd=plugin.folder, env=environment, stdout=subprocess.DEVNULL, check=True)

    yield run


def _features(inputs: Inputs) -> Iterator[Feature[Arguments]]:
    large = inputs.write("large.svg", svg_of(inputs.large_mockup))
    large_icon = next(icon.layer for icon in analyse(read_file(large), Team()).review.icons if icon.layer)

    def on_page(name: str, *options: str) -> Feature[Arguments]:
        small = [[*options, str(phone)] for phone in inputs.phones]
        return Feature(name, "a phone SVG", small, inputs.large_mockup.name, [[*options, str(large)]])

    def rate(design: Path, layer: str, function: str) -> Arguments:
        return ["--entry=rate", f"--id={layer}", f"--function={function}", str(design)]

    yield on_page("check", "--entry=check")
    small = [
        rate(phone, PHONE_ICON, function) for phone, function in zip(inputs.phones, inputs.functions, strict=False)
    ]
    on_large = f"an icon of {inputs.large_mockup.name}", [rate(large, large_icon, inputs.functions[-1])]
    yield Feature("rate, with references", "an icon of a phone SVG", small, *on_large)
    yield on_page("compare", "--entry=compare")
    yield on_page("tip", "--entry=fill-tooltips", "--bubbles=true")
