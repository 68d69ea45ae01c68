"""Ratings as a table, with a row for each rater and icon: from another survey tool, or for a spreadsheet."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path, PureWindowsPath
from statistics import multimode
from typing import Any, NamedTuple, get_args
from unicodedata import normalize

import msgspec
from msgspec import Struct

from companion_server.core.errors import InputError
from companion_server.readers.table import Row, read_table
from companion_server.studies.records import AgeGroup, IconAnswer, Occupation, Rater, Study, folded
from companion_server.studies.screening import reason_to_drop
from companion_server.text.cells import from_cell

YOUNGEST_ELDER = 51
OLDEST_AGE = 120

_REQUIRED = ("rater", "file", "function", "semantics", "familiarity")
_OPTIONAL = ("function_familiarity", "age", "occupation")
_NUMBER = re.compile(r"\d{1,3}(?:[.,]\d{1,2}|(?:[.,]\d+)?e\+?\d{1,2})?")
"""Three decimals are left out, as they may be thousands."""
_NO_ANSWER = ("", "na", "n/a", "#n/a", "nan")
"""How R, spreadsheets and pandas write a skipped question."""


class TableIcon(NamedTuple):
    """An icon, as a table names it."""

    file: str
    function: str


class ExportRow(Struct):
    """A row of an export."""

    rater: str
    file: str
    function: str
    semantics: str
    familiarity: str
    function_familiarity: str
    age: str
    occupation: str
    dropped: str


def read_rows(path: Path) -> list[Row]:
    rows = read_table(path, _REQUIRED, _OPTIONAL)
    for row in rows:
        for column in ("rater", "file", "function"):
            row[column] = " ".join(normalize("NFC", from_cell(row[column])).split())
            if not row[column]:
                raise InputError(f"Line {row.line} of {path.name} names no {column}.")
        for column in ("semantics", "familiarity", *_OPTIONAL):
            if folded(row[column]) in _NO_ANSWER:
                row[column] = ""
    return rows


def subject_of(row: Row) -> TableIcon:
    return TableIcon(row["file"], row["function"])


def places_by_name(study: Study, rows: Sequence[Row], name: str) -> dict[TableIcon, int]:
    """Where each icon of the table is in the study. A file may lack its folder or suffix, if that leaves no doubt."""
    known = defaultdict(list)
    for place, icon in enumerate(study.icons):
        for spelling in set(_spellings(icon.file)):
            known[spelling, folded(icon.function)].append(place)
    places = {}
    for subject, row in {subject_of(row): row for row in reversed(rows)}.items():
        matches = (known[spelling, folded(subject.function)] for spelling in _spellings(subject.file))
        found = next(filter(None, matches), [])
        if len(found) != 1:
            raise InputError(
                f'Line {row.line} of {name} rates {subject.file} as "{subject.function}", '
                f'and "{study.name}" has {"several such icons" if found else "no such icon"}.'
            )
        places[subject] = found[0]
    return places


def _spellings(file: str) -> tuple[str, ...]:
    path = PureWindowsPath(folded(file))
    return path.as_posix(), path.name, path.stem


def usual_count(rows: Iterable[Row], places: dict[TableIcon, Any]) -> int:
    """How many icons most raters have rows for. It is all that a table tells of how many they were asked."""
    rated = defaultdict(set)
    for row in rows:
        rated[row["rater"]].add(places[subject_of(row)])
    return max(multimode(map(len, rated.values())))


def raters_in(rows: Sequence[Row], places: dict[TableIcon, int], name: str) -> list[Rater]:
    by_rater = defaultdict(list)
    for row in rows:
        by_rater[row["rater"]].append(row)
    asked = usual_count(rows, places)
    return [
        Rater(
            id=rater,
            age=_trait(own, "age", _age_group, name),
            occupation=_trait(own, "occupation", _occupation, name),
            answers=sorted((_answer(row, places, name) for row in own), key=lambda answer: answer.icon),
            asked=asked,
        )
        for rater, own in by_rater.items()
    ]


def _answer(row: Row, places: dict[TableIcon, int], name: str) -> IconAnswer:
    points = (_cell(row, column, _point, name) for column in ("semantics", "familiarity", "function_familiarity"))
    return IconAnswer(places[subject_of(row)], *points)


def _trait(rows: Sequence[Row], column: str, parse: Callable[[str], str], name: str) -> Any:
    """A rater's age or occupation, which may stand in one of their rows or in all."""
    stated = {_cell(row, column, parse, name): row for row in rows if row[column]}
    if len(stated) > 1:
        first, second, *_ = stated.values()
        raise InputError(
            f'Lines {first.line} and {second.line} of {name} differ on the {column} of rater "{first["rater"]}".'
        )
    return next(iter(stated), None)


def _cell(row: Row, column: str, parse: Callable[[str], Any], name: str) -> Any:
    try:
        return parse(folded(row[column])) if row[column] else None
    except ValueError as wanted:
        raise InputError(f'Line {row.line} of {name} has "{row[column]}" under {column}; give {wanted}.') from None


def _whole_number(cell: str) -> int | None:
    if _NUMBER.fullmatch(cell) and (number := float(cell.replace(",", "."))).is_integer():
        return int(number)
    return None


def _point(cell: str) -> int:
    if (point := _whole_number(cell)) and point <= 5:
        return point
    raise ValueError("a whole number from 1 to 5")


def _age_group(cell: str) -> str:
    if cell in get_args(AgeGroup):
        return cell
    if (years := _whole_number(cell)) and years <= OLDEST_AGE:
        return "elders" if years >= YOUNGEST_ELDER else "adults"
    raise ValueError("the years, adults or elders, or leave it empty")


def _occupation(cell: str) -> str:
    if cell in get_args(Occupation):
        return cell
    raise ValueError("technology, business or other, or leave it empty")


def export_rows(study: Study, raters: Iterable[Rater]) -> Iterator[ExportRow]:
    """Every answer, those of dropped raters too, as `read_rows` reads them."""
    for rater in raters:
        about = rater.age, rater.occupation, reason_to_drop(rater)
        for answer in rater.answers:
            place, *points = msgspec.structs.astuple(answer)
            icon = study.icons[place]
            yield ExportRow(rater.id, icon.file, icon.function, *(str(cell or "") for cell in (*points, *about)))
