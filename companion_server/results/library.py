"""Which library is in use."""

from typing import Literal

from msgspec import Struct

Origin = Literal["team-file", "chosen"]


class LibrarySummary(Struct, frozen=True, kw_only=True):
    name: str
    """The name of the library's folder or sheet, or of its page or section in Figma."""
    origin: Origin
    icons: int
    mistakes: list[str]
    """A sentence for each thing that is wrong with the library."""
