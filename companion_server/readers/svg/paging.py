"""The size of an SVG's page, its further pages and their colour."""

from contextlib import suppress
from math import ceil, sqrt
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element as Element
from PIL import ImageColor

from companion_server.core.geometry import Box
from companion_server.readers.svg.document import INKSCAPE, SODIPODI, Document
from companion_server.readers.svg.shapes import rectangle
from companion_server.readers.svg.units import Matrix, fitted, length, view_box
from companion_server.rendering.backdrop import WHITE, Colour

_BROWSER_VIEWPORT = Box(0, 0, 300, 150)
_SPRITE_PX = 24


class Page(NamedTuple):
    box: Box | None
    """The page in scene units. None when the document does not give its size."""
    matrix: Matrix
    """The matrix from user units to scene units."""
    viewport: Box


def first_page(root: Element) -> Page:
    view = view_box(root.get("viewBox"))
    width, height = _fixed_side(root.get("width")), _fixed_side(root.get("height"))
    if view:
        scale = width / view.width or height / view.height or 1.0
        width, height = width or view.width * scale, height or view.height * scale
    if not (width and height):
        return Page(None, Matrix(), _BROWSER_VIEWPORT)
    box = Box(0, 0, width, height)
    return Page(box, fitted(view, box, root.get("preserveAspectRatio")), view or box)


def _fixed_side(text: str | None) -> float:
    return 0.0 if "%" in (text or "") else max(length(text), 0.0)


def inkscape_pages(root: Element, page: Page) -> list[Box]:
    # They are in user units, but measured from the corner of the first page.
    to_scene = page.matrix._replace(e=0.0, f=0.0)
    boxes = (rectangle(element, page.viewport) for element in root.iterfind(f"{SODIPODI}namedview/{INKSCAPE}page"))
    return [to_scene.apply(box) for box in [*boxes] or _views(root) if box.short_side > 0]


def _views(root: Element) -> list[Box]:
    """Inkscape after 1.4 writes its pages as views. In another program's file, views are not pages."""
    views = root.iterfind("defs/view") if root.find(f"{SODIPODI}namedview") is not None else ()
    return [box for view in views if (box := view_box(view.get("viewBox")))]


def page_colour(root: Element) -> Colour:
    view = root.find(f"{SODIPODI}namedview")
    with suppress(ValueError):
        red, green, blue, *_ = ImageColor.getrgb("" if view is None else view.get("pagecolor", ""))
        return min(red, 255), min(green, 255), min(blue, 255)
    return WHITE


def lay_out_sprites(document: Document) -> Page | None:
    """Clones the symbols of a sprite file, which draws nothing itself, onto a grid."""
    symbols = [key for key, element in document.by_id.items() if element.tag == "symbol"]
    if not symbols:
        return None
    columns, pitch = ceil(sqrt(len(symbols))), _SPRITE_PX * 2
    margin = _SPRITE_PX / 2 if len(symbols) > 1 else 0
    for number, key in enumerate(symbols):
        row, column = divmod(number, columns)
        sides = Box(margin + column * pitch, margin + row * pitch, _SPRITE_PX, _SPRITE_PX)._asdict()
        attributes = {side: str(value) for side, value in sides.items()}
        etree.SubElement(document.root, "use", attributes | {"href": f"#{key}", "data-name": key})
    spare = _SPRITE_PX - 2 * margin
    box = Box(0, 0, columns * pitch - spare, ceil(len(symbols) / columns) * pitch - spare)
    return Page(box, Matrix(), box)
