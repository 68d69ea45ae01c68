"""How every command writes: JSON lines, progress, and inputs that could not be read."""

import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar

import click
import msgspec

from companion_server.cli import STATUS_BAD_INPUT, STATUS_BUG, harmless
from companion_server.core.errors import GlyphwiseError
from companion_server.text.phrasing import first_few

Item = TypeVar("Item")

PROGRESS_DELAY_S = 0.5
MOST_NAMES = 5

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON lines for scripts.")


def _above_progress() -> AbstractContextManager[None]:
    tqdm = sys.modules.get("tqdm")
    return tqdm.tqdm.external_write_mode() if tqdm and sys.stderr.isatty() else nullcontext()


def say(text: str | bytes = "", *, err: bool = False) -> None:
    """`click.echo` that does not tear a progress bar. Errors quote file names, so they are made harmless."""
    with _above_progress():
        click.echo(harmless(text) if err and isinstance(text, str) else text, err=err)


def print_json(record: object) -> None:
    """Prints the record as one line of UTF-8, whatever the console's encoding."""
    say(msgspec.json.encode(record))


def printable(text: str) -> str:
    """A user's text on one line, without the control characters that a terminal would obey."""
    return "".join(filter(str.isprintable, " ".join(text.split())))


def some_of(names: Iterable[str]) -> str:
    return first_few([*dict.fromkeys(map(printable, names))], MOST_NAMES)


def progress(items: Iterable[Item], unit: str, total: int | None = None) -> Iterable[Item]:
    """Shows a bar on standard error once the work has lasted long enough to want one."""
    from tqdm import tqdm

    # In a log each redraw stays, so there are few.
    interval_s = 0.1 if sys.stderr.isatty() else 10
    return tqdm(items, total=total, unit=f" {unit}", delay=PROGRESS_DELAY_S, mininterval=interval_s, leave=False)


class Failures:
    """Reports inputs that cannot be read, so that the rest go on and the command still ends with status 2, or 70."""

    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json
        self.count = 0
        self.has_bug = False

    def report(self, error: GlyphwiseError | str, **subject: object) -> None:
        """`subject` starts the input's JSON line: `file="a.svg"`, or `label=..., row=7` for a row of `--from`."""
        self.count += 1
        if self.as_json:
            print_json({**subject, "error": str(error)})
        else:
            say(f"Row {subject['row']}: {error}" if "row" in subject else str(error), err=True)

    def exit_if_any(self) -> None:
        if self.count:
            click.get_current_context().exit(STATUS_BUG if self.has_bug else STATUS_BAD_INPUT)
