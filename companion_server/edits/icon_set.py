"""A set's review on the canvas: look-alikes linked on the sheet, their legend, and the map."""

from base64 import b64encode
from collections.abc import Sequence
from itertools import chain, islice
from math import sqrt

from PIL import Image

from companion_server.core.geometry import Box
from companion_server.core.png import png_of
from companion_server.core.scene import Scene
from companion_server.edits.canvas import artwork_of, text_size_for, texts_of
from companion_server.edits.card import FAINT_INK, RULE, Card, drawn_beside
from companion_server.edits.legend import WIDTH_EM, LegendLine, with_entries
from companion_server.edits.markers import LOOKS, Markers
from companion_server.edits.placing import Occupied, rings_around, shortest_link
from companion_server.protocol.edits import Artwork, Line, Rectangle, Shape
from companion_server.rating.members import Member
from companion_server.results.ratings import MapPoint, SetReview
from companion_server.text.phrasing import counted

_LEAST_MAP_EM = 32
_THUMBNAIL_EM = 2
_FURTHEST_RING = 8
_DOTS_VIEW = 1000
_FUNCTION_COLOURS = ("#2f66c8", "#0b7a66", "#e57a00", "#8a4fd3", "#c2409a", "#1aa3c4", "#8a7b0b", "#5d9e1e")


def draw_set(scene: Scene, members: Sequence[Member], review: SetReview) -> list[Shape]:
    """`members` are those that were found in the scene, in the review's order."""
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
    pngs = [png_of(Image.fromarray(member.pixels)) for member in members]
    cards = [*with_entries(summary, entries, area.height), map_card(review, pngs, size)]
    return markers.shapes + drawn_beside(cards, area, artwork_of(scene))


def map_card(review: SetReview, pngs: Sequence[bytes], size: float, width_em: float | None = None) -> Card:
    """`pngs` are the pictures of the review's icons. Unless its width is given, the map grows with their number."""
    card = Card(size, width_em or max(_LEAST_MAP_EM, 2.5 * _THUMBNAIL_EM * sqrt(len(pngs))))
    card.title("Map")
    card.note(
        "Icons that lie close together look alike, and red lines join the confusable pairs. Grey dots are reference "
        "icons; coloured dots are the best references for the function of the icon with that frame."
    )
    card.skip(0.6)
    frame = Box(0, card.height, card.width, card.width)
    plane = frame.grown(-2 * _THUMBNAIL_EM * size)
    functions = dict.fromkeys(point.function for point in review.map if point.top)
    colours = {function: _FUNCTION_COLOURS[row % len(_FUNCTION_COLOURS)] for row, function in enumerate(functions)}
    card.shapes += [
        Rectangle(name="Map", box=frame, radius=size / 2, fill="#f6f7f9"),
        Artwork(name="References", box=plane, svg=_dots(review.map, colours, 0.17 * size / plane.width)),
    ]

    places = (icon.place for icon in review.icons)
    spots = [Box(plane.x + x * plane.width, plane.y + y * plane.height, 0, 0) for x, y in places]
    tiles = _spread(spots, _THUMBNAIL_EM * size, frame)
    for spot, tile in zip(spots, tiles, strict=True):
        if tile.gap(spot):
            start, end = shortest_link(spot, tile)
            card.shapes.append(Line(start=start, end=end, stroke=FAINT_INK, stroke_width=size / 20))
    for pair in review.confusable:
        start, end = (tiles[index].centre for index in pair.icons)
        card.shapes.append(Line(start=start, end=end, stroke=LOOKS["error"].colour, stroke_width=size / 5))
    for png, icon, tile in zip(pngs, review.icons, tiles, strict=True):
        colour = colours.get(icon.rating.understood_as or icon.rating.function or "", RULE)
        card.shapes += [
            Artwork(name=icon.name, box=tile, svg=png_as_svg(png)),
            Rectangle(name="Frame", box=tile, radius=size / 8, stroke=colour, stroke_width=size / 8),
        ]
    card.height = frame.bottom
    return card


def _spread(spots: list[Box], side: float, frame: Box) -> list[Box]:
    """A tile on each spot or, where that is taken, as near to it as the frame has room."""
    occupied, tiles = Occupied(4 * side), []
    for spot in spots:
        tile = spot.grown(side / 2)
        nearby = chain([tile], *islice(rings_around(tile, side, side, side / 3), _FURTHEST_RING))
        free = (place for place in nearby if frame.encloses(place) and occupied.leaves_free(place))
        tiles.append(next(free, tile))
        occupied.add(tiles[-1].grown(side / 5))
    return tiles


def _dots(points: list[MapPoint], colours: dict[str, str], radius_share: float) -> str:
    """One path for each colour, as a thousand objects would slow the editor down."""
    paths: dict[str, list[str]] = {RULE: []}
    for point in points:
        radius = radius_share * _DOTS_VIEW * (1.5 if point.top else 1)
        half_turn = f"a{radius:.2f} {radius:.2f} 0 1 0"
        start = f"M{point.x * _DOTS_VIEW - radius:.1f} {point.y * _DOTS_VIEW:.1f}"
        dot = f"{start}{half_turn} {2 * radius:.2f} 0{half_turn} {-2 * radius:.2f} 0z"
        paths.setdefault(colours[point.function] if point.top else RULE, []).append(dot)
    body = "".join(f'<path fill="{colour}" d="{"".join(dots)}"/>' for colour, dots in paths.items())
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_DOTS_VIEW} {_DOTS_VIEW}">{body}</svg>'


def png_as_svg(png: bytes) -> str:
    """For an Artwork. The picture keeps its proportions."""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 1 1">'
        f'<image width="1" height="1" xlink:href="data:image/png;base64,{b64encode(png).decode()}"/></svg>'
    )
