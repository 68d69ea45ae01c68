"""CSV files, as spreadsheets and people save them."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from companion_server.errors import InputError
from companion_server.readers.files import read_text

_DELIMITERS = ",;\t|"
_TITLE_ROWS = 30


class Row(dict[str, str]):
    """Trimmed cells under the column names that were asked for. An absent optional column gives ""."""

    line: int
    """Where the row starts in the file, for messages."""


def read_table(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
    """The rows under the header, which is the first row that names every required column."""
    text = read_text(path)
    try:
        return _rows(text, required, optional)
    except csv.Error as error:
        raise InputError(f"{path.name} cannot be read as a table: {error}.") from None


def _rows(text: str, required: Sequence[str], optional: Sequence[str]) -> list[Row]:
    wanted = {_plain(name): name for name in (*required, *optional)}
    header_line, header, delimiter = _find_header(text, required)
    columns = {wanted[title]: column for column, title in enumerate(header) if title in wanted}
    for title in wanted:
        if header.count(title) > 1:
            raise csv.Error(f'it has two columns named "{wanted[title]}"')
    rows = []
    for line, cells in _records(text, delimiter, strict=True):
        if line <= header_line or [_plain(cell) for cell in cells] == header:
            continue
        if any(cells[len(header) :]):
            raise csv.Error(f'line {line} has more cells than the header, so put quotes round text with "{delimiter}"')
        cells += [""] * len(header)
        row = Row(dict.fromkeys(optional, "") | {name: cells[column] for name, column in columns.items()})
        row.line = line
        rows.append(row)
    if not rows:
        raise csv.Error("it has no rows under its header")
    return rows


def _find_header(text: str, required: Sequence[str]) -> tuple[int, list[str], str]:
    """The known column names tell the delimiter more surely than statistics on the text could."""
    needed = {_plain(name) for name in required}
    found = [
        (line, titles, delimiter)
        for delimiter in _DELIMITERS
        for line, cells in islice(_records(text, delimiter, strict=False), _TITLE_ROWS)
        if needed <= set(titles := [_plain(cell) for cell in cells])
    ]
    if not found:
        raise csv.Error(f"it needs a header row with the column{'s' * (len(required) > 1)} {', '.join(required)}")
    return max(found, key=lambda header: (len(header[1]), -header[0]))


def _records(text: str, delimiter: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    line = 1
    for record in reader:
        cells = [cell.strip() for cell in record]
        if any(cells):
            yield line, cells
        line = reader.line_num + 1


def _plain(title: str) -> str:
    return re.sub(r"[\W_]+", "", title).casefold()
