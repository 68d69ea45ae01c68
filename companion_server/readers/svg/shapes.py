"""The boxes of paths and basic shapes."""

import re
from math import hypot, sqrt

from kurbopy import Affine, BezPath, Point
from lxml.etree import _Element as Element

from companion_server.core.geometry import Box
from companion_server.readers.svg.style import Style, font_size
from companion_server.readers.svg.units import Matrix, length, numbers

SHAPE_TAGS = frozenset(("path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "image"))

_LARGEST_ICON = 128
_LONGEST_SIMPLE_PATH = 1500
_STRAY_CHARACTER = re.compile(r"[^\d\s,.+\-eEmMzZlLhHvVcCsSqQtTaA]", re.ASCII)
_HUGE_NUMBER = re.compile(r"[eE]\+?0*(?:[5-9]|[1-9]\d)|(?<![\d.])\d{9}")
_LAST_COMMAND = re.compile(r"[mzlhvcsqta][^mzlhvcsqta]*$", re.IGNORECASE)


def rectangle(element: Element, viewport: Box) -> Box:
    """The box from the element's x, y, width and height."""
    return Box(
        length(element.get("x"), viewport.width),
        length(element.get("y"), viewport.height),
        length(element.get("width"), viewport.width),
        length(element.get("height"), viewport.height),
    )


def outline_box(element: Element, matrix: Matrix, viewport: Box) -> Box | None:
    """The box of a shape's bare outline under the matrix. None for a shape that draws nothing."""
    match element.tag:
        case "rect" | "image":
            return _rounded_box(rectangle(element, viewport), _corner_radii(element, viewport), matrix)
        case "circle" | "ellipse":
            radius = length(element.get("r"), _diagonal(viewport))
            across, down = (radius, radius) if element.tag == "circle" else _radii(element, viewport)
            x, y = length(element.get("cx"), viewport.width), length(element.get("cy"), viewport.height)
            return _rounded_box(Box(x - across, y - down, 2 * across, 2 * down), (across, down), matrix)
        case "line":
            sides = {"x1": viewport.width, "y1": viewport.height, "x2": viewport.width, "y2": viewport.height}
            return _points_box([length(element.get(key), side) for key, side in sides.items()], matrix)
        case "polyline" | "polygon":
            return _points_box(numbers(element.get("points")), matrix)
        case "path":
            path = _placed(element.get("d", ""), matrix)
            return None if path is None else _box_of(path)
    return None


def stroke_width(style: Style, viewport: Box) -> float:
    if style.get("stroke", "none") == "none":
        return 0.0
    return max(length(style.get("stroke-width"), _diagonal(viewport), font_size(style), default=1.0), 0.0)


def stroked(outline: Box, width: float, style: Style, matrix: Matrix) -> Box:
    across, down = (width / 2 * stretch for stretch in matrix.stretch)
    if style.get("stroke-linecap", "butt") == "butt":  # A straight line ends where its ends are.
        across, down = across * (outline.height > 1e-6), down * (outline.width > 1e-6)
    return Box(outline.x - across, outline.y - down, outline.width + 2 * across, outline.height + 2 * down)


def is_plain(element: Element, box: Box) -> bool:
    """Whether the shape is a basic one, or one short outline that is larger than any icon: a window, a wave."""
    if element.tag == "path":
        return box.long_side > _LARGEST_ICON and _is_one_outline(element.get("d", ""))
    return element.tag in ("rect", "circle", "ellipse", "line")


def _is_one_outline(data: str) -> bool:
    return len(data) <= _LONGEST_SIMPLE_PATH and data.lower().count("m") == 1


def solid_part(element: Element, matrix: Matrix, viewport: Box) -> Box | None:
    """A box that lies wholly inside the shape, where it is an upright rectangle or a simple path."""
    if element.tag == "path":
        return _inside_path(element.get("d", ""), matrix)
    if element.tag != "rect" or not matrix.keeps_boxes:
        return None
    # A rounded corner cuts 1 - sqrt(1/2) of its radius off the diagonal.
    inner = rectangle(element, viewport).grown(-0.3 * max(_corner_radii(element, viewport)))
    return matrix.apply(inner) if inner.short_side > 0 else None


def _inside_path(data: str, matrix: Matrix) -> Box | None:
    """The path's box, with each side drawn in past the segments that run along it, as on a window or a popover."""
    if not _is_one_outline(data) or (path := _placed(data, matrix)) is None:
        return None
    path.close_path()
    left, top, right, bottom = _box_of(path).edges
    margins = [0.0] * 4
    for part in map(_box_of, path.segments()):
        depths = [part.right - left, part.bottom - top, right - part.x, bottom - part.y]
        side = depths.index(min(depths))
        margins[side] = max(margins[side], depths[side])
    inner = Box.from_edges(left + margins[0], top + margins[1], right - margins[2], bottom - margins[3])
    return inner if inner.short_side > 0 and path.winding(Point(*inner.centre)) % 2 else None


def _diagonal(viewport: Box) -> float:
    return hypot(viewport.width, viewport.height) / sqrt(2)


def _radii(element: Element, viewport: Box) -> tuple[float, float]:
    across, down = element.get("rx"), element.get("ry")
    return max(length(across or down, viewport.width), 0), max(length(down or across, viewport.height), 0)


def _corner_radii(element: Element, viewport: Box) -> tuple[float, float]:
    across, down = _radii(element, viewport)
    if not (across and down):
        return 0.0, 0.0
    box = rectangle(element, viewport)
    return min(across, box.width / 2), min(down, box.height / 2)


def _rounded_box(box: Box, radii: tuple[float, float], matrix: Matrix) -> Box | None:
    if box.short_side <= 0:
        return None
    rx, ry = radii
    core = matrix.apply(Box(box.x + rx, box.y + ry, box.width - 2 * rx, box.height - 2 * ry))
    across, down = hypot(matrix.a * rx, matrix.c * ry), hypot(matrix.b * rx, matrix.d * ry)
    return Box(core.x - across, core.y - down, core.width + 2 * across, core.height + 2 * down)


def _points_box(values: list[float], matrix: Matrix) -> Box | None:
    points = [matrix.apply(Box(x, y, 0, 0)) for x, y in zip(values[::2], values[1::2], strict=False)]
    return Box.around(points) if len(points) > 1 else None


def _placed(data: str, matrix: Matrix) -> BezPath | None:
    path = parse_path(data)
    if path is None or path.is_empty():
        return None
    path.apply_affine(Affine(*matrix))
    return path


def _box_of(curve: BezPath) -> Box:
    bounds = curve.bounding_box()
    return Box.from_edges(bounds.min_x(), bounds.min_y(), bounds.max_x(), bounds.max_y())


def parse_path(data: str) -> BezPath | None:
    """A broken path is drawn up to its fault, as in a browser."""
    if fault := _STRAY_CHARACTER.search(data):
        data = data[: fault.start()]
    # kurbo cuts an arc into more curves the larger it is, and would fill memory with an absurd one.
    if ("a" in data or "A" in data) and _HUGE_NUMBER.search(data):
        return None
    try:
        return BezPath.from_svg(data)
    except ValueError:
        pass
    try:
        return BezPath.from_svg(_LAST_COMMAND.sub("", data))
    except ValueError:
        return None
