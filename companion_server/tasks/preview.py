"""Pictures of a design and of its icons, for the panel in a browser and for reports."""

from math import sqrt

from PIL import Image

from companion_server.core.geometry import Box
from companion_server.core.png import png_of
from companion_server.core.scene import Scene
from companion_server.layout.records import Layout, PlacedIcon
from companion_server.protocol.designs import PlacedPicture

MAX_PIXELS = 6_000_000
SCREENFUL_PIXELS = 1_500_000
"""Enough for a panel, which has the part in view drawn again when it needs more."""
MAX_SIDE_PX = 8192
SCALE_OF_VECTORS = 2
THUMBNAIL_PX = 96


def preview_of(scene: Scene, most_pixels: int = MAX_PIXELS) -> PlacedPicture:
    box = scene.area
    sharpest = SCALE_OF_VECTORS if scene.source == "svg" else 1
    scale = min(sharpest, sqrt(most_pixels / max(box.area, 1)), MAX_SIDE_PX / max(box.long_side, 1))
    return PlacedPicture(box=box, png=png_of(Image.fromarray(scene.picture.render(box, scale)), compress_level=3))


def thumbnails_of(layout: Layout) -> dict[PlacedIcon, bytes]:
    """A PNG for the first of each drawing's repeats."""
    firsts = [icon for place, icon in enumerate(layout.icons) if icon.drawing_id == place]
    squares = [Box(*icon.box.centre, 0, 0).grown(0.75 * icon.box.long_side) for icon in firsts]
    pictures = layout.scene.picture.close_ups(squares, THUMBNAIL_PX)
    return {icon: png_of(Image.fromarray(one), compress_level=1) for icon, one in zip(firsts, pictures, strict=True)}
