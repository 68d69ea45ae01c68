"""Takes a sheet apart: an SVG that holds many icons, each named by its layer or symbol."""

import re
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.readers.files import GZIP_SIGNATURE
from companion_server.readers.svg import Svg, load_svg
from companion_server.readers.svg.left_out import omissions_of
from companion_server.rendering.drawing import Piece
from companion_server.text.layer_names import is_default_name
from companion_server.text.phrasing import counted

SMALLEST_ICON_PX, LARGEST_ICON_PX = 6, 128
LARGEST_GRID_PX = 48
"""What is no larger than this is one icon, however its parts are named."""
FRAME_PER_INK = 24 / 20
"""Most sets leave two pixels of 24 free at each edge."""

_NAMING = re.compile(rb"(?:id|label|data-name)\0*=")
_FILE_NAME = re.compile(r"[a-z][a-z\d_-]+")


class Sheet(NamedTuple):
    icons: list[tuple[str, bytes]]
    """Each icon's name, and an SVG of that icon alone."""
    mistakes: list[str]


class _Named(NamedTuple):
    name: str
    layer: Layer


def read_sheet(data: bytes, name: str) -> Sheet | None:
    """The icons of a sheet. None for an SVG of one icon."""
    if not data.startswith(GZIP_SIGNATURE) and len(_NAMING.findall(data)) < 2:
        return None
    svg = load_svg(data, name)
    page = Box.around(svg.scene.pages)
    named = [one for root in svg.scene.roots for one in _icons_in(root, page.long_side / 2)]
    if not _stand_apart(named, page):
        return None
    usual_px = median(one.layer.box.long_side for one in named)
    sheet = Sheet([], [])
    for own_name, layer in named:
        gaps = (gap for gap in svg.gaps_in([layer.box.grown(-layer.box.short_side / 100)]) if gap.cause.loses_artwork)
        if omissions := omissions_of(gaps):
            sheet.mistakes.append(f'"{own_name}" in {name} is left out. {omissions[0].what} {omissions[0].remedy}')
        elif pieces := _pieces_of(layer, svg):
            frame = _frame_of(layer, pieces, usual_px)
            sheet.icons.append((own_name, svg.drawing.document(pieces, frame, (frame.width, frame.height)).encode()))
    if nameless := _count_nameless(svg.scene.layers, named, usual_px):
        sheet.mistakes.append(
            f"{name} has {counted(nameless, 'shape')} outside its named layers; give each icon a layer with its name."
        )
    return sheet


def _icons_in(layer: Layer, half_page_px: float) -> list[_Named]:
    """The outermost named layers of an icon's size. One that holds icons side by side only sorts them."""
    if not layer.visible or layer.kind == "text":
        return []
    inner = [one for child in layer.children for one in _icons_in(child, half_page_px)]
    name = _name_of(layer)
    if not name or _stand_apart(inner, layer.box):
        return inner
    drawn = layer
    if any(child.kind == "text" for child in layer.children):  # An icon with its caption.
        rest = [child for child in layer.children if child.kind != "text"]
        drawn = inner[0].layer if len(inner) == 1 else rest[-1] if rest else layer
    largest_px = half_page_px if layer.component else min(half_page_px, LARGEST_ICON_PX)
    return [_Named(name, drawn)] if SMALLEST_ICON_PX <= drawn.box.long_side <= largest_px else inner


def _name_of(layer: Layer) -> str:
    """A default name such as "circle" or "image" is meant where it is a symbol's.

    GNOME's sheets keep search words in the label, and the name of the file to export in the title.
    """
    if " " in layer.name and _FILE_NAME.fullmatch(layer.title):
        return layer.title
    return layer.component if is_default_name(layer.name) else layer.name


def _stand_apart(icons: Sequence[_Named], around: Box) -> bool:
    """Whether the layers are icons side by side, and not the parts of one."""
    if len(icons) < 2 or around.long_side <= LARGEST_GRID_PX:
        return False
    boxes = Boxes([one.layer.box for one in icons])
    alone = sum(len(boxes.near(one.layer.box, 0)) == 1 for one in icons)
    return alone > len(icons) / 2 and 2 * median(one.layer.box.long_side for one in icons) < around.long_side


def _pieces_of(layer: Layer, svg: Svg) -> list[Piece]:
    if layer.id in svg.spans:
        return svg.drawing.pieces[svg.spans[layer.id]]
    around = layer.box.grown(layer.box.long_side / 8)
    return [piece for piece in svg.drawing.showing_in(layer.box) if around.encloses(piece.box)]


def _frame_of(layer: Layer, pieces: Sequence[Piece], usual_px: float) -> Box:
    """An icon's square: a symbol's viewport, a frame's clip or an unpainted rectangle, or else a guess."""
    box = layer.box
    for frame in _stated_frames(layer, pieces[0]):
        if frame.grown(box.long_side / 100).encloses(box) and frame.long_side <= 2 * max(usual_px, box.long_side):
            return frame
    return Box(*box.centre, 0, 0).grown(max(usual_px * FRAME_PER_INK, box.long_side) / 2)


def _stated_frames(layer: Layer, piece: Piece) -> Iterator[Box]:
    yield from (part.box for part in layer.walk() if not part.children and not part.painted)
    yield from (wrapper.unclipped[0] for wrapper in piece.wrapper.lineage() if wrapper.unclipped)


def _count_nameless(layers: Sequence[Layer], named: Sequence[_Named], usual_px: float) -> int:
    """How many shapes have an icon's size and lie clear of every named one."""
    boxes = Boxes([one.layer.box for one in named])
    shapes = (layer.box for layer in layers if layer.visible and layer.painted and layer.kind != "text")
    sized = (box for box in shapes if usual_px / 2 <= box.short_side and box.long_side <= 1.5 * usual_px)
    return sum(not len(boxes.near(box, 0)) for box in sized)
