"""The boxes of arrowheads and other markers at the ends of a path."""

from collections.abc import Iterator
from math import atan2, cos, radians, sin

from lxml.etree import _Element as Element

from companion_server.core.geometry import Box
from companion_server.readers.svg import shapes
from companion_server.readers.svg.document import Document
from companion_server.readers.svg.effects import contents_box
from companion_server.readers.svg.style import Style
from companion_server.readers.svg.units import Matrix, fitted, length, view_box

_NUDGE = 1e-3


def has_markers(style: Style) -> bool:
    return any(style.get(key, "none") != "none" for key in ("marker", "marker-start", "marker-mid", "marker-end"))


def end_marker_boxes(document: Document, path: Element, style: Style, matrix: Matrix, viewport: Box) -> Iterator[Box]:
    outline = shapes.parse_path(path.get("d", ""))
    segments = list(outline.segments()) if outline else []
    if not segments:
        return
    width = length(style.get("stroke-width"), default=1.0)
    for key, segment, along in (("marker-start", segments[0], 0.0), ("marker-end", segments[-1], 1.0)):
        marker = document.named_in(style.get(key, style.get("marker")), "marker")
        if marker is None:
            continue
        point, before, after = (segment.eval(at) for at in (along, max(along - _NUDGE, 0), min(along + _NUDGE, 1)))
        heading = atan2(after.y - before.y, after.x - before.x)
        orient = marker.get("orient", "0")
        angle = heading if orient.startswith("auto") else radians(length(orient))
        scale = 1.0 if marker.get("markerUnits") == "userSpaceOnUse" else width
        if orient == "auto-start-reverse" and key == "marker-start":
            scale = -scale
        across, down = scale * cos(angle), scale * sin(angle)
        placed = matrix @ Matrix(across, down, -down, across, point.x, point.y) @ _own_matrix(marker)
        if box := contents_box(document, marker, placed, viewport):
            yield box


def _own_matrix(marker: Element) -> Matrix:
    port = Box(0, 0, length(marker.get("markerWidth"), default=3), length(marker.get("markerHeight"), default=3))
    fit = fitted(view_box(marker.get("viewBox")), port, marker.get("preserveAspectRatio"))
    return fit._replace(e=-fit.a * length(marker.get("refX")), f=-fit.d * length(marker.get("refY")))
