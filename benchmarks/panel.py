"""Every feature in the browser panel, from dropping files on it to the frame that shows the result."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Literal

import click
import msgspec
from msgspec import Struct

from benchmarks.features import SMALL_SET, Feature, print_features
from benchmarks.inputs import LARGE_SET, Inputs
from companion_server.client import Client
from companion_server.protocol.requests import OpenPanel
from companion_server.store.settings import Settings

REVIEW, RATING, SET = ".view:has(.row) .scope", ".view:has(.scores)", ".app:has(.pin) .view .scope"
WHOLE_REVIEW = ".view:has(.row):not(:has(.provisional)) .scope"
IN_A_ROW = 20


class Task(Struct):
    """As benchmarks/browser.ts reads it."""

    files: list[str]
    watched: str
    afterwards: Literal["tooltips", "report"] | None = None
    fresh: bool = True


def panel(inputs: Inputs) -> None:
    # The panel takes a file that is far from square for a mockup, and would then check the drop and not compare it.
    inputs = replace(inputs, folder=inputs.folder / "panel", icon_folders=())
    command = ["npx", "--no-install", "tsx", "benchmarks/browser.ts"]
    with Popen(command, cwd=Path(__file__).parents[1], bufsize=0, stdin=PIPE, stdout=PIPE) as browser:
        orders, answers = browser.stdin, browser.stdout
        assert orders and answers

        def wait() -> None:
            if not answers.readline():
                raise click.ClickException("The browser stopped; this part needs `npm ci` and Chromium.")

        def send(order: str | Task) -> None:
            orders.write(msgspec.json.encode(order) + b"\n")
            wait()

        @contextmanager
        def in_new_page(settings: Settings) -> Iterator[Callable[[Task], None]]:
            with Client(settings) as client:
                send(client.ask(OpenPanel()).url)
            yield send

        wait()
        print_features("Panel", _features(inputs), in_new_page)


def _features(inputs: Inputs) -> Iterator[Feature[Task]]:
    def drop(paths: Sequence[Path], watched: str) -> Task:
        return Task([*map(str, paths)], watched)

    def on_designs(
        name: str, afterwards: Literal["tooltips", "report"] | None, watched: str = WHOLE_REVIEW
    ) -> Feature[Task]:
        *small, large = (Task([str(path)], watched, afterwards) for path in (*inputs.phones, inputs.large_mockup))
        return Feature(name, "a phone SVG", small, inputs.large_mockup.name, [large])

    yield on_designs("check, first answer", None, REVIEW)
    yield on_designs("check", None)
    icons = [drop([icon], RATING) for icon in inputs.icons[: IN_A_ROW + inputs.rounds + 1]]
    yield Feature("rate, with references", "an icon", icons[IN_A_ROW:], f"{IN_A_ROW} in a row", icons[:IN_A_ROW])
    # A file that is dropped again under the same name counts as an edit.
    edits = [
        Task([str(inputs.write(f"edits/{number}/home.svg", icon.read_bytes()))], RATING, fresh=False)
        for number, icon in enumerate(inputs.icons[: len(icons)])
    ]
    yield Feature(
        "rate after an edit and its pause", "an icon", edits[IN_A_ROW:], f"{IN_A_ROW} in a row", edits[:IN_A_ROW]
    )
    sets = [drop(icons, SET) for icons in inputs.icon_sets(SMALL_SET)]
    yield Feature("compare", f"{SMALL_SET} icons", sets, f"{LARGE_SET:,} icons", [drop(inputs.icons, SET)])
    yield on_designs("check, then tips", "tooltips")
    yield on_designs("check, then report", "report")
