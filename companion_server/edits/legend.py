"""The cards that say what each number on the canvas means."""

from typing import NamedTuple

from companion_server.core.geometry import Box
from companion_server.edits.card import Card
from companion_server.edits.markers import badge, badge_width
from companion_server.results.review import Fix, Severity

WIDTH_EM = 26
_LEAST_COLUMN_HEIGHT_EM = 45
_BADGE_EM = 1.4
_HEADINGS: dict[Severity, str] = {"error": "Errors", "warning": "Warnings", "review": "Worth a look (not faults)"}


class LegendLine(NamedTuple):
    number: int
    severity: Severity
    message: str
    rule: str
    fix: Fix | None = None


def with_entries(
    first: Card, entries: list[LegendLine], column_height: float, headings: dict[Severity, str] = _HEADINGS
) -> list[Card]:
    """Lists the entries, gravest first, on the card and on as many more as keep each column within the height."""
    cards = [first]
    severity: Severity | None = None
    indent_em = badge_width(max((entry.number for entry in entries), default=1), _BADGE_EM) + 0.6
    for entry in entries:
        if cards[-1].height > max(column_height, _LEAST_COLUMN_HEIGHT_EM * first.size):
            cards.append(Card(first.size, WIDTH_EM))
            severity = None
        card = cards[-1]
        if entry.severity != severity:
            severity = entry.severity
            card.heading(headings[severity])
        card.skip(0.4)
        height = _BADGE_EM * card.size
        card.shapes += badge(entry.number, severity, Box(0, card.height, badge_width(entry.number, height), height))
        card.paragraph(entry.message, indent_em=indent_em)
        if entry.fix:
            card.paragraph(f"{'Fix' if entry.fix.automatic else 'By hand'}: {entry.fix.text}", indent_em=indent_em)
        card.note(entry.rule, indent_em)
    return cards
