"""SVG and SVGZ, read without Inkscape."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from companion_server.core import limits
from companion_server.core.errors import InputError
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Scene
from companion_server.readers.svg import beside, naming, paging
from companion_server.readers.svg.colours import rgba_of
from companion_server.readers.svg.document import Document, parse
from companion_server.readers.svg.gaps import document_gaps
from companion_server.readers.svg.html_parts import replace_html
from companion_server.readers.svg.left_out import Gap, omissions_of
from companion_server.readers.svg.pictures import embed_pictures
from companion_server.readers.svg.walk import Walk
from companion_server.rendering.backdrop import Colour
from companion_server.rendering.drawing import Drawing
from companion_server.rendering.vector import VectorPicture

_MOST_SVGS_IN_SVGS = 4


class Svg(NamedTuple):
    scene: Scene
    drawing: Drawing
    spans: dict[str, slice]
    """Which of the drawing's pieces each layer made, by its id."""
    gaps: list[Gap]

    def gaps_in(self, regions: Sequence[Box]) -> list[Gap]:
        return [gap for gap in self.gaps if not gap.box or any(map(gap.box.intersection, regions))]


def read_svg(
    data: bytes,
    name: str,
    *,
    area: Box | Sequence[str] | None = None,
    page: int | None = None,
    folder: Path | None = None,
) -> Scene:
    """The design, with `area` (a box, or the ids of elements) selected, and all its pages or only one, counted from 1.

    No file is opened unless `folder` is given, from which linked pictures and fonts are then taken.
    """
    svg = load_svg(data, name, folder)
    scene = svg.scene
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
    gaps = svg.gaps_in(scene.regions)
    if page is None and not scene.selected:
        gaps += beside.screens_beside(scene.pages, scene.roots)
    scene.omissions = omissions_of(gaps)
    return scene


def load_svg(data: bytes, name: str, folder: Path | None = None, depth: int = 0) -> Svg:
    """The whole document. `depth` is how many SVGs hold this one as a picture."""
    document = parse(data, name, folder)
    embed_pictures(document, partial(_redrawn, depth=depth + 1))
    replace_html(document)
    first = paging.first_page(document.root)
    walk = Walk(document, first.matrix, first.viewport)
    if not (walk.roots or walk.gaps) and (sprites := paging.lay_out_sprites(document)):
        first, walk = sprites, Walk(document, sprites.matrix, sprites.viewport)
    box = first.box or _around_contents(walk, name)
    scene = Scene(
        name,
        "svg",
        box.right,
        box.bottom,
        VectorPicture(name, walk.drawing, _page_colour(document)),
        roots=walk.roots,
        pages=_pages_in_use(paging.inkscape_pages(document.root, first) or [box], walk.roots),
        density=1.0,
        from_root=first.matrix,
        marks=naming.marks_of(document.root),
    )
    return Svg(scene, walk.drawing, walk.spans, [*walk.gaps, *document_gaps(document)])


def _redrawn(data: bytes, depth: int) -> tuple[str, tuple[float, float], list[Gap]]:
    """An SVG that is placed as a picture has styles and links of its own, which need the same care."""
    if depth > _MOST_SVGS_IN_SVGS:
        raise limits.too_deep("The picture")
    scene, drawing, _, gaps = load_svg(data, "The picture", depth=depth)
    size = scene.width, scene.height
    return drawing.document(drawing.pieces, Box(0, 0, *size), size), size, gaps


def _page_colour(document: Document) -> Colour:
    usual = paging.page_colour(document.root)
    *own, alpha = rgba_of(document.cascade.background(document.root) or "") or (0, 0, 0, 0)
    red, green, blue = (round(min(255 * a, 255) * alpha + b * (1 - alpha)) for a, b in zip(own, usual, strict=True))
    return red, green, blue


def _around_contents(walk: Walk, name: str) -> Box:
    boxes = [root.box for root in walk.roots if root.visible] + [gap.box for gap in walk.gaps if gap.box]
    if not boxes:
        raise InputError(f"{name} has no size and draws nothing.")
    return Box.around([Box(0, 0, 1, 1), *boxes])


def _pages_in_use(pages: list[Box], roots: list[Layer]) -> list[Box]:
    """A design that was drawn wholly beside its pages is a page of its own."""
    drawn = [root.box for root in roots if root.visible]
    return pages if not drawn or any(box.intersection(page) for page in pages for box in drawn) else [Box.around(drawn)]


def _selected_boxes(scene: Scene, ids: Sequence[str]) -> list[Box]:
    """What does not show counts as not selected."""
    layers = [layer for key in ids if (layer := scene.by_id.get(key)) and layer.visible and layer.box.area > 0]
    return sorted(beside.joined([layer.box for layer in layers]), key=lambda box: (box.y, box.x))
