"""SVG and SVGZ, read without Inkscape."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from companion_server.core import limits
from companion_server.core.boxes import Boxes
from companion_server.core.errors import InputError
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Scene
from companion_server.readers.svg import links, naming, paging
from companion_server.readers.svg.document import parse
from companion_server.readers.svg.walk import Walk
from companion_server.rendering.drawing import Drawing
from companion_server.rendering.vector import VectorPicture


class Svg(NamedTuple):
    scene: Scene
    drawing: Drawing
    spans: dict[str, slice]
    """Which of the drawing's pieces each layer made, by its id."""


def read_svg(
    data: bytes,
    name: str,
    *,
    area: Box | Sequence[str] | None = None,
    page: int | None = None,
    folder: Path | None = None,
) -> Scene:
    """The design, with `area` (a box, or the ids of elements) selected, and all its pages or only one, counted from 1.

    No file is opened unless `folder` is given, from which linked images are then taken.
    """
    scene = load_svg(data, name, folder).scene
    if page is not None:
        if not 1 <= page <= len(scene.pages):
            raise InputError(f"{name} has no page {page}; its last is page {len(scene.pages)}.")
        scene.pages = [scene.pages[page - 1]]
    if isinstance(area, Box):
        scene.selected = [area]
    elif area:
        scene.selected = _selected_boxes(scene, area)
    pixels = sum(max(box.width, 1) * max(box.height, 1) for box in scene.selected or scene.pages)
    limits.check_pixels(pixels, limits.MAX_PAGE_PIXELS, name)
    return scene


def load_svg(data: bytes, name: str, folder: Path | None = None) -> Svg:
    document = parse(data, name)
    if folder:
        links.embed_linked_images(document, folder)
    first = paging.first_page(document.root)
    walk = Walk(document, first.matrix, first.viewport)
    if not walk.roots and (sprites := paging.lay_out_sprites(document)):
        first, walk = sprites, Walk(document, sprites.matrix, sprites.viewport)
    box = first.box or _around_contents(walk.roots, name)
    scene = Scene(
        name,
        "svg",
        box.right,
        box.bottom,
        VectorPicture(name, walk.drawing, paging.page_colour(document.root)),
        roots=walk.roots,
        pages=_pages_in_use(paging.inkscape_pages(document.root, first) or [box], walk.roots),
        density=1.0,
        from_root=first.matrix,
        marks=naming.marks_of(document.root),
    )
    return Svg(scene, walk.drawing, walk.spans)


def _around_contents(roots: list[Layer], name: str) -> Box:
    if not any(root.visible for root in roots):
        raise InputError(f"{name} has no size and draws nothing.")
    return Box.around([Box(0, 0, 1, 1), *(root.box for root in roots if root.visible)])


def _pages_in_use(pages: list[Box], roots: list[Layer]) -> list[Box]:
    """A design that was drawn wholly beside its pages is a page of its own."""
    drawn = [root.box for root in roots if root.visible]
    return pages if not drawn or any(box.intersection(page) for page in pages for box in drawn) else [Box.around(drawn)]


def _selected_boxes(scene: Scene, ids: Sequence[str]) -> list[Box]:
    """What does not show counts as not selected."""
    layers = [layer for key in ids if (layer := scene.by_id.get(key)) and layer.visible and layer.box.area > 0]
    return sorted(_joined([layer.box for layer in layers]), key=lambda box: (box.y, box.x))


def _joined(boxes: list[Box]) -> list[Box]:
    """With those that overlap made one, so that no part is analysed twice."""
    index, free, joined = Boxes(boxes), set(range(len(boxes))), []
    for row, box in enumerate(boxes):
        if row in free:
            rows = {row, *(near for near in index.near(box, 0) if near in free and boxes[near].shared_area(box))}
            free -= rows
            joined.append(Box.around(boxes[member] for member in rows))
    return joined if len(joined) == len(boxes) else _joined(joined)
