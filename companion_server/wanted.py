"""What a rule wants in place of a fault. `fixes` works out the icon, the colour and the edits from that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion_server.core.geometry import Box
from companion_server.layout.records import PlacedIcon
from companion_server.library.icons import LibraryIcon


@dataclass(frozen=True, eq=False)
class OtherIcon:
    subjects: Sequence[str] = ()
    """What the new icon may depict, the best first. Empty keeps the present subject."""
    own: LibraryIcon | None = None
    """The library's icon to use, where the rule knows which."""
    like: Sequence[PlacedIcon] = ()
    """The icons whose set and style the new icon is to share. Empty means the design's main family."""


@dataclass(frozen=True)
class OtherColour:
    """A colour that has enough contrast, and is among the team's where they list theirs."""


@dataclass(frozen=True, eq=False)
class OtherPlace:
    boxes: Mapping[PlacedIcon, Box]
    """Where the `extent` of each icon's ink should be."""
    like: Sequence[PlacedIcon] = ()
    """The neighbours that the icons are to match."""


Wanted = OtherIcon | OtherColour | OtherPlace
