"""Lays out a Review on the canvas: numbered findings, a summary with their legend, and on request every icon's name."""

from collections import Counter
from collections.abc import Sequence

from companion_server.analysis import Analysis
from companion_server.core.geometry import Box
from companion_server.edits.canvas import artwork_of, text_size_for, texts_of
from companion_server.edits.card import Card, drawn_beside
from companion_server.edits.legend import WIDTH_EM, LegendLine, with_entries
from companion_server.edits.markers import Markers
from companion_server.protocol.edits import NumberedFinding, Overlay
from companion_server.results.keys import sameness
from companion_server.results.review import Finding, Review, judged_for_meaning
from companion_server.text.phrasing import counted


class Numbering:
    """Numbers the findings of a run in their order. One that several designs have keeps its number in them all."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[str, str], int] = {}

    def of(self, review: Review) -> list[tuple[int, Finding]]:
        """The review's findings with their numbers. Chores get a line in the summary, and no number."""
        marked = (finding for finding in review.findings if not finding.chore)
        return [(self._numbers.setdefault(sameness(one), len(self._numbers) + 1), one) for one in marked]


def draw_overlay(
    analysis: Analysis,
    *,
    boxes: bool = False,
    legend: bool = True,
    numbering: Numbering | None = None,
    told: Sequence[str] = (),
) -> Overlay:
    review, scene, area = analysis.review, analysis.scene, analysis.scene.area
    size = text_size_for(area, analysis.layout.density, scene.pages)
    numbered = (numbering or Numbering()).of(review)
    overlay = _marked(review, size, texts_of(scene), boxes, numbered)
    if legend:
        entries = [LegendLine(number, one.severity, one.message, one.rule, one.fix) for number, one in numbered]
        cards = with_entries(_summary(review, size, told), entries, area.height)
        overlay.shapes += drawn_beside(cards, area, artwork_of(scene))
    return overlay


def mark_findings(review: Review, area: Box, numbering: Numbering) -> Overlay:
    """The marks alone, for a picture of the area."""
    return _marked(review, text_size_for(area), [], False, numbering.of(review))


def _marked(review: Review, size: float, texts: list[Box], boxes: bool, numbered: list[tuple[int, Finding]]) -> Overlay:
    markers = Markers([icon.box for icon in review.icons], texts, size)
    findings = []
    for number, finding in numbered:
        subjects = review.places_of(finding)
        for box in _joined([box for box, _ in subjects]):
            markers.number(box, number, finding.severity)
        layers = [layer for _, layer in subjects if layer]
        findings.append(NumberedFinding(number=number, rule=finding.rule, layers=layers))
    if boxes:
        for icon in review.icons:
            markers.name(icon.box, icon.name or "?")
    return Overlay(shapes=markers.shapes, findings=findings)


def _joined(boxes: list[Box]) -> list[Box]:
    """Neighbours in a tight row are marked as one."""
    joined: list[Box] = []
    for box in boxes:
        if joined and box.gap(joined[-1]) < box.long_side / 2:
            joined[-1] = Box.around([joined[-1], box])
        else:
            joined.append(box)
    return joined


def _summary(review: Review, size: float, told: Sequence[str]) -> Card:
    card = Card(size, WIDTH_EM)
    card.title("Glyphwise")
    for sentence in told:
        card.paragraph(sentence)
        card.skip(0.4)
    counts = Counter(finding.severity for finding in review.findings if not finding.chore)
    parts = [counted(counts[severity], severity) for severity in ("error", "warning") if counts[severity]]
    parts = parts or ["no faults"]
    if counts["review"]:
        parts.append(f"{counts['review']} worth a look")
    card.paragraph(f"{counted(len(review.icons), 'icon')}: {', '.join(parts)}.")
    if review.icons:
        card.note(f"{judged_for_meaning(review.icons):,} judged for meaning.")
    for finding in review.findings:
        if finding.chore:
            card.skip(0.4)
            card.note(f"To do: {finding.message}")
    return card
