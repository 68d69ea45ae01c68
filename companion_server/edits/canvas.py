"""How large the text of a result must be on the canvas, and what the result should not hide."""

from collections.abc import Sequence
from math import sqrt

from companion_server.core.geometry import Box
from companion_server.core.scene import Scene

_TEXT_SIZE_PX = 13


def text_size_for(area: Box, density: float = 1.0, pages: Sequence[Box] = ()) -> float:
    """A size that is readable with the area in view: smaller on a page of one icon, larger on a wall of screens."""
    return max(min(_TEXT_SIZE_PX * density, Box.around([area, *pages]).long_side / 9), sqrt(area.area) / 85)


def artwork_of(scene: Scene) -> list[Box]:
    return [layer.box for layer in scene.layers if layer.visible and not layer.children]


def texts_of(scene: Scene) -> list[Box]:
    return [layer.box for layer in scene.layers if layer.visible and layer.kind == "text"]
