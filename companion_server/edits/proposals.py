"""Shows the text that Fill tooltips would write, numbered, for the designer to approve."""

from typing import NamedTuple

from companion_server.analysis import Analysis
from companion_server.core.geometry import Box
from companion_server.edits.canvas import artwork_of, text_size_for, texts_of
from companion_server.edits.card import Card, drawn_beside
from companion_server.edits.legend import WIDTH_EM, LegendLine, with_entries
from companion_server.edits.markers import Markers
from companion_server.protocol.edits import Overlay
from companion_server.results.review import Severity

_HEADINGS: dict[Severity, str] = {
    "warning": "Written unless you leave it out",
    "review": "Unsure: written only if you add it",
}


class Listed(NamedTuple):
    text: str
    sure: bool
    subject: str
    """What the text is for, in words."""
    boxes: list[Box]


def draw_proposals(analysis: Analysis, listed: list[Listed]) -> Overlay:
    """Numbers the listed texts on the canvas. The sure ones must come first."""
    scene, area = analysis.scene, analysis.scene.area
    size = text_size_for(area, analysis.layout.density, scene.pages)
    markers, lines = Markers([icon.box for icon in analysis.review.icons], texts_of(scene), size), []
    for number, one in enumerate(listed, 1):
        look: Severity = "warning" if one.sure else "review"
        lines.append(LegendLine(number, look, one.text, one.subject))
        for box in one.boxes:
            markers.number(box, number, look)
    card = Card(size, WIDTH_EM)
    card.title("Tooltips to approve")
    card.paragraph(
        "Nothing is written yet. Run Fill tooltips again with “Write the list that I have read”."
        if listed
        else "There is nothing to add."
    )
    cards = with_entries(card, lines, area.height, _HEADINGS)
    return Overlay(shapes=markers.shapes + drawn_beside(cards, area, artwork_of(scene)))
