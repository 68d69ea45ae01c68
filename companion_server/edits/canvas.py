"""Where on the canvas a result belongs, how large its text must be there, and what it should not hide."""

from collections.abc import Sequence
from math import sqrt

from companion_server.detection.layout import pages_of
from companion_server.geometry import Box
from companion_server.scene import Scene

_TEXT_SIZE_PX = 13


def area_of(scene: Scene) -> Box:
    """What was looked at."""
    return Box.around(scene.selected or pages_of(scene))


def text_size_for(area: Box, density: float = 1.0, pages: Sequence[Box] = ()) -> float:
    """Readable with the area in view: smaller on a page of one icon, larger on a wall of screens."""
    return max(min(_TEXT_SIZE_PX * density, Box.around([area, *pages]).long_side / 9), sqrt(area.area) / 85)


def artwork_of(scene: Scene) -> list[Box]:
    return [layer.box for layer in scene.layers if layer.visible and not layer.children]


def texts_of(scene: Scene) -> list[Box]:
    return [layer.box for layer in scene.layers if layer.visible and layer.kind == "text"]
