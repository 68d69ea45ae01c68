"""The Picture of an SVG."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image

from companion_server.core.geometry import Box
from companion_server.core.remembering import digest
from companion_server.core.scene import Pixels
from companion_server.rendering import renderer
from companion_server.rendering.backdrop import Colour, flattened
from companion_server.rendering.drawing import Drawing, Piece
from companion_server.rendering.raster import close_up_scale, size_px

_PATCH_SIDE = 1024
_BATCH_PIXELS = 2_000_000
_SMALLEST_BAND_PX = 128
_SHARED_COST = 0.25
"""A region is drawn whole when blurs and photographs of this share of its area would be drawn in two bands."""
_GROUND_SPAN = 2.0
"""A piece this many times as long as a close-up's region is background to it."""


class _CloseUp(NamedTuple):
    region: Box
    size: tuple[int, int]
    ground: list[Piece]
    """Photographs, blurs and shadows under the region, with what lies under them."""
    figure: list[Piece]


@dataclass(frozen=True)
class VectorPicture:
    name: str
    drawing: Drawing
    page_colour: Colour

    def render(self, region: Box, scale: float) -> Pixels:
        return next(self.render_each([region], scale))

    def render_each(self, regions: Sequence[Box], scale: float) -> Iterator[Pixels]:
        for batch in _batches(regions, scale):
            documents = [self._band_documents(region, scale) for region in batch]
            drawn = renderer.render(chain.from_iterable(documents), self.name)
            for region, bands in zip(batch, documents, strict=True):
                image, top = Image.new("RGBA", size_px(region, scale)), 0
                for band in islice(drawn, len(bands)):
                    image.paste(band, (0, top))
                    top += band.height
                yield np.asarray(flattened(image, self.page_colour))

    def digest(self, region: Box, scale: float) -> bytes:
        document = self.drawing.document(self.drawing.showing_in(region), region, size_px(region, scale))
        return digest(document.encode(), self.page_colour)

    def _band_documents(self, region: Box, scale: float) -> list[str]:
        pieces = self.drawing.showing_in(region)
        bands = _bands(region, size_px(region, scale), pieces) if pieces else []
        return [self.drawing.document(self.drawing.showing_in(band), band, size) for band, size in bands]

    def close_ups(self, regions: Sequence[Box], side_px: int) -> list[Pixels]:
        """Draws each close-up from its own vectors, over a ground that is drawn once for all that share it.

        A ground is soft anyway, and would cost far more than the icon on it to blur or decode for each.
        """
        close_ups = [self._plan(region, side_px) for region in dict.fromkeys(regions)]
        grounds = dict(self._grounds(close_ups))
        figures = (
            self.drawing.document(figure, region, size, over=ground[-1] if ground else None)
            for region, size, ground, figure in close_ups
        )
        drawn = {}
        for close_up, image in zip(close_ups, renderer.render(figures, self.name), strict=True):
            if ground := grounds.get(close_up.region):
                image = Image.alpha_composite(ground, image)
            drawn[close_up.region] = np.asarray(flattened(image, self.page_colour))
        return [drawn[region] for region in regions]

    def _plan(self, region: Box, side_px: int) -> _CloseUp:
        pieces, split = self.drawing.showing_in(region), 0
        for count, piece in enumerate(pieces, 1):
            if piece.box.long_side > _GROUND_SPAN * region.long_side:
                split = count if piece.costly else split
            elif piece.box.shared_area(region) > piece.box.area / 2:
                break  # This may be the icon itself.
        return _CloseUp(region, size_px(region, close_up_scale(region, side_px)), pieces[:split], pieces[split:])

    def _grounds(self, close_ups: Sequence[_CloseUp]) -> Iterator[tuple[Box, Image.Image]]:
        sharing = defaultdict(list)
        for close_up in close_ups:
            if close_up.ground:
                # With nothing over it the ground holds the icon, as a pasted screenshot does, and needs more detail.
                scale = 1 if close_up.figure else 2
                cell = close_up.region.x // _PATCH_SIDE, close_up.region.y // _PATCH_SIDE
                sharing[close_up.ground[-1], cell, scale].append(close_up)
        patches, documents = [], []
        for (*_, scale), sharers in sharing.items():
            patch = Box.around(close_up.region for close_up in sharers).grown(2).rounded(0)
            pieces = sorted({piece for close_up in sharers for piece in close_up.ground}, key=lambda piece: piece.order)
            patches.append((patch, scale, sharers))
            documents.append(self.drawing.document(pieces, patch, size_px(patch, scale)))
        for (patch, scale, sharers), image in zip(patches, renderer.render(documents, self.name), strict=True):
            premultiplied = image.convert("RGBa")  # Or Pillow would convert the whole patch at each resize.
            for region, size, *_ in sharers:
                window = region.moved(-patch.x, -patch.y).scaled(scale).edges
                yield region, premultiplied.resize(size, Image.Resampling.BICUBIC, window).convert("RGBA")


def _batches(regions: Sequence[Box], scale: float) -> Iterator[Sequence[Box]]:
    """The regions in batches that keep the workers busy, yet never hold a huge page in memory all at once."""
    start, pixels = 0, 0.0
    for end, region in enumerate(regions, 1):
        pixels += region.area * scale**2
        if pixels >= _BATCH_PIXELS or end == len(regions):
            yield regions[start:end]
            start, pixels = end, 0


def _bands(region: Box, size: tuple[int, int], pieces: Sequence[Piece]) -> list[tuple[Box, tuple[int, int]]]:
    """Whole rows of pixels for each worker, with their sizes. They depend on the design alone, not on the machine."""
    width_px, height_px = size
    rows = [height_px * turn // renderer.AT_ONCE for turn in range(renderer.AT_ONCE + 1)]
    row_height = region.height / height_px
    cuts = [region.y + row * row_height for row in rows[1:-1]]
    cut = (piece for piece in pieces if piece.costly and any(piece.extent.y < y < piece.extent.bottom for y in cuts))
    if (
        rows[1] < _SMALLEST_BAND_PX
        or sum(piece.extent.shared_area(region) for piece in cut) > _SHARED_COST * region.area
    ):
        return [(region, size)]
    return [
        (region._replace(y=region.y + top * row_height, height=(bottom - top) * row_height), (width_px, bottom - top))
        for top, bottom in pairwise(rows)
    ]
