"""Single icons, from SVG or picture bytes."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from companion_server.core.errors import InputError
from companion_server.core.geometry import Box
from companion_server.core.scene import Pixels
from companion_server.readers.files import is_svg
from companion_server.readers.picture import decode_picture
from companion_server.readers.svg import load_svg
from companion_server.readers.svg.left_out import Gap, omissions_of
from companion_server.rendering import renderer
from companion_server.rendering.backdrop import Colour, backdrop_for
from companion_server.rendering.raster import close_up_scale, size_px
from companion_server.vision.ink import backdrop_of

SIDE_PX = 96
PADDING = 1 / 12
"""The share of the side that is left free at each edge."""
_LOST_ON_PAGE = 1 / 4
"""A drawing that spans less of its page than this was not drawn to fit it."""
_LARGEST_GRID_PX = 64


def read_icon(data: bytes, name: str, side_px: int = SIDE_PX) -> Pixels:
    """The icon's canvas in a square with a free margin, on a backdrop against which it shows."""
    (icon,) = read_icons([(data, name)], side_px)
    if isinstance(icon, InputError):
        raise icon
    return icon


def read_icons(files: Sequence[tuple[bytes, str]], side_px: int = SIDE_PX) -> list[Pixels | InputError]:
    """`read_icon` for many `(data, name)` at once. An unreadable one gives its error, and does not stop the rest."""
    inner_px = side_px - 2 * max(1, round(side_px * PADDING))
    results: dict[int, Pixels | InputError] = {}
    documents: dict[int, str] = {}
    for index, (data, name) in enumerate(files):
        try:
            if is_svg(data):
                documents[index] = _document(data, name, inner_px)
            else:
                results[index] = _framed(_fitted(decode_picture(data, name), inner_px), side_px, name)
        except InputError as error:
            results[index] = error
    try:
        drawn = dict(zip(documents, renderer.render(documents.values(), "the icons"), strict=True))
    except InputError:
        drawn = {}  # Each is drawn alone below, to find the one at fault.
    for index, document in documents.items():
        name = files[index][1]
        try:
            image = drawn.pop(index) if index in drawn else next(renderer.render([document], name))
            results[index] = _framed(image, side_px, name)
        except InputError as error:
            results[index] = error
    return [results[index] for index in range(len(files))]


def layer_as_svg(svg_bytes: bytes, layer_id: str) -> bytes:
    """One layer alone, as a self-contained SVG of its own size."""
    return layers_as_svg(svg_bytes, [layer_id])[0]


def layers_as_svg(svg_bytes: bytes, layer_ids: Sequence[str]) -> list[bytes]:
    """`layer_as_svg` for many layers, with one reading of the document."""
    svg = load_svg(svg_bytes, "The document")
    scene, drawing, spans, _ = svg
    documents = []
    for key in layer_ids:
        if layer := scene.by_id.get(key):
            _ensure_whole([gap for gap in svg.gaps if gap.box and layer.box.encloses(gap.box)], layer.name)
        if key not in spans or not (pieces := drawing.pieces[spans[key]]):
            raise InputError(f'The document has no visible layer with the id "{key}".')
        box = scene.by_id[key].box
        documents.append(drawing.document(pieces, box, (box.width, box.height)).encode())
    return documents


def _document(data: bytes, name: str, side_px: int) -> str:
    svg = load_svg(data, name)
    scene, drawing, *_ = svg
    _ensure_whole(svg.gaps_in(scene.pages), name)
    if not drawing.pieces:
        raise _blank(name)
    region = scene.pages[0]
    inked = Box.around([root.box for root in scene.roots if root.visible] or [region])
    if _is_lost(inked, region) or not inked.intersection(region):
        region = inked.grown(inked.long_side * PADDING)
    return drawing.document(drawing.pieces, region, size_px(region, close_up_scale(region, side_px)))


def _ensure_whole(gaps: Sequence[Gap], name: str) -> None:
    """Scores for a part of an icon would mean nothing."""
    if omissions := omissions_of(gap for gap in gaps if gap.cause.loses_artwork):
        raise InputError(f"{name} cannot be judged. {omissions[0].what} {omissions[0].remedy}")


def _is_lost(inked: Box, page: Box) -> bool:
    return page.long_side > _LARGEST_GRID_PX and 0 < inked.long_side < _LOST_ON_PAGE * page.long_side


def _fitted(image: Image.Image, side_px: int) -> Image.Image:
    region = Box(0, 0, *image.size)
    if (edges := image.getbbox()) and image.mode == "RGBA" and _is_lost(Box.from_edges(*edges), region):
        region = Box.from_edges(*edges)
    size = size_px(region, close_up_scale(region, side_px))
    return image.resize(size, Image.Resampling.BICUBIC, region.edges).convert("RGBA")


def _framed(image: Image.Image, side_px: int, name: str) -> Pixels:
    backdrop = _own_backdrop(image) or backdrop_for(image)
    frame = Image.new("RGB", (side_px, side_px), backdrop)
    frame.paste(image, ((side_px - image.width) // 2, (side_px - image.height) // 2), image)
    if frame.getcolors(maxcolors=1):
        raise _blank(name)
    return np.asarray(frame)


def _own_backdrop(image: Image.Image) -> Colour | None:
    """The colour of the rim, where the icon was saved on a background that fills its canvas."""
    pixels = np.asarray(image)
    if pixels[..., 3].min() < 128 or image.getcolors(maxcolors=1):
        return None
    red, green, blue = backdrop_of(pixels[..., :3]).tolist()
    return red, green, blue


def _blank(name: str) -> InputError:
    return InputError(f"{name} is blank: it draws nothing that shows.")
