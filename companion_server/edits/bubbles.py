"""Places new tooltip bubbles so that they cover no control and no other bubble, and point across no control."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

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
_RANKED_RINGS = 9
_RANKED_COPIES = 6
_BUBBLE_COLOUR = "#24272e"
_RIM_COLOUR = "#8a90a0"
_TEXT_COLOUR = "#ffffff"


class WantedBubble(NamedTuple):
    layer: str
    text: str
    control: Box
    screen: Box | None


class BubblePlacer:
    def __init__(self, analysis: Analysis, drawn: list[DrawnBubble]) -> None:
        review = analysis.review
        self._size = _TEXT_SIZE_PX * analysis.layout.density
        self._pages = analysis.scene.pages_shown
        self._screens_clip = analysis.scene.source == "figma"
        controls = [*(icon.target or icon.box for icon in review.icons), *(control.box for control in review.controls)]
        bubbles = [
            *(tooltip.box for tooltip in review.tooltips if not tooltip.hidden),
            *(bubble.box for bubble in drawn if bubble.box),
        ]
        self._controls = Occupied(8 * self._size, controls)
        self._bubbles = Occupied(8 * self._size, bubbles)
        self._texts = Occupied(8 * self._size, texts_of(analysis.scene))

    def add(self, copies: Sequence[WantedBubble]) -> AddBubble | None:
        """One bubble, for the copy of a control that has the best room. None when all of them are hemmed in."""
        size, text = self._size, copies[0].text
        lines = wrapped(text, size, _LONGEST_LINE_EM * size)
        width = max(width_of(line, size) for line in lines) + 2 * _PADDING_ACROSS_EM * size
        line_height = LINE_HEIGHT_EM * size
        height = len(lines) * line_height + 2 * _PADDING_DOWN_EM * size
        ranked = copies if len(copies) <= _RANKED_COPIES else [*copies[: _RANKED_COPIES - 1], copies[-1]]
        choices = ((cost, box, copy) for copy in ranked for cost, box in self._places(copy, width, height))
        if not (best := min(choices, key=lambda choice: choice[0], default=None)):
            return None
        _, box, (layer, _, control, _) = best
        self._bubbles.add(box.grown(size / 6))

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

    def _places(self, wanted: WantedBubble, width: float, height: float) -> Iterator[tuple[tuple[int, ...], Box]]:
        """The free places for a bubble, with what is against each.

        What lies off the page is cut off in a frame or an export.
        """
        _, _, control, screen = wanted
        frames = [screen] if screen and self._screens_clip else self._pages
        rings = rings_around(control, width, height, _GAP_EM * self._size)
        for ring, places in enumerate(islice(rings, _RANKED_RINGS)):
            for order, box in enumerate(places):
                link = shortest_link(control, box)
                is_free = self._controls.leaves_free(box) and self._bubbles.leaves_free(box)
                if is_free and not self._controls.crossed_by(*link, apart_from=control):
                    against = (
                        not any(frame.encloses(box) for frame in frames),
                        self._bubbles.crossed_by(*link),
                        ring if ring >= _NEAR_RINGS else 0,
                        not self._texts.leaves_free(box),
                        bool(screen and not screen.encloses(box)),
                    )
                    yield (*against, ring, order), box
