"""What the examples are taken from: a design that is taken to be sound, and can be seen with faults planted in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from companion_server.core.scene import Scene
from companion_server.layout.records import PlacedIcon
from companion_server.readers import read_file
from model_export.verdicts.planting import Plant

View = Literal["sharp", "layers", "pixels"]
"""With layers and as sharp as a vector; with layers, as a plugin sends it; and as a screenshot."""


class Specimen(Protocol):
    @property
    def product(self) -> str: ...

    @property
    def name(self) -> str: ...

    def scale_of(self, view: View) -> float: ...

    def can_redraw(self, icon: PlacedIcon) -> bool: ...

    def scene(self, view: View, plants: Sequence[Plant] = ()) -> Scene:
        """The plants' icons are those that were found in the sharp view."""


@dataclass(frozen=True)
class PlainFile:
    """A mockup or a screenshot, in which nothing is planted."""

    product: str
    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    def scale_of(self, view: View) -> float:
        return 1

    def can_redraw(self, icon: PlacedIcon) -> bool:
        return False

    def scene(self, view: View, plants: Sequence[Plant] = ()) -> Scene:
        return read_file(self.path)
