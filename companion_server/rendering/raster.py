"""The Picture of a screenshot or an export."""

from collections.abc import Iterator, Sequence
from math import ceil, floor

import numpy as np
from PIL import Image

from companion_server.core.geometry import Box
from companion_server.core.remembering import digest
from companion_server.core.scene import Pixels

_RESAMPLING_REACH_PX = 3


def size_px(region: Box, scale: float) -> tuple[int, int]:
    return max(1, round(region.width * scale)), max(1, round(region.height * scale))


def close_up_scale(region: Box, side_px: int) -> float:
    return side_px / max(region.long_side, 1e-6)


class RasterPicture:
    """A bitmap. Beyond its edges, the picture continues in the colours that it has there."""

    def __init__(self, image: Image.Image) -> None:
        self._image = image
        self._bounds = Box(0, 0, *image.size)

    def render(self, region: Box, scale: float) -> Pixels:
        image = self._image
        if not self._bounds.encloses(region):
            left, top = floor(region.x), floor(region.y)
            image = self._continued(left, top, ceil(region.right) + 1, ceil(region.bottom) + 1)
            region = region.moved(-left, -top)
        resampling = Image.Resampling.BICUBIC if scale > 1 else Image.Resampling.BILINEAR
        return np.asarray(image.resize(size_px(region, scale), resampling, region.edges))

    def render_each(self, regions: Sequence[Box], scale: float) -> Iterator[Pixels]:
        return (self.render(region, scale) for region in regions)

    def digest(self, region: Box, scale: float) -> bytes:
        """Resampling reads a little beyond the region."""
        read = region.grown(_RESAMPLING_REACH_PX * max(1 / scale, 1)).intersection(self._bounds) or self._bounds
        part = self._image.crop((floor(read.x), floor(read.y), ceil(read.right), ceil(read.bottom)))
        return digest(part.tobytes(), part.size, region.moved(-floor(read.x), -floor(read.y)), scale)

    def close_ups(self, regions: Sequence[Box], side_px: int) -> list[Pixels]:
        return [self.render(region, close_up_scale(region, side_px)) for region in regions]

    def _continued(self, left: int, top: int, right: int, bottom: int) -> Image.Image:
        columns = np.arange(left, right).clip(0, self._image.width - 1)
        rows = np.arange(top, bottom).clip(0, self._image.height - 1)
        inside = self._image.crop((int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1))
        return Image.fromarray(np.asarray(inside).take(rows - rows[0], axis=0).take(columns - columns[0], axis=1))
