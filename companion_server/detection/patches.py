"""Chooses the patches of a page that the detector looks at.

A design's layer tree says where nothing is drawn but text and plain shapes, and that is most of a screen. Each patch
is detected by itself, so an edit leaves the results of the others as they were.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.detection.layer_index import LARGEST_BUTTON_PX, is_icon_font

OVERLAP_PX = 48
"""The detector sees this far around a drawing or a tile. With less, it takes more pictures for icons."""
REACH_PX = 8
"""How far the centre of a detection may lie outside what is drawn."""
PATCH_COST_PX = 6000
"""Drawing and detecting one more patch takes as long as this many more pixels."""
THINNEST_DRAWING_PX = 4
MOST_LETTERS_OF_ICON = 2


class Patch(NamedTuple):
    seen: Box
    own: Box
    """The part of the page that this patch answers for."""


def patches_of(layers: Sequence[Layer], page: Box, density: float) -> list[Patch]:
    """The patches around all that may be an icon. They lie on the page's own grid of design pixels."""
    drawn = (layer.box.intersection(page) for layer in layers if _may_show_an_icon(layer, density))
    boxes_px = {Box.from_edges(*box.moved(-page.x, -page.y).scaled(1 / density).whole_edges) for box in drawn if box}
    return [
        Patch(*(box.grown(margin).scaled(density).moved(page.x, page.y) for margin in (OVERLAP_PX, REACH_PX)))
        for box in (_cheapest_cover(sorted(boxes_px)) if boxes_px else [])
    ]


def _may_show_an_icon(layer: Layer, density: float) -> bool:
    """A small plain shape may be a part of one, and a large shape that is not plain may hold many."""
    if layer.kind == "text":
        return is_icon_font(layer) or len(layer.text.strip()) <= MOST_LETTERS_OF_ICON
    if layer.children and not layer.painted:
        return False
    if layer.box.long_side <= LARGEST_BUTTON_PX * density:
        return True
    return not layer.plain and layer.box.short_side >= THINNEST_DRAWING_PX * density


def _cheapest_cover(boxes: list[Box]) -> list[Box]:
    """One box around them all, or else the covers of the groups that their widest gaps divide them into."""
    whole = [Box.around(boxes)]
    gaps = [list(_gaps(boxes, axis)) for axis in (0, 1)]
    widest = [max((width for _, width in along), default=0) for along in gaps]
    if max(widest) <= 2 * REACH_PX:  # Any nearer, and two patches would answer for one place.
        return whole
    axis = widest.index(max(widest))
    cuts = [end for end, width in gaps[axis] if width > max(widest[axis] / 2, 2 * REACH_PX)]
    groups: dict[int, list[Box]] = {}
    for box in boxes:
        groups.setdefault(bisect_right(cuts, box[axis]), []).append(box)
    return min(whole, [box for group in groups.values() for box in _cheapest_cover(group)], key=_cost)


def _gaps(boxes: list[Box], axis: int) -> Iterator[tuple[float, float]]:
    """Where each stretch of the axis that no box covers ends, and how wide it is."""
    spans = sorted((box[axis], box[axis] + box[axis + 2]) for box in boxes)
    reached = spans[0][1]
    for start, end in spans:
        if start > reached:
            yield start, start - reached
        reached = max(reached, end)


def _cost(cover: list[Box]) -> float:
    return sum(box.grown(OVERLAP_PX).area + PATCH_COST_PX for box in cover)
