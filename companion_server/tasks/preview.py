"""A picture of a whole design, for the panel in a browser and for reports."""

from math import sqrt

from PIL import Image

from companion_server.core.png import png_of
from companion_server.core.scene import Scene
from companion_server.protocol.designs import PlacedPicture

MAX_PIXELS = 6_000_000
MAX_SIDE_PX = 8192
SCALE_OF_VECTORS = 2


def preview_of(scene: Scene) -> PlacedPicture:
    box = scene.area
    sharpest = SCALE_OF_VECTORS if scene.source == "svg" else 1
    scale = min(sharpest, sqrt(MAX_PIXELS / max(box.area, 1)), MAX_SIDE_PX / max(box.long_side, 1))
    return PlacedPicture(box=box, png=png_of(Image.fromarray(scene.picture.render(box, scale)), compress_level=3))
