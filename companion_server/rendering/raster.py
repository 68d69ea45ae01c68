"""The Picture of a screenshot or an export."""

from collections.abc import Iterator, Sequence
from math import ceil, floor

import numpy as np
from PIL import Image

from companion_server.core.geometry import Box
from companion_server.core.remembering import digest
from companion_server.core.scene import Pixels
from companion_server.rendering.backdrop import WHITE, backdrop_for, laid_on

_RESAMPLING_REACH_PX = 3


def size_px(region: Box, scale: float) -> tuple[int, int]:
    return max(1, round(region.width * scale)), max(1, round(region.height * scale))


def close_up_scale(region: Box, side_px: int) -> float:
    return side_px / max(region.long_side, 1e-6)


class RasterPicture:
    """An RGB or RGBA bitmap. Beyond its edges, the picture continues in the colours that it has there.

    Only the parts that are looked at are laid on the backdrop, as most of a long frame never is.
    """

    def __init__(self, image: Image.Image) -> None:
        self._image = image
        self._bounds = Box(0, 0, *image.size)
        self._backdrop = backdrop_for(image) if image.mode == "RGBA" else WHITE

    def render(self, region: Box, scale: float) -> Pixels:
        if self._bounds.encloses(region):
            part, within = self._read_for(region, scale)
        else:
            left, top = floor(region.x), floor(region.y)
            part = self._continued(left, top, ceil(region.right) + 1, ceil(region.bottom) + 1)
            within = region.moved(-left, -top)
        resampling = Image.Resampling.BICUBIC if scale > 1 else Image.Resampling.BILINEAR
        return np.asarray(laid_on(part, self._backdrop).resize(size_px(region, scale), resampling, within.edges))

    def render_each(self, regions: Sequence[Box], scale: float) -> Iterator[Pixels]:
        return (self.render(region, scale) for region in regions)

    def digest(self, region: Box, scale: float) -> bytes:
        part, within = self._read_for(region, scale)
        return digest(part.tobytes(), part.size, within, scale, self._backdrop)

    def close_ups(self, regions: Sequence[Box], side_px: int) -> list[Pixels]:
        return [self.render(region, close_up_scale(region, side_px)) for region in regions]

    def _read_for(self, region: Box, scale: float) -> tuple[Image.Image, Box]:
        """The pixels that resampling reads, which reach a little beyond the region, and the region's place in them."""
        read = region.grown(_RESAMPLING_REACH_PX * max(1 / scale, 1)).intersection(self._bounds) or self._bounds
        left, top = floor(read.x), floor(read.y)
        return self._image.crop((left, top, ceil(read.right), ceil(read.bottom))), region.moved(-left, -top)

    def _continued(self, left: int, top: int, right: int, bottom: int) -> Image.Image:
        columns = np.arange(left, right).clip(0, self._image.width - 1)
        rows = np.arange(top, bottom).clip(0, self._image.height - 1)
        inside = self._image.crop((int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1))
        return Image.fromarray(np.asarray(inside).take(rows - rows[0], axis=0).take(columns - columns[0], axis=1))
