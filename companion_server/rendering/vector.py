"""The Picture of an SVG."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PIL import Image

from companion_server.geometry import Box
from companion_server.rendering import renderer
from companion_server.rendering.backdrop import Colour, flattened
from companion_server.rendering.drawing import Drawing, Piece
from companion_server.rendering.raster import close_up_scale, size_px
from companion_server.scene import Pixels

_PATCH_SIDE = 1024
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
        pieces, size = self.drawing.showing_in(region), size_px(region, scale)
        if not pieces:
            return np.asarray(Image.new("RGB", size, self.page_colour))
        (image,) = renderer.render([self.drawing.document(pieces, region, size)], self.name)
        return np.asarray(flattened(image, self.page_colour))

    def close_ups(self, regions: Sequence[Box], side_px: int) -> list[Pixels]:
        """Each is drawn from its own vectors, over a ground that is drawn once for all that share it.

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
