"""Times Check in real Inkscape against an inkex extension that does nothing, with the companion warm.

python -m benchmarks.inkscape FOLDER

Inkscape opens each mockup once and runs the two in turn. The idle extension notes the time whenever it starts, so the
gaps between its notes hold all that the designer waits for: Inkscape's saving and reloading as well as the script.
"""

import gzip
import os
import re
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click

from companion_server import language
from companion_server.install.inkscape import inkscape_plugins
from companion_server.install.machine import Machine
from companion_server.server.process import start_companion, stop_companion
from companion_server.settings import save_port

IDLE_DIALOG = """<inkscape-extension xmlns="http://www.inkscape.org/namespace/inkscape/extension">
<name>Idle</name><id>benchmark.idle</id><effect><effects-menu hidden="true"/></effect>
<script><command location="inx" interpreter="python">idle.py</command></script></inkscape-extension>"""
IDLE_SCRIPT = """import time
with open("starts.txt", "a") as starts:
    print(time.time(), file=starts)
import inkex
class Idle(inkex.EffectExtension):
    def effect(self):
        pass
Idle().run()
"""
IDLE, CHECK = "benchmark.idle.noprefs", "org.glyphwise.check.noprefs"


class Timing(NamedTuple):
    idle_s: float
    check_s: float
    open_and_quit_s: float

    @property
    def ratio(self) -> float:
        return self.check_s / self.idle_s

    @property
    def process_ratio(self) -> float:
        """For a process that opens the file, runs one extension and quits."""
        return (self.open_and_quit_s + self.check_s) / (self.open_and_quit_s + self.idle_s)


def time_mockup(mockup: Path, profile: Path, rounds: int, timeout_s: int) -> Timing:
    data = gzip.decompress(mockup.read_bytes()) if mockup.suffix == ".svgz" else mockup.read_bytes()
    copy, notes = profile / "mockup.svg", profile / "extensions/starts.txt"
    # A file from before 0.92 would open a dialog about its resolution.
    copy.write_bytes(re.sub(rb'inkscape:version="[^"]*"', b'inkscape:version="1.2"', data))
    notes.unlink(missing_ok=True)
    actions = ";".join([IDLE, *[IDLE, CHECK, IDLE] * rounds, "select-by-id:glyphwise-overlay", "select-list"])
    started = time.time()
    done = subprocess.run(
        ["xvfb-run", "-a", "timeout", str(timeout_s), "inkscape", "--batch-process", f"--actions={actions}", copy],
        capture_output=True,
        check=True,
    )
    whole_s = time.time() - started
    if b"glyphwise-overlay" not in done.stdout:
        raise click.ClickException(f"Check drew nothing on {mockup.name}.")
    starts = [float(line) for line in notes.read_text().split()]
    idle_s = median(starts[row + 1] - starts[row] for row in range(0, 2 * rounds, 2))
    check_s = median(starts[row + 1] - starts[row] for row in range(1, 2 * rounds, 2)) - idle_s
    return Timing(idle_s, check_s, whole_s - (starts[-1] - starts[0]) - idle_s)


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--rounds", default=3, show_default=True, help="Runs of each extension on each mockup.")
@click.option("--timeout", "timeout_s", default=300, show_default=True, help="Seconds for Inkscape, on each mockup.")
def main(folder: Path, rounds: int, timeout_s: int) -> None:
    with tempfile.TemporaryDirectory() as scratch, socket.create_server(("127.0.0.1", 0)) as free:
        profile = Path(scratch, "profile")
        os.environ.update(GLYPHWISE_HOME=str(Path(scratch, "home")), INKSCAPE_PROFILE_DIR=str(profile))
        settings = save_port(free.getsockname()[1])
        free.close()
        language.fetch()
        for plugin in inkscape_plugins(Machine.here()):
            plugin.install(settings)
        (profile / "extensions/idle.inx").write_text(IDLE_DIALOG)
        (profile / "extensions/idle.py").write_text(IDLE_SCRIPT)
        start_companion(settings)
        try:
            _report(sorted(folder.glob("*.svg*")), profile, rounds, timeout_s)
        finally:
            stop_companion(settings)


def _report(mockups: list[Path], profile: Path, rounds: int, timeout_s: int) -> None:
    click.echo("| Mockup | Idle (s) | Check (s) | Ratio | Ratio as whole processes |\n|---|--:|--:|--:|--:|")
    timings = []
    for mockup in mockups:
        try:
            timing = time_mockup(mockup, profile, rounds, timeout_s)
        except subprocess.CalledProcessError as error:
            click.echo(f"| {mockup.name} | Inkscape ended with status {error.returncode} | | | |")
            continue
        timings.append(timing)
        figures = (timing.idle_s, timing.check_s, timing.ratio, timing.process_ratio)
        click.echo(f"| {mockup.name} | {' | '.join(f'{figure:.2f}' for figure in figures)} |")
    ratios = median(one.ratio for one in timings), median(one.process_ratio for one in timings)
    click.echo(f"| Median of {len(timings)} | | | {ratios[0]:.2f} | {ratios[1]:.2f} |")


if __name__ == "__main__":
    main()
