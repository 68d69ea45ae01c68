"""What a large library adds to a check, on the command line and in a running companion."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from benchmarks import asking
from benchmarks.inputs import Inputs
from benchmarks.measuring import Cost, duration, glyphwise, median_cost, print_table
from benchmarks.scratch import own_companion, scratch_home
from companion_server.core.home import home
from companion_server.protocol.requests import Check, Rate
from companion_server.rating.catalogue import installed_icons
from companion_server.tasks.team_file import TEAM_FILE

ICONS = 5000
COMMAND_ROUNDS = 5


def library(inputs: Inputs) -> None:
    for number, entry in enumerate(islice(installed_icons(), ICONS)):
        icon = inputs.write(f"library/{entry.name} {number}.svg", (entry.svg() or "").encode())
    with scratch_home():
        team_file, naming_it = home() / TEAM_FILE, f"icons_folder = '{icon.parent}'"
        without = dict(_costs(inputs, icon))
        team_file.write_text(naming_it)
        first = glyphwise("library").cost
        rows = [(name, _cell(without[name]), _cell(cost)) for name, cost in _costs(inputs, icon)]
        print_table(
            "A library: time (processor time)",
            ("Work", "No library", f"{ICONS:,} icons"),
            [("Reading it for the first time", "", _cell(first)), *rows],
        )


def _costs(inputs: Inputs, icon: Path) -> Iterator[tuple[str, Cost]]:
    runs = [glyphwise("check", inputs.phones[0]).cost for _ in range(COMMAND_ROUNDS)]
    yield "`check` of a phone SVG, as a command", sorted(runs)[len(runs) // 2]
    with own_companion() as (settings, _), asking.websocket(settings) as ask:

        def warm(requests: Sequence[Check | Rate]) -> Cost:
            ask(requests[0])
            return median_cost([partial(ask, request) for request in requests[1:]])

        yield "The same in the companion", warm([*map(asking.check, inputs.phones)])
        functions = inputs.functions[: inputs.rounds + 1]
        yield "Rating an icon there", warm([asking.rate(icon, function) for function in functions])
        yield "With references", warm([asking.rate(icon, function, references=True) for function in functions])


def _cell(cost: Cost) -> str:
    return f"{duration(cost.wall_s)} ({duration(cost.cpu_s)})"
