"""The inventory: which icons the designs of a run use, and which of the library's they do not."""

from msgspec import Struct

from companion_server.results.ratings import Source


class InventoryEntry(Struct, frozen=True, kw_only=True):
    """One distinct drawing."""

    name: str
    source: Source | None = None
    functions: list[str] = []
    """What the designs use the icon for, the commonest first."""
    screens: list[str] = []
    """The files or frames that hold the icon. Empty for an icon of the library that nothing uses."""
    uses: int = 0
    thumbnail: bytes | None = None
