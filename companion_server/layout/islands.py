"""The windows and cards that float on a screen or a sheet. What is written on one says nothing of another."""

from companion_server.core.geometry import Box
from companion_server.core.scene import Scene

SMALLEST_PX = (200, 36)
MARGIN_PX = 2


def islands_in(area: Box, scene: Scene, density: float) -> list[Box]:
    """The painted surfaces that keep clear of the area's edges, joined where they touch, as a bar and its window."""
    width, height = (side * density for side in SMALLEST_PX)
    inside = area.grown(-MARGIN_PX * density)
    surfaces = {
        layer.box
        for layer in scene.layers
        if layer.visible
        and layer.painted
        and not layer.text
        and layer.box.width >= width
        and layer.box.height >= height
    }
    islands: list[Box] = []
    for box in sorted(filter(inside.encloses, surfaces), key=lambda box: (-box.area, box)):
        touching = [island for island in islands if island.gap(box) <= density]
        islands = [*(island for island in islands if island not in touching), Box.around([box, *touching])]
    return islands
