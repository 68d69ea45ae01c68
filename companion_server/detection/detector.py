"""Runs the detector over a design at the design's own scale, tile by tile."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import ceil

import numpy as np
from numpy.typing import NDArray

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Picture, Pixels
from companion_server.detection import shipped
from companion_server.detection.tree_map import WORDS_PER_LAYER, corner_cells, is_painted, word_ids

TILE_PX = 1920
OVERLAP_PX = 48
"""Each tile sees this far beyond the part that it answers for: more than half of the largest icon."""
COARSEST_STRIDE = 16
FAINTEST_HEAT = 0.15


@dataclass(slots=True)
class Candidate:
    box: Box
    heat: float
    classes: NDArray[np.float32] | None = None
    """Shares of the paper's classes, then of any other icon."""


@dataclass(frozen=True)
class View:
    """The pixels of one tile of a page, at the design's scale."""

    pixels: Pixels
    region: Box
    """What they show."""
    own: Box
    """The part of the page that this tile answers for."""
    density: float

    def shows(self, box: Box) -> bool:
        return box.intersection(self.region) is not None

    def in_pixels(self, box: Box) -> Box:
        return box.moved(-self.region.x, -self.region.y).scaled(1 / self.density)

    def in_scene(self, box_px: Box) -> Box:
        return box_px.scaled(self.density).moved(self.region.x, self.region.y)


def views_of(picture: Picture, page: Box, density: float) -> Iterator[View]:
    """Of the tiles that are not empty."""
    # A file of one icon is often cropped to its ink, and the network needs to see around it.
    in_view = page.grown(OVERLAP_PX * density) if page.long_side <= 2 * OVERLAP_PX * density else page
    for own in _tiles(page, TILE_PX * density):
        seen = own.grown(OVERLAP_PX * density).intersection(in_view) or own
        pixels = picture.render(seen, 1 / density)
        if inked := _inked_part(pixels):
            pixels = pixels[int(inked.y) : int(inked.bottom), int(inked.x) : int(inked.right)]
            yield View(pixels, inked.scaled(density).moved(seen.x, seen.y), own, density)


def detect(picture: Picture, layers: Sequence[Layer], page: Box, density: float) -> list[Candidate]:
    """The hottest first."""
    painted = [layer for layer in layers if is_painted(layer.kind, layer.box.scaled(1 / density))]
    found = []
    for view in views_of(picture, page, density):
        near = [layer for layer in painted if view.shows(layer.box)]
        words = [word_ids(layer.kind, layer.component or layer.name, shipped.known_words()) for layer in near]
        for candidate in detect_in(view.pixels, [view.in_pixels(layer.box) for layer in near], words):
            candidate.box = view.in_scene(candidate.box)
            if view.own.holds(*candidate.box.centre):
                found.append(candidate)
    return sorted(found, key=lambda candidate: -candidate.heat)


def detect_in(pixels: Pixels, boxes_px: Sequence[Box], words: Sequence[list[int]]) -> list[Candidate]:
    """One pass of the network, over pixels at the design's scale and the layers that lie on them."""
    spare = [(0, -side % COARSEST_STRIDE + COARSEST_STRIDE * (side <= COARSEST_STRIDE)) for side in pixels.shape[:2]]
    padded = np.pad(pixels, (*spare, (0, 0)), "edge")
    feed = {
        "pixels": padded,
        "words": np.array(words, np.int64).reshape(-1, WORDS_PER_LAYER),
        "corners": corner_cells(boxes_px, padded.shape[1], padded.shape[0]),
    }
    boxes, heat, classes = shipped.network().run(None, feed)
    kept = np.flatnonzero(heat >= FAINTEST_HEAT)
    return [Candidate(Box(*boxes[row].tolist()), float(heat[row]), classes[row]) for row in kept]


def _tiles(page: Box, most: float) -> Iterator[Box]:
    columns, rows = ceil(page.width / most), ceil(page.height / most)
    width, height = ceil(page.width / max(columns, 1)), ceil(page.height / max(rows, 1))
    for row, column in product(range(rows), range(columns)):
        yield Box(page.x + column * width, page.y + row * height, width, height)


def _inked_part(pixels: Pixels) -> Box | None:
    """Without the empty margins, which on a sheet of screens are much of it."""
    differs = pixels[..., 1] != pixels[0, 0, 1]
    rows, columns = np.flatnonzero(differs.any(axis=1)), np.flatnonzero(differs.any(axis=0))
    if not len(rows):
        return None
    inked = Box.from_edges(int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1)
    return inked.grown(COARSEST_STRIDE).intersection(Box(0, 0, pixels.shape[1], pixels.shape[0]))
