"""Lays out a Review on the canvas: numbered findings, a summary with their legend, and on request every icon's name."""

from collections import Counter

from companion_server.analysis import Analysis
from companion_server.edits.card import Card, drawn_beside, text_size_for
from companion_server.edits.legend import WIDTH_EM, Entry, with_entries
from companion_server.edits.markers import Markers
from companion_server.geometry import Box
from companion_server.phrasing import counted
from companion_server.protocol.edits import NumberedFinding, Overlay
from companion_server.review import Finding, Review
from companion_server.scene import Scene


def draw_overlay(analysis: Analysis, *, boxes: bool = False, legend: bool = True, first_number: int = 1) -> Overlay:
    """Findings are numbered in the Review's order. Chores get a line in the summary, and no number."""
    review, area = analysis.review, area_of(analysis.scene)
    size = text_size_for(area, analysis.density)
    numbered = list(enumerate((finding for finding in review.findings if not finding.chore), first_number))

    markers = Markers([icon.box for icon in review.icons], size)
    findings = []
    for number, finding in numbered:
        subjects = _subjects(finding, review)
        for box, _ in subjects:
            markers.number(box, number, finding.severity)
        layers = [layer for _, layer in subjects if layer]
        findings.append(NumberedFinding(number=number, rule=finding.rule, layers=layers))
    if boxes:
        for icon in review.icons:
            markers.name(icon.box, icon.name or "?")

    shapes = markers.shapes
    if legend:
        entries = [Entry(number, finding.severity, finding.message, finding.rule) for number, finding in numbered]
        cards = with_entries(_summary(review, size), entries, area.height)
        shapes += drawn_beside(cards, area, artwork_of(analysis.scene))
    return Overlay(shapes=shapes, findings=findings)


def area_of(scene: Scene) -> Box:
    return Box.around(scene.pages) if scene.pages else Box(0, 0, scene.width, scene.height)


def artwork_of(scene: Scene) -> list[Box]:
    """What a card should not hide."""
    return [layer.box for layer in scene.layers if layer.visible and not layer.children]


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
