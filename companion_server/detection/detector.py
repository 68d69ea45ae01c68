"""Runs the detector over a design at the design's own scale, patch by patch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.core.remembering import Memory, digest
from companion_server.core.runtime import side_by_side
from companion_server.core.scene import Layer, Picture, Pixels, Scene
from companion_server.detection import shipped
from companion_server.detection.patches import OVERLAP_PX, Patch, patches_of
from companion_server.detection.tree_map import WORDS_PER_LAYER, corner_cells, is_painted, word_ids

TILE_PX, SCREENFUL_PX = 1920, 640
SEAM_PX = 2
"""Two tiles may each place an icon just on the other's side of their seam. Better that both report it."""
COARSEST_STRIDE = 16
FAINTEST_HEAT = 0.15


@dataclass(frozen=True, slots=True)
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
    """The part of the scene that the pixels show."""
    density: float

    def shows(self, box: Box) -> bool:
        return box.intersection(self.region) is not None

    def in_pixels(self, box: Box) -> Box:
        return box.moved(-self.region.x, -self.region.y).scaled(1 / self.density)

    def in_scene(self, box_px: Box) -> Box:
        return box_px.scaled(self.density).moved(self.region.x, self.region.y)


class _PatchInput(NamedTuple):
    """All that the network is given for one patch, but the pixels."""

    seen: Box
    boxes_px: list[Box]
    words: list[list[int]]


_detected: Memory[list[Candidate]] = Memory(2048)
"""The candidates of each patch, in its own pixels."""


def tiles_of(page: Box, density: float) -> Iterator[Patch]:
    return _tiles(Patch(_in_view(page, density), page), density)


def view_of(picture: Picture, seen: Box, density: float) -> View | None:
    """None for a tile that is empty."""
    pixels = picture.render(seen, 1 / density)
    inked = _inked_part(pixels)
    return inked and View(_cut(pixels, inked), inked.scaled(density).moved(seen.x, seen.y), density)


def detect(scene: Scene, layers: Sequence[Layer], page: Box, density: float) -> list[Candidate]:
    """The candidates on the page, the hottest first."""
    patches = _patches(scene, layers, page, density)
    painted = [layer for layer in layers if is_painted(layer.kind, layer.box.scaled(1 / density))]
    boxes = Boxes([layer.box for layer in painted])
    inputs = [_input_for(seen, [painted[row] for row in sorted(boxes.near(seen, 0))], density) for seen, _ in patches]
    pictures = side_by_side(partial(scene.picture.digest, scale=1 / density), [given.seen for given in inputs])
    keys = [digest(picture, given.boxes_px, given.words) for picture, given in zip(pictures, inputs, strict=True)]

    def detect_anew(new: list[_PatchInput]) -> list[list[Candidate]]:
        shipped.network()  # Here, or each thread would open it.
        return side_by_side(_detect_on, scene.picture.render_each([given.seen for given in new], 1 / density), new)

    found = [
        replace(candidate, box=box)
        for (seen, own), candidates in zip(patches, _detected.each(keys, inputs, detect_anew), strict=True)
        for candidate in candidates
        if own.grown(SEAM_PX * density).holds(*(box := candidate.box.scaled(density).moved(seen.x, seen.y)).centre)
    ]
    return sorted(found, key=lambda candidate: -candidate.heat)


def _patches(scene: Scene, layers: Sequence[Layer], page: Box, density: float) -> list[Patch]:
    """Only a design tool's tree accounts for all that is drawn."""
    if scene.source not in ("svg", "figma") or not layers or _in_view(page, density) != page:
        return [*tiles_of(page, density)]
    patches = (Patch(*(box.intersection(page) or box for box in patch)) for patch in patches_of(layers, page, density))
    tiles = (tile for patch in patches for tile in _tiles(patch, density, _tallest_px(patch.own.width / density)))
    return [Patch(_from_grid_line(seen, page, COARSEST_STRIDE * density), own) for seen, own in tiles]


def _from_grid_line(box: Box, page: Box, step: float) -> Box:
    """The box, begun on the page's grid of the network's cells.

    What the network makes of a drawing depends on its place in a cell, which an edit elsewhere must not change.
    """
    across, down = (box.x - page.x + 1e-6) // step * step, (box.y - page.y + 1e-6) // step * step
    return Box.from_edges(page.x + across, page.y + down, box.right, box.bottom)


def _tallest_px(width_px: float) -> float:
    """A long phone frame is cut about every screenful, so that an edit costs no more than that."""
    return min(max(1.5 * width_px, SCREENFUL_PX), TILE_PX)


def _in_view(page: Box, density: float) -> Box:
    """A file of one icon is often cropped to its ink, and the network needs to see around it."""
    return page.grown(OVERLAP_PX * density) if page.long_side <= 2 * OVERLAP_PX * density else page


def _input_for(seen: Box, layers: list[Layer], density: float) -> _PatchInput:
    boxes_px = [layer.box.moved(-seen.x, -seen.y).scaled(1 / density) for layer in layers]
    words = [word_ids(layer.kind, layer.component or layer.name, shipped.known_words()) for layer in layers]
    return _PatchInput(seen, boxes_px, words)


def _detect_on(pixels: Pixels, given: _PatchInput) -> list[Candidate]:
    if not (inked := _inked_part(pixels)):
        return []
    if given.boxes_px:  # A patch of layers stays on its grid.
        inked = _from_grid_line(inked, Box(0, 0, 0, 0), COARSEST_STRIDE)
    found = detect_in(_cut(pixels, inked), [box.moved(-inked.x, -inked.y) for box in given.boxes_px], given.words)
    return [replace(candidate, box=candidate.box.moved(inked.x, inked.y)) for candidate in found]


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
    return [Candidate(Box(*boxes[row].tolist()), float(heat[row]), classes[row].copy()) for row in kept]


def _tiles(patch: Patch, density: float, tallest_px: float = TILE_PX) -> Iterator[Patch]:
    x, y, width, height = patch.own
    columns, rows = max(ceil(width / density / TILE_PX), 1), max(ceil(height / density / tallest_px), 1)
    width, height = ceil(width / columns), ceil(height / rows)
    for row, column in product(range(rows), range(columns)):
        own = Box(x + column * width, y + row * height, width, height)
        yield Patch(own.grown(OVERLAP_PX * density).intersection(patch.seen) or own, own)


def _cut(pixels: Pixels, box: Box) -> Pixels:
    return pixels[int(box.y) : int(box.bottom), int(box.x) : int(box.right)]


def _inked_part(pixels: Pixels) -> Box | None:
    """The box of the pixels without their empty margins, which on a sheet of screens are much of the area."""
    differs = pixels[..., 1] != pixels[0, 0, 1]
    rows, columns = np.flatnonzero(differs.any(axis=1)), np.flatnonzero(differs.any(axis=0))
    if not len(rows):
        return None
    inked = Box.from_edges(int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1)
    return inked.grown(COARSEST_STRIDE).intersection(Box(0, 0, pixels.shape[1], pixels.shape[0]))
