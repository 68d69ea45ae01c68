"""Embeds each picture of an SVG in a form that resvg draws, and notes those that cannot be had."""

import io
import re
from base64 import b64encode
from collections.abc import Callable

from lxml.etree import _Element as Element
from PIL import Image

from companion_server.core import limits
from companion_server.core.errors import InputError
from companion_server.core.png import png_of
from companion_server.readers.files import is_svg
from companion_server.readers.svg.document import Document, href
from companion_server.readers.svg.left_out import Cause, Gap
from companion_server.readers.svg.links import link_name, linked_bytes
from companion_server.readers.svg.naming import name_of
from companion_server.readers.svg.units import length

Redraw = Callable[[bytes], tuple[str, tuple[float, float], list[Gap]]]
"""Gives an SVG as plain markup, with its size and what it lacks."""

_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp", ".tif", ".tiff", ".ico", ".svg", ".svgz")
_DRAWN_FORMATS = {"PNG": "png", "JPEG": "jpeg", "MPO": "jpeg", "GIF": "gif", "WEBP": "webp"}
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "ICO", "AVIF")


def data_link(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{b64encode(data).decode()}"


def embed_pictures(document: Document, redraw: Redraw) -> None:
    total_bytes = 0
    known: dict[str, tuple[str, tuple[float, float], list[Gap]]] = {}
    for image in document.root.iter("image", "feImage"):
        link = href(image)
        if not link or (link.startswith("#") and image.tag == "feImage"):
            continue
        if link not in known:
            name = (name_of(image) or "an embedded picture") if link.startswith("data:") else link_name(link)
            known[link] = _drawable(linked_bytes(link, document.folder, _SUFFIXES), name, redraw)
        embedded, size, gaps = known[link]
        total_bytes += len(embedded) * 3 // 4
        limits.check_bytes(total_bytes, f"{document.name} with its linked images")
        if gaps:
            document.gaps[image] = gaps[0]
        if embedded:
            image.set("href", embedded)
            if image.tag == "image":
                _fill_in_size(image, *size)


def _drawable(data: bytes | None, name: str, redraw: Redraw) -> tuple[str, tuple[float, float], list[Gap]]:
    """A picture's link, size and gaps. Its kind is told by content, as exporters state types such as "img/png"."""
    if data is None:
        return "", (0, 0), [Gap(Cause.LINKED_PICTURE, name)]
    try:
        if is_svg(data):
            markup, size, gaps = redraw(data)
            return data_link("svg+xml", markup.encode()), size, gaps
        picture = Image.open(io.BytesIO(data), formats=_FORMATS)
        if kind := _DRAWN_FORMATS.get(picture.format or ""):
            picture.verify()
            return data_link(kind, data), picture.size, []
        limits.check_pixels(picture.width * picture.height, limits.MAX_PICTURE_PIXELS, name)
        return data_link("png", png_of(picture.convert("RGBA"))), picture.size, []
    except (InputError, OSError, SyntaxError, ValueError, KeyError, Image.DecompressionBombError):
        return "", (0, 0), [Gap(Cause.DAMAGED_PICTURE, name)]


def _fill_in_size(image: Element, width: float, height: float) -> None:
    """A side that is not given follows from the picture's own, as in a browser."""
    missing = [side for side in ("width", "height") if not re.search(r"\d", image.get(side, ""))]
    scale = length(image.get("width")) / width or length(image.get("height")) / height or 1.0
    for side in missing:
        image.set(side, repr(scale * (width if side == "width" else height)))
