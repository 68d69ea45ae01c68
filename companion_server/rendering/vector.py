"""The Picture of an SVG."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion_server.geometry import Box
from companion_server.rendering import renderer
from companion_server.rendering.backdrop import Colour, flattened
from companion_server.rendering.drawing import Drawing
from companion_server.rendering.raster import close_up_scale, size_px
from companion_server.scene import Pixels


@dataclass(frozen=True)
class VectorPicture:
    name: str
    drawing: Drawing
    page_colour: Colour

    def render(self, region: Box, scale: float) -> Pixels:
        return self._draw([(region, scale)])[0]

    def close_ups(self, regions: Sequence[Box], side_px: int) -> list[Pixels]:
        return self._draw([(region, close_up_scale(region, side_px)) for region in regions])

    def _draw(self, views: Sequence[tuple[Box, float]]) -> list[Pixels]:
        documents = (
            self.drawing.document(self.drawing.showing_in(region), region, size_px(region, scale))
            for region, scale in views
        )
        return [np.asarray(flattened(image, self.page_colour)) for image in renderer.render(documents, self.name)]
