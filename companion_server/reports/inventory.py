"""The inventory as a table for spreadsheets."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from companion_server.core.overwriting import ensure_replaceable, write_whole
from companion_server.results.inventory import InventoryEntry
from companion_server.text.cells import as_csv


class _Row(Struct):
    icon: str
    set: str
    name_in_set: str
    uses: str
    functions: str
    screens: str


def inventory_csv(entries: Iterable[InventoryEntry]) -> bytes:
    rows = [
        _Row(
            icon=entry.name,
            set=entry.source.set if entry.source else "",
            name_in_set=entry.source.name if entry.source else "",
            uses=str(entry.uses),
            functions="; ".join(entry.functions),
            screens="; ".join(entry.screens),
        )
        for entry in entries
    ]
    return as_csv(rows, _Row).encode()


def ensure_inventory_writable(path: Path) -> None:
    """A spreadsheet that saves the table with someone's notes in it also changes its header, or how that is quoted."""
    ensure_replaceable(path, lambda content: content.startswith(inventory_csv([])), "an inventory")


def write_inventory(entries: Iterable[InventoryEntry], path: Path) -> None:
    write_whole(path, inventory_csv(entries))
