"""Text in a spreadsheet's cells, where it must never run as a formula."""

import re

_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]|[\t\r]")


def as_cell(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def from_cell(cell: str) -> str:
    """Undoes `as_cell`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell
