"""CSV files, as spreadsheets and people save them."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from companion_server.core.errors import InputError
from companion_server.readers.files import read_text

_UNSEEN = str.maketrans("\xa0\u202f", "  ", "\0\u200b\ufeff")
"""No-break spaces become plain ones, and characters of no width go."""
_DELIMITERS = ",;\t|"
_LINES_TO_FIND_HEADER = 50


class Row(dict[str, str]):
    """Trimmed cells under the column names that were asked for. An absent optional column gives ""."""

    line: int
    """Where the row starts in the file, for messages."""


class _Header(NamedTuple):
    line: int
    titles: list[str]
    delimiter: str


def read_table(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
    """The rows under the header, which is a line near the top that names every required column."""
    lines = io.StringIO(read_text(path).translate(_UNSEEN), newline=None).readlines()
    try:
        return _rows(lines, required, optional)
    except csv.Error as error:
        raise InputError(f"{path.name} cannot be read as a table: {error}.") from None


def _rows(lines: list[str], required: Sequence[str], optional: Sequence[str]) -> list[Row]:
    names = {_plain(name): name for name in (*required, *optional)}
    header = _find_header(lines, required, set(names))
    for title, name in names.items():
        if header.titles.count(title) > 1:
            raise csv.Error(f'it has two columns named "{name}"')
    rows = []
    for line, cells in _records(lines, header):
        if any(cells[len(header.titles) :]):
            raise csv.Error(
                f'line {line} has more cells than the header; put quotes around text that holds "{header.delimiter}"'
            )
        under = dict(zip(header.titles, cells, strict=False))
        row = Row((name, under.get(title, "")) for title, name in names.items())
        row.line = line
        rows.append(row)
    if not rows:
        raise csv.Error("it has no rows under its header")
    return rows


def _find_header(lines: list[str], required: Sequence[str], known: set[str]) -> _Header:
    """The column names give the delimiter for certain. Dialect sniffers take a label's apostrophe for a quote."""
    needed = {_plain(name) for name in required}
    headers = [
        _Header(number, titles, delimiter)
        for number, line in enumerate(lines[:_LINES_TO_FIND_HEADER], 1)
        for delimiter in _DELIMITERS
        if needed <= set(titles := _titles(line, delimiter))
    ]
    if not headers:
        raise csv.Error(f"it needs a header row with the column{'s' * (len(required) > 1)} {', '.join(required)}")
    header = max(headers, key=lambda header: (len(known.intersection(header.titles)), -header.line))
    # Under a lone column name, a comma is part of the text.
    return header if len(header.titles) > 1 else header._replace(delimiter="\0")


def _titles(line: str, delimiter: str) -> list[str]:
    return [_plain(cell) for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]


def _records(lines: list[str], header: _Header) -> Iterator[tuple[int, list[str]]]:
    """The rows that hold something, each with its line. Joined exports repeat their header, which is passed over."""
    space_after_quote = re.compile(rf'((?<!")"(?:"")*) +(?={re.escape(header.delimiter)}|$)')
    body = (space_after_quote.sub(r"\1", line) for line in lines[header.line :])
    # Strict, or one stray quote would swallow the rows after it unnoticed.
    reader = csv.reader(body, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    line = header.line + 1
    try:
        for record in reader:
            cells = [cell.strip() for cell in record]
            is_header = len(cells) > 1 and [_plain(cell) for cell in cells] == header.titles
            is_code_fence = "".join(cells) == "```"
            if any(cells) and not is_header and not is_code_fence:
                yield line, cells
            line = header.line + reader.line_num + 1
    except csv.Error:
        raise csv.Error(f"line {line} opens a quote that does not close at the end of its cell") from None


def _plain(title: str) -> str:
    return re.sub(r"[\W_]+", "", title).casefold()
