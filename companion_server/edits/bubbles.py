"""Places new tooltip bubbles so that they cover no control and no other bubble."""

from itertools import chain, islice

from companion_server.analysis import Analysis
from companion_server.core.geometry import Box
from companion_server.edits.canvas import texts_of
from companion_server.edits.lettering import LINE_HEIGHT_EM, width_of, wrapped
from companion_server.edits.placing import Occupied, rings_around, shortest_link
from companion_server.protocol.edits import AddBubble, DrawnBubble, Line, Rectangle, Shape, Text

_TEXT_SIZE_PX = 12
_LONGEST_LINE_EM = 18
_PADDING_ACROSS_EM = 0.6
_PADDING_DOWN_EM = 0.3
_GAP_EM = 0.5
_NEAR_RINGS = 2
_RANKED_RINGS = 7
_BUBBLE_COLOUR = "#24272e"
_RIM_COLOUR = "#8a90a0"
_TEXT_COLOUR = "#ffffff"


class Bubbles:
    def __init__(self, analysis: Analysis, drawn: list[DrawnBubble]) -> None:
        review = analysis.review
        self._size = _TEXT_SIZE_PX * analysis.layout.density
        self._pages = analysis.scene.pages_shown
        self._screens_clip = analysis.scene.source == "figma"
        taken = [
            *(icon.box for icon in review.icons),
            *(control.box for control in review.controls),
            *(tooltip.box for tooltip in review.tooltips if not tooltip.hidden),
            *(bubble.box for bubble in drawn if bubble.box),
        ]
        self._taken = Occupied(8 * self._size, taken)
        self._texts = Occupied(8 * self._size, texts_of(analysis.scene))

    def add(self, layer: str, text: str, control: Box, screen: Box | None) -> AddBubble:
        size = self._size
        lines = wrapped(text, size, _LONGEST_LINE_EM * size)
        width = max(width_of(line, size) for line in lines) + 2 * _PADDING_ACROSS_EM * size
        line_height = LINE_HEIGHT_EM * size
        box = self._place(control, width, len(lines) * line_height + 2 * _PADDING_DOWN_EM * size, screen)
        self._taken.add(box.grown(size / 6))

        # Bubbles in a crowded toolbar may be far from their controls, so each is tied to its own.
        start, end = shortest_link(control, box)
        shapes: list[Shape] = [
            Line(name="Pointer", start=start, end=end, stroke=_RIM_COLOUR, stroke_width=size / 10),
            Rectangle(
                name="Bubble", box=box, radius=size / 3, fill=_BUBBLE_COLOUR, stroke=_RIM_COLOUR, stroke_width=size / 24
            ),
        ]
        for row, line in enumerate(lines):
            line_box = Box(box.x, box.y + _PADDING_DOWN_EM * size + row * line_height, width, line_height)
            shapes.append(Text(box=line_box, text=line, size=size, fill=_TEXT_COLOUR, centred=True))
        return AddBubble(layer=layer, text=text, box=box, shapes=shapes)

    def _place(self, control: Box, width: float, height: float, screen: Box | None) -> Box:
        """The free place that has the least against it. What lies off the page is cut off in a frame or an export."""
        frames = [screen] if screen and self._screens_clip else self._pages
        rings = rings_around(control, width, height, _GAP_EM * self._size)
        choices = [
            (
                not any(frame.encloses(box) for frame in frames),
                ring if ring >= _NEAR_RINGS else 0,
                not self._texts.leaves_free(box),
                bool(screen and not screen.encloses(box)),
                (ring, order),
                box,
            )
            for ring, places in enumerate(islice(rings, _RANKED_RINGS))
            for order, box in enumerate(filter(self._taken.leaves_free, places))
        ]
        return min(choices)[-1] if choices else next(filter(self._taken.leaves_free, chain.from_iterable(rings)))
