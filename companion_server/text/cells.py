"""Text in a spreadsheet's cells, where it must never run as a formula."""

import csv
import io
import re
from collections.abc import Sequence

import msgspec
from msgspec import Struct

_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]|[\t\r]")


def as_cell(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def from_cell(cell: str) -> str:
    """Undoes `as_cell`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell


def as_csv(rows: Sequence[Struct], kind: type[Struct]) -> str:
    """The rows as CSV. It starts with a byte order mark, without which Excel garbles accents."""
    text = io.StringIO()
    table = csv.writer(text, quoting=csv.QUOTE_ALL)
    table.writerow(kind.__struct_fields__)
    table.writerows(map(as_cell, msgspec.structs.astuple(row)) for row in rows)
    return "\N{BYTE ORDER MARK}" + text.getvalue()
