"""A white card of text and small pictures, filled from the top down and then put beside the design."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion_server.core.geometry import Box
from companion_server.edits.lettering import LINE_HEIGHT_EM, shortened, wrapped
from companion_server.edits.placing import shortest_link
from companion_server.protocol.edits import Line, Rectangle, Shape, Text

PAPER = "#ffffff"
INK = "#1c1f26"
FAINT_INK = "#596070"
RULE = "#d3d7df"

SMALL_PRINT = 6 / 7

_PADDING_EM = 1.3
_GAP_EM = 2


class Card:
    """A card whose body text has `size`. Shapes are laid out from (0, 0), inside the padding."""

    def __init__(self, size: float, width_em: float) -> None:
        self.size = size
        self.width = width_em * size
        self.height = 0.0
        self.shapes: list[Shape] = []

    def title(self, text: str) -> None:
        self.paragraph(text, scale=1.25, bold=True)

    def heading(self, text: str) -> None:
        self.skip(0.9)
        self.paragraph(text, bold=True)
        self.skip(0.2)

    def note(self, text: str, indent_em: float = 0) -> None:
        self.paragraph(text, scale=SMALL_PRINT, fill=FAINT_INK, indent_em=indent_em)

    def paragraph(
        self, text: str, *, scale: float = 1, bold: bool = False, fill: str = INK, indent_em: float = 0
    ) -> None:
        size, left = self.size * scale, indent_em * self.size
        room = (self.width - left) * (0.94 if bold else 1)
        for line in wrapped(text, size, room):
            box = Box(left, self.height, self.width - left, size * LINE_HEIGHT_EM)
            self.shapes.append(Text(box=box, text=shortened(line, size, room), size=size, fill=fill, bold=bold))
            self.height = box.bottom

    def skip(self, height_em: float) -> None:
        self.height += height_em * self.size

    @property
    def surface(self) -> Box:
        return Box(0, 0, self.width, self.height).grown(_PADDING_EM * self.size)

    def drawn_at(self, x: float, y: float) -> list[Shape]:
        surface = self.surface
        paper = Rectangle(
            name="Card", box=surface, radius=self.size * 0.6, fill=PAPER, stroke=RULE, stroke_width=self.size / 13
        )
        return [_moved(shape, x - surface.x, y - surface.y) for shape in (paper, *self.shapes)]


def drawn_beside(cards: Sequence[Card], area: Box, artwork: Sequence[Box] = (), *, tied: bool = False) -> list[Shape]:
    """The cards in a row, beside or below the area, wherever they hide the least; `tied` to it by a line."""
    gap = _GAP_EM * cards[0].size
    width = sum(card.surface.width + gap / 2 for card in cards) - gap / 2
    height = max(card.surface.height for card in cards)
    places = [
        Box(area.right + gap, area.y, width, height),
        Box(area.x - gap - width, area.y, width, height),
        Box(area.x, area.bottom + gap, width, height),
    ]
    row = min(places, key=lambda place: sum(place.shared_area(box) for box in artwork))
    shapes: list[Shape] = []
    if tied:
        start, end = shortest_link(area.grown(gap / 5), row)
        shapes.append(Line(start=start, end=end, stroke=FAINT_INK, stroke_width=gap / 20))
    x = row.x
    for card in cards:
        shapes += card.drawn_at(x, row.y)
        x += card.surface.width + gap / 2
    return shapes


def _moved(shape: Shape, across: float, down: float) -> Shape:
    if isinstance(shape, Line):
        (x0, y0), (x1, y1) = shape.start, shape.end
        return replace(shape, start=(x0 + across, y0 + down), end=(x1 + across, y1 + down))
    return replace(shape, box=shape.box.moved(across, down))
