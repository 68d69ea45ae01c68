"""Finds the screens that were drawn beside an SVG's pages."""

from collections.abc import Iterable, Iterator

from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.readers.svg.left_out import Cause, Gap
from companion_server.text.layer_names import is_default_name

# Swatches, notes and spare shapes are kept beside a page too, and are no part of the design.
_SMALLEST_SCREEN_PX = 100
_FEWEST_PARTS = 3


def screens_beside(pages: list[Box], roots: list[Layer]) -> Iterator[Gap]:
    outside = list(_outside(roots, pages))
    index = Boxes([layer.box for layer in outside])
    for box in joined([layer.box for layer in outside]):
        layers = [outside[row] for row in index.near(box, 0)]
        parts = [part for layer in layers for part in layer.walk() if part.visible and not part.children]
        if box.long_side >= _SMALLEST_SCREEN_PX and (
            len(parts) >= _FEWEST_PARTS or any(part.kind == "image" for part in parts)
        ):
            name = max(layers, key=lambda layer: layer.box.area).name
            place = f"{box.width:.0f} x {box.height:.0f} px at {box.x:.0f}, {box.y:.0f}"
            yield Gap(Cause.BESIDE_PAGE, place if is_default_name(name) else name, box)


def joined(boxes: list[Box]) -> list[Box]:
    """The boxes, with those that overlap made one."""
    while boxes:
        index, free, merged = Boxes(boxes), set(range(len(boxes))), []
        for row, box in enumerate(boxes):
            if row in free:
                rows = {row, *(near for near in index.near(box, 0) if near in free and boxes[near].shared_area(box))}
                free -= rows
                merged.append(Box.around(boxes[member] for member in rows))
        if len(merged) == len(boxes):
            break
        boxes = merged
    return boxes


def _outside(layers: Iterable[Layer], pages: list[Box]) -> Iterator[Layer]:
    for layer in layers:
        if not layer.visible or any(page.encloses(layer.box) for page in pages):
            continue
        if any(page.shared_area(layer.box) for page in pages):
            yield from _outside(layer.children, pages)
        else:
            yield layer
