"""Times Check in real Inkscape against an inkex extension that does nothing, with the companion warm.

Inkscape opens each mockup once and runs the two in turn. The idle extension notes the time whenever it starts, so the
gaps between its notes hold all that the designer waits for: Inkscape's saving and reloading as well as the script.
"""

import re
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click

from benchmarks.inputs import Inputs, svg_of
from benchmarks.measuring import REST_S, duration, print_table
from benchmarks.scratch import own_companion
from companion_server.install.inkscape import inkscape_plugins
from companion_server.install.machine import Machine

ROUNDS = 3
TIMEOUT_S = 300
DIALOG = """<inkscape-extension xmlns="http://www.inkscape.org/namespace/inkscape/extension">
<name>{name}</name><id>benchmark.{name}</id><effect><effects-menu hidden="true"/></effect>
<script><command location="inx" interpreter="python">{name}.py</command></script></inkscape-extension>"""
IDLE_SCRIPT = """import time
with open("starts.txt", "a") as starts:
    print(time.time(), file=starts)
import inkex
class Idle(inkex.EffectExtension):
    def effect(self):
        pass
Idle().run()
"""
REST_SCRIPT = f"import time; time.sleep({REST_S})"
"""Between rounds, so that the companion holds results but no pixels, as it does when a designer checks again."""
IDLE, REST, CHECK = "benchmark.idle.noprefs", "benchmark.rest.noprefs", "org.glyphwise.check.noprefs"


class Timing(NamedTuple):
    idle_s: float
    first_s: float
    again_s: float
    """Of the later checks, for which the companion remembers results."""
    open_and_quit_s: float

    @property
    def ratio(self) -> float:
        return self.first_s / self.idle_s

    @property
    def process_ratio(self) -> float:
        """For a process that opens the file, runs one extension and quits."""
        return (self.open_and_quit_s + self.first_s) / (self.open_and_quit_s + self.idle_s)


def time_mockup(mockup: Path, profile: Path) -> Timing:
    copy, notes = profile / "mockup.svg", profile / "extensions/starts.txt"
    # A file from before 0.92 would open a dialog about its resolution.
    copy.write_bytes(re.sub(rb'inkscape:version="[^"]*"', b'inkscape:version="1.2"', svg_of(mockup)))
    notes.unlink(missing_ok=True)
    rounds = f";{REST};".join([f"{IDLE};{IDLE};{CHECK};{IDLE}"] * ROUNDS)
    actions = f"{rounds};select-by-id:glyphwise-overlay;select-list"
    started = time.time()
    done = subprocess.run(
        ["xvfb-run", "-a", "timeout", str(TIMEOUT_S), "inkscape", "--batch-process", f"--actions={actions}", copy],
        capture_output=True,
        check=True,
    )
    whole_s = time.time() - started
    if b"glyphwise-overlay" not in done.stdout:
        raise click.ClickException(f"Check drew nothing on {mockup.name}.")
    starts = [float(line) for line in notes.read_text().split()]
    idle_s = median(starts[row + 1] - starts[row] for row in range(0, 3 * ROUNDS, 3))
    first_s, *later_s = (starts[row + 1] - starts[row] - idle_s for row in range(1, 3 * ROUNDS, 3))
    return Timing(idle_s, first_s, median(later_s), whole_s - (starts[-1] - starts[0]) - idle_s)


def timings(mockups: Sequence[Path]) -> Iterator[tuple[Path, Timing | None]]:
    """None for a mockup that Inkscape itself fails on."""
    (plugin,) = inkscape_plugins(Machine.here())
    extensions = plugin.folder.parent
    with own_companion() as (settings, _):
        plugin.install(settings)
        for name, script in ("idle", IDLE_SCRIPT), ("rest", REST_SCRIPT):
            (extensions / f"{name}.inx").write_text(DIALOG.format(name=name))
            (extensions / f"{name}.py").write_text(script)
        for mockup in mockups:
            try:
                yield mockup, time_mockup(mockup, extensions.parent)
            except subprocess.CalledProcessError:
                yield mockup, None


def window(inputs: Inputs) -> None:
    columns = ("Mockup", "Idle", "First check", "Again", "Ratio of the first", "Ratio as whole processes")
    print_table("Check in a running Inkscape", columns, _rows(inputs.mockups))


def _rows(mockups: list[Path]) -> Iterator[tuple[str, ...]]:
    timed = []
    for mockup, timing in timings(mockups):
        if not timing:
            yield mockup.name, "Inkscape failed", "", "", "", ""
            continue
        timed.append(timing)
        ratios = f"{timing.ratio:.2f}", f"{timing.process_ratio:.2f}"
        yield mockup.name, *map(duration, (timing.idle_s, timing.first_s, timing.again_s)), *ratios
    medians = median(one.ratio for one in timed), median(one.process_ratio for one in timed)
    yield f"Median of {len(timed)}", "", "", "", *(f"{ratio:.2f}" for ratio in medians)
