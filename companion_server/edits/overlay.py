"""Lays out a Review on the canvas: numbered findings, a summary with their legend, and on request every icon's name."""

from collections import Counter
from collections.abc import Iterator

from companion_server.analysis import Analysis
from companion_server.core.geometry import Box
from companion_server.edits.canvas import artwork_of, text_size_for, texts_of
from companion_server.edits.card import Card, drawn_beside
from companion_server.edits.legend import WIDTH_EM, LegendLine, with_entries
from companion_server.edits.markers import Markers
from companion_server.protocol.edits import NumberedFinding, Overlay
from companion_server.results.review import Finding, Review
from companion_server.text.phrasing import counted


def draw_overlay(analysis: Analysis, *, boxes: bool = False, legend: bool = True, first_number: int = 1) -> Overlay:
    review, scene, area = analysis.review, analysis.scene, analysis.scene.area
    size = text_size_for(area, analysis.layout.density, scene.pages)
    overlay = _marked(review, size, texts_of(scene), boxes, first_number)
    if legend:
        entries = [
            LegendLine(number, one.severity, one.message, one.rule) for number, one in _numbered(review, first_number)
        ]
        cards = with_entries(_summary(review, size), entries, area.height)
        overlay.shapes += drawn_beside(cards, area, artwork_of(scene))
    return overlay


def mark_findings(review: Review, area: Box, *, first_number: int = 1) -> Overlay:
    """The marks alone, for a picture of the area."""
    return _marked(review, text_size_for(area), [], False, first_number)


def _numbered(review: Review, first_number: int) -> Iterator[tuple[int, Finding]]:
    """In the Review's order. Chores get a line in the summary, and no number."""
    return enumerate((finding for finding in review.findings if not finding.chore), first_number)


def _marked(review: Review, size: float, texts: list[Box], boxes: bool, first_number: int) -> Overlay:
    markers = Markers([icon.box for icon in review.icons], texts, size)
    findings = []
    for number, finding in _numbered(review, first_number):
        subjects = _subjects(finding, review)
        for box in _joined([box for box, _ in subjects]):
            markers.number(box, number, finding.severity)
        layers = [layer for _, layer in subjects if layer]
        findings.append(NumberedFinding(number=number, rule=finding.rule, layers=layers))
    if boxes:
        for icon in review.icons:
            markers.name(icon.box, icon.name or "?")
    return Overlay(shapes=markers.shapes, findings=findings)


def _subjects(finding: Finding, review: Review) -> list[tuple[Box, str | None]]:
    """The box and the layer of each thing that the finding is about."""
    icons = (review.icons[index] for index in finding.icons)
    controls = (review.controls[index] for index in finding.controls)
    tooltips = (review.tooltips[index] for index in finding.tooltips)
    return [
        *((icon.box, icon.layer) for icon in icons),
        *((control.box, control.layer) for control in controls),
        *((tooltip.box, next(iter(tooltip.text_layers), None)) for tooltip in tooltips),
    ]


def _joined(boxes: list[Box]) -> list[Box]:
    """Neighbours in a tight row are marked as one."""
    joined: list[Box] = []
    for box in boxes:
        if joined and box.gap(joined[-1]) < box.long_side / 2:
            joined[-1] = Box.around([joined[-1], box])
        else:
            joined.append(box)
    return joined


def _summary(review: Review, size: float) -> Card:
    card = Card(size, WIDTH_EM)
    card.title("Glyphwise")
    counts = Counter(finding.severity for finding in review.findings if not finding.chore)
    parts = [counted(counts[severity], severity) for severity in ("error", "warning") if counts[severity]]
    parts = parts or ["no faults"]
    if counts["review"]:
        parts.append(f"{counts['review']} worth a look")
    card.paragraph(f"{counted(len(review.icons), 'icon')}: {', '.join(parts)}.")
    for finding in review.findings:
        if finding.chore:
            card.skip(0.4)
            card.note(f"To do: {finding.message}")
    return card
