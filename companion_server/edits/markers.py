"""The marks that findings leave on the canvas. Faults are solid and warm; "review" is hollow, dashed and blue."""

from itertools import chain
from statistics import median
from typing import NamedTuple

from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.edits.card import INK, PAPER
from companion_server.edits.lettering import width_of
from companion_server.edits.placing import Occupied, places_beside, rings_around, shortest_link
from companion_server.protocol.edits import Line, Rectangle, Shape, Text
from companion_server.results.review import Severity


class MarkerLook(NamedTuple):
    colour: str
    badge: str
    digits: str
    dashed: bool = False


LOOKS: dict[Severity, MarkerLook] = {
    "error": MarkerLook("#d01f2f", "#d01f2f", PAPER),
    "warning": MarkerLook("#e57a00", "#ffb224", INK),
    "review": MarkerLook("#2f66c8", PAPER, "#2f66c8", dashed=True),
}
FOUND_COLOUR = "#0b7a66"


def badge_width(number: int, height: float) -> float:
    return height * (0.62 + 0.38 * len(str(number)))


def badge(number: int, severity: Severity, box: Box) -> list[Shape]:
    look, height = LOOKS[severity], box.height
    rim = look.colour if look.dashed else PAPER
    return [
        Rectangle(
            name=f"Badge {number}", box=box, radius=height / 2, fill=look.badge, stroke=rim, stroke_width=height / 14
        ),
        Text(box=box, text=str(number), size=height * 0.62, fill=look.digits, centred=True, bold=True),
    ]


class Markers:
    """Outlines, badges and name tags that cover none of the design's icons, and none of each other."""

    def __init__(self, icons: list[Box], texts: list[Box], text_size: float) -> None:
        icon_side = median(box.long_side for box in icons) if icons else 1.5 * text_size
        # Badges grow with the sheet so that they show from afar, but never so far that they bury its icons.
        self._badge_height = min(1.35 * text_size, 2.2 * icon_side)
        self._tag_size = min(0.55 * icon_side, 0.8 * text_size)
        self._stroke_width = min(self._badge_height, 1.2 * icon_side) / 10
        self._occupied = Occupied(4 * max(icon_side, self._badge_height), icons)
        self._icons, self._texts = Boxes(icons), Boxes(texts)
        self._outlined: set[Box] = set()
        self._lines: list[Shape] = []
        self._labels: list[Shape] = []

    @property
    def shapes(self) -> list[Shape]:
        return self._lines + self._labels

    def number(self, box: Box, number: int, severity: Severity) -> None:
        """The first finding on a box, which is its gravest, decides the look of its outline."""
        look, outline = LOOKS[severity], self._outline_of(box)
        if box not in self._outlined:
            self._outlined.add(box)
            self._outline(outline, PAPER, 2 * self._stroke_width)
            self._outline(outline, look.colour, self._stroke_width, look.dashed)
        height = self._badge_height
        width, tuck = badge_width(number, height), 1.5 * self._stroke_width
        corners = [
            Box(left, top, width, height)
            for top in (outline.y - height + tuck, outline.bottom - tuck)
            for left in (outline.right - tuck, outline.x - width + tuck)
        ]
        nearby = [*corners, *places_beside(outline, width, height, -tuck / 2)]
        # Between two icons of a toolbar, a badge would seem to belong to both.
        own = set(self._icons.near(box, 0))
        nearby.sort(key=lambda place: not own.issuperset(self._icons.near(place, height / 2)))
        self._labels += badge(number, severity, self._claim(nearby, outline, look.colour))

    def link(self, one: Box, other: Box, severity: Severity) -> None:
        start, end = shortest_link(self._outline_of(one), self._outline_of(other))
        self._lines.append(Line(start=start, end=end, stroke=LOOKS[severity].colour, stroke_width=self._stroke_width))

    def name(self, box: Box, name: str) -> None:
        outline, size = self._outline_of(box), self._tag_size
        if box not in self._outlined:
            self._outline(outline, FOUND_COLOUR, self._stroke_width / 2)
        nearby = places_beside(outline, width_of(name, size) + 0.6 * size, 1.35 * size, size / 8)
        nearby.sort(key=lambda place: bool(self._texts.near(place, 0)))
        tag = self._claim(nearby, outline, FOUND_COLOUR)
        self._labels += [
            Rectangle(name="Name", box=tag, radius=size / 4, fill=FOUND_COLOUR),
            Text(box=tag, text=name, size=size, fill=PAPER, centred=True),
        ]

    def _outline_of(self, box: Box) -> Box:
        return box.grown(1.5 * self._stroke_width)

    def _outline(self, box: Box, colour: str, width: float, dashed: bool = False) -> None:
        radius = 2 * self._stroke_width
        self._lines.append(
            Rectangle(name="Outline", box=box, radius=radius, stroke=colour, stroke_width=width, dashed=dashed)
        )

    def _claim(self, nearby: list[Box], outline: Box, colour: str) -> Box:
        """Takes the first of the places that is free, or else one further out, which it ties to the outline."""
        further = chain.from_iterable(rings_around(outline, nearby[0].width, nearby[0].height, nearby[0].height / 8))
        place = next(filter(self._occupied.leaves_free, chain(nearby, further)))
        self._occupied.add(place)
        if place.gap(outline) > place.height / 3:
            start, end = shortest_link(outline, place)
            self._lines.append(Line(start=start, end=end, stroke=colour, stroke_width=self._stroke_width / 2))
        return place
