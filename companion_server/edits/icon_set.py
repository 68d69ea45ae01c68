"""A set's review on the canvas: look-alikes linked on the sheet, their legend, and the map."""

from base64 import b64encode
from collections.abc import Sequence
from math import ceil, sqrt

import numpy as np
from msgspec.structs import replace
from PIL import Image

from companion_server.core.geometry import Box
from companion_server.core.png import png_of
from companion_server.core.scene import Scene
from companion_server.edits.canvas import artwork_of, text_size_for, texts_of
from companion_server.edits.card import RULE, Card, drawn_beside
from companion_server.edits.legend import WIDTH_EM, LegendLine, with_entries
from companion_server.edits.markers import LOOKS, Markers, badge, badge_width
from companion_server.protocol.edits import Artwork, Line, Rectangle, Shape
from companion_server.rating.members import Member
from companion_server.results.ratings import MapPoint, SetReview
from companion_server.results.review import Severity
from companion_server.text.phrasing import counted

_LEAST_MAP_EM = 32
_THUMBNAIL_EM = 2
_PITCH_EM = 2.7
_CELLS_AN_ICON = 2
_DOTS_VIEW = 1000
_FUNCTION_COLOURS = ("#2f66c8", "#0b7a66", "#e57a00", "#8a4fd3", "#c2409a", "#1aa3c4", "#8a7b0b", "#5d9e1e")


def draw_set(scene: Scene, members: Sequence[Member], review: SetReview) -> list[Shape]:
    """The shapes for a set's review. `members` are the icons found in the scene, in the review's order."""
    area = scene.area
    size = text_size_for(area, pages=scene.pages)
    boxes = [member.box or area for member in members]
    markers = Markers(boxes, texts_of(scene), size)
    entries = []
    for number, pair in enumerate(review.confusable, 1):
        one, other = (boxes[index] for index in pair.icons)
        markers.link(one, other, "warning")
        markers.number(one, number, "warning")
        markers.number(other, number, "warning")
        entries.append(LegendLine(number, "warning", pair.message, f"similarity {pair.similarity:.2f}"))
    for number, odd in enumerate(review.odd, len(entries) + 1):
        markers.number(boxes[odd.icon], number, "review")
        entries.append(LegendLine(number, "review", odd.message, odd.trait.replace("-", " ")))

    summary = Card(size, WIDTH_EM)
    summary.title("Glyphwise")
    pairs = counted(len(review.confusable), "confusable pair") if review.confusable else "no confusable pairs"
    summary.paragraph(f"{counted(len(members), 'different icon')} at {review.size_px:g} px: {pairs}.")
    summary.note(f"{sum(icon.rating.semantics is not None for icon in review.icons):,} judged for meaning.")
    if review.unread:
        summary.heading("Left out")
    for unread in review.unread:
        summary.paragraph(unread.error)
    pngs = [png_of(Image.fromarray(member.pixels)) for member in members]
    cards = [*with_entries(summary, entries, area.height), map_card(review, pngs, size)]
    return markers.shapes + drawn_beside(cards, area, artwork_of(scene))


def map_card(review: SetReview, pngs: Sequence[bytes], size: float, width_em: float | None = None) -> Card:
    """The map, from the `pngs` of the review's icons. Unless its width is given, it grows with their number."""
    card = Card(size, width_em or max(_LEAST_MAP_EM, _PITCH_EM * (sqrt(_CELLS_AN_ICON * len(pngs)) + 1)))
    functions = dict.fromkeys(point.function for point in review.map if point.top)
    # With more functions than colours, a colour would tell nothing.
    colours = dict(zip(functions, _FUNCTION_COLOURS, strict=False)) if len(functions) <= len(_FUNCTION_COLOURS) else {}
    card.title("Map")
    card.note(
        "Icons that lie close together look alike. Red lines join the confusable pairs, and odd ones out have a dashed "
        "blue frame; their numbers are those of the list. Grey dots are reference icons."
        + (" Coloured dots are the best references for the function of the icon with that frame." if colours else "")
    )
    card.skip(0.6)
    frame = Box(0, card.height, card.width, card.width)
    columns = max(int(frame.width / (_PITCH_EM * size)), ceil(sqrt(_CELLS_AN_ICON * len(pngs))))
    pitch = frame.width / (columns + 0.5)
    plane = frame.grown(-0.75 * pitch)
    card.shapes += [
        Rectangle(name="Map", box=frame, radius=size / 2, fill="#f6f7f9"),
        Artwork(name="References", box=plane, svg=_dots(review.map, colours, 0.17 * size / plane.width)),
    ]

    side = pitch * _THUMBNAIL_EM / _PITCH_EM
    tiles = [
        Box(plane.x + x * plane.width, plane.y + y * plane.height, 0, 0).grown(side / 2)
        for x, y in _on_grid(review, columns)
    ]
    for pair in review.confusable:
        start, end = (tiles[index].centre for index in pair.icons)
        card.shapes.append(Line(start=start, end=end, stroke=LOOKS["error"].colour, stroke_width=side / 7))
    marks = _marks(review)
    for row, (png, icon, tile) in enumerate(zip(pngs, review.icons, tiles, strict=True)):
        colour = colours.get(icon.rating.understood_as or icon.rating.function or "", RULE)
        outline = Rectangle(name="Frame", box=tile, radius=side / 16, stroke=colour, stroke_width=side / 20)
        if row in marks:
            look = LOOKS["review" if marks[row][1] == "review" else "error"]
            outline = replace(outline, stroke=look.colour, stroke_width=side / 12, dashed=look.dashed)
        card.shapes += [Artwork(name=icon.name, box=tile, svg=png_as_svg(png)), outline]
    for row, (number, severity) in marks.items():
        height = 0.45 * side
        corner = Box(tiles[row].x - height / 3, tiles[row].y - 0.7 * height, badge_width(number, height), height)
        card.shapes += badge(number, severity, corner)
    card.height = frame.bottom
    return card


def _marks(review: SetReview) -> dict[int, tuple[int, Severity]]:
    """For each icon that the legend names, the first number under which it is named."""
    marks: dict[int, tuple[int, Severity]] = {}
    for number, pair in enumerate(review.confusable, 1):
        for icon in pair.icons:
            marks.setdefault(icon, (number, "warning"))
    for number, odd in enumerate(review.odd, len(review.confusable) + 1):
        marks.setdefault(odd.icon, (number, "review"))
    return marks


def _on_grid(review: SetReview, columns: int) -> list[tuple[float, float]]:
    """Each icon takes the free cell nearest to its place. Pairs choose first, and so end up side by side."""
    cells = np.indices((columns, columns)).reshape(2, -1).T / (columns - 1)
    is_taken = np.zeros(len(cells), bool)
    places = [icon.place for icon in review.icons]
    for row in dict.fromkeys([*_marks(review), *range(len(places))]):
        cell = np.where(is_taken, np.inf, np.square(cells - places[row]).sum(axis=1)).argmin()
        is_taken[cell] = True
        places[row] = tuple(cells[cell].tolist())
    return places


def _dots(points: list[MapPoint], colours: dict[str, str], radius_share: float) -> str:
    """One path for each colour, as a thousand objects would slow the editor down."""
    paths: dict[str, list[str]] = {RULE: []}
    for point in points:
        colour = colours.get(point.function, RULE) if point.top else RULE
        radius = radius_share * _DOTS_VIEW * (1 if colour == RULE else 1.5)
        half_turn = f"a{radius:.2f} {radius:.2f} 0 1 0"
        start = f"M{point.x * _DOTS_VIEW - radius:.1f} {point.y * _DOTS_VIEW:.1f}"
        dot = f"{start}{half_turn} {2 * radius:.2f} 0{half_turn} {-2 * radius:.2f} 0z"
        paths.setdefault(colour, []).append(dot)
    body = "".join(f'<path fill="{colour}" d="{"".join(dots)}"/>' for colour, dots in paths.items())
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_DOTS_VIEW} {_DOTS_VIEW}">{body}</svg>'


def png_as_svg(png: bytes) -> str:
    """An SVG document, for an Artwork, that shows the PNG in its own proportions."""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 1 1">'
        f'<image width="1" height="1" xlink:href="data:image/png;base64,{b64encode(png).decode()}"/></svg>'
    )
