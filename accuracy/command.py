"""Asks the `glyphwise` command, in this process, and reads the files that say what it should answer."""

import csv
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
from click.testing import CliRunner

from companion_server.cli import STATUS_BAD_INPUT, main

Record = dict[str, Any]


def check(files: Sequence[Path], *options: str) -> list[Record]:
    return _answers(len(files), "check", *options, *map(str, files))


def rate(pairs: Sequence[tuple[str, str]]) -> list[Record]:
    """Each pair is an icon's SVG and a function. The files get numbers for names, so that only the drawing speaks."""
    with TemporaryDirectory() as scratch:
        files = {svg: Path(scratch, f"{number}.svg") for number, svg in enumerate(sorted({svg for svg, _ in pairs}))}
        for svg, file in files.items():
            file.write_text(svg, encoding="utf-8")
        return _answers_to_table("rate", ("file", "function"), [(files[svg], function) for svg, function in pairs])


def tip(cases: Iterable[Record]) -> list[Record]:
    columns = ("label", "menu", "screen")
    return _answers_to_table("tip", columns, [[case[column] for column in columns] for case in cases])


def read_labels(folder: Path) -> list[Record]:
    return [json.loads(line) for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()]


def read_rows(path: Path) -> list[Record]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _answers_to_table(command: str, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> list[Record]:
    with TemporaryDirectory() as scratch:
        table = Path(scratch, "asked.csv")
        with table.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([columns, *rows])
        return _answers(len(rows), command, "--from", str(table))


def _answers(expected: int, *words: str) -> list[Record]:
    """An input that is refused keeps its line, and so counts as a miss."""
    result = CliRunner().invoke(main, [*words, "--json"], catch_exceptions=False)
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    if result.exit_code not in (0, STATUS_BAD_INPUT) or len(answers) != expected:
        raise click.ClickException(f"`{words[0]}` answered {len(answers)} of {expected} inputs. {result.stderr}")
    for error in dict.fromkeys(answer["error"] for answer in answers if "error" in answer):
        click.echo(error, err=True)
    return answers
