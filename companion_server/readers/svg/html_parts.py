"""HTML inside an SVG, which resvg does not draw. Figma's angular gradients are redrawn, and the rest is noted."""

import re

import numpy as np
from lxml import etree
from lxml.etree import _Element as Element
from PIL import Image

from companion_server.core.png import png_of
from companion_server.readers.svg.colours import arguments_of, plain_colour, rgba_of
from companion_server.readers.svg.document import Document
from companion_server.readers.svg.left_out import Cause, Gap
from companion_server.readers.svg.naming import name_of
from companion_server.readers.svg.pictures import data_link
from companion_server.readers.svg.units import length

_PICTURES = [f"{{*}}{tag}" for tag in ("img", "svg", "canvas", "video", "iframe", "input", "button", "select")]
_PAINT = re.compile(r"(?:background|border|box-shadow)(?!-radius)[\w-]*\s*:(?!\s*(?:none|transparent|0\b))")
_ICON_CLASS = re.compile(r"icon|symbol|\b(?:fa[srlb]?|bi|mdi|ph|ti)\b")
_CONIC = re.compile(r"background(?:-image)?\s*:\s*conic-gradient\(((?:[^;()\[{]|\([^;()\[{]*\)){1,4000})\)")
_STOP = re.compile(r"(.+?)(?: (-?[\d.]+)(deg|%))?")
_GRADIENT_PX = 256


def replace_html(document: Document) -> None:
    for number, part in enumerate(list(document.root.iter("foreignObject"))):
        inside = [inner for inner in part.iterdescendants() if not inner.tag.endswith("style")]
        words = " ".join(" ".join(part.xpath(".//text()[local-name(..) != 'style']")).split())
        has_pictures = any(True for _ in part.iter(*_PICTURES)) or any(
            _ICON_CLASS.search(inner.get("class", "")) for inner in inside
        )
        gap = Gap(Cause.HTML, words or next(filter(None, map(name_of, (part, *part.iterancestors()))), "a shape"))
        parent, fallback = part.getparent(), part.getnext()
        if parent is not None and parent.tag == "switch" and fallback is not None:
            # draw.io and Illustrator give the same in plain SVG, but for any pictures.
            if has_pictures:
                document.gaps[fallback] = gap
        elif not (words or has_pictures) and len(inside) == 1 and (png := _conic_gradient(inside[0].get("style", ""))):
            _paint_with(document, part, png, f"glyphwise-angular-{number}")
        elif words or has_pictures or any(_PAINT.search(inner.get("style", "")) for inner in inside):
            document.gaps[part], part.tag = gap, "g"
            del part[:]


def _paint_with(document: Document, part: Element, png: bytes, key: str) -> None:
    sides = {side: part.get(side, "0") for side in ("width", "height")}
    pattern = document.by_id[key] = etree.Element("pattern", width="1", height="1")
    etree.SubElement(pattern, "image", sides, href=data_link("png", png), preserveAspectRatio="none")
    opacity = document.cascade.declared(part[0]).get("opacity", "1")
    part.set("style", f"{part.get('style', '')};fill:url(#{key});fill-opacity:{opacity};stroke:none")
    part.tag = "rect"
    del part[:]


def _conic_gradient(style: str) -> bytes | None:
    """A PNG of the style's conic gradient, if that turns about the middle."""
    match = _CONIC.search(style)
    if not match or " at " in f" {match[1]}":
        return None
    stops = arguments_of(match[1])
    start = length(stops.pop(0).removeprefix("from")) / 360 if stops[0].startswith("from") else 0.0
    places, colours = [], []
    for number, stop in enumerate(stops):
        parts = _STOP.fullmatch(stop)
        if not parts or not (colour := rgba_of(plain_colour(parts[1]) or "")):
            return None
        turn = 360 if parts[3] == "deg" else 100
        places.append(length(parts[2]) / turn if parts[2] else number / max(len(stops) - 1, 1))
        colours.append(colour)
    if not colours:
        return None
    down, across = np.indices((_GRADIENT_PX, _GRADIENT_PX)) - (_GRADIENT_PX - 1) / 2
    turns = (np.arctan2(across, -down) / (2 * np.pi) - start) % 1
    channels = [np.interp(turns, np.maximum.accumulate(places), channel) for channel in zip(*colours, strict=True)]
    return png_of(Image.fromarray((np.dstack(channels).clip(0, 1) * 255).round().astype(np.uint8)))
