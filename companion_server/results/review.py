"""The Review: what `check` says about a Scene. These records are also its JSON."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, field

from companion_server.core.geometry import Box
from companion_server.results.ratings import Rating, Source
from companion_server.results.tips import ExistingTooltip, Tip

Role = Literal["control", "labelled", "decoration"]
"""An icon-only control; an icon beside its label; or not ours to judge, such as a rating star or a status bar's."""

ControlKind = Literal["button", "menu-item"]
Severity = Literal["error", "warning", "review"]


class Icon(Struct, frozen=True, kw_only=True):
    box: Box
    confidence: float
    name: str | None = None
    """What a designer would call the icon here; None when unsure."""
    class_: str | None = field(default=None, name="class")
    """One of the 29 classes of Zang et al."""
    drawing: str | None = None
    """The vocabulary's name for the drawing alone: "close" for the cross that is named "clear" in a text field."""
    source: Source | None = None
    role: Role = "control"
    layer: str | None = None
    layer_name: str | None = None
    component_key: str | None = None
    repeat_of: int | None = None
    """The index of the first icon with the same drawing."""
    label: str | None = None
    """The visible text that the icon stands beside."""
    target: Box | None = None
    """The enclosing button, where the layers show one."""
    screen: Box | None = None
    """The window or phone screen that the icon is on."""
    touch: bool = False
    contrast: float | None = None
    """The WCAG contrast ratio. None for a shaded picture, which has no one colour to measure."""
    rating: Rating | None = None
    tooltip: str | None = None
    tip: Tip | None = None
    thumbnail: bytes | None = None
    """A PNG, on request, and only for the first of an icon's repeats."""


class Control(Struct, frozen=True, kw_only=True):
    """A text button or a menu item."""

    box: Box
    label: str
    layer: str | None = None
    kind: ControlKind = "button"
    screen: Box | None = None
    infotip: str | None = None
    tip: Tip | None = None


class Fix(Struct, frozen=True, kw_only=True):
    """The mechanical way out of a finding. Its edits are worked out when they are asked for."""

    kind: Literal["swap", "recolour", "resize", "align"]
    text: str
    automatic: bool
    """Whether a host can apply the fix. If not, the icon has no layer, or we hold no artwork of the one to swap in."""
    source: Source | None = None
    """The icon to swap in."""
    svg: str | None = None
    """The artwork to swap in, where thumbnails were asked for."""
    colour: str | None = None


class Finding(Struct, frozen=True, kw_only=True):
    rule: str
    severity: Severity
    message: str
    """The measured value and the remedy."""
    fix: Fix | None = None
    icons: list[int] = []
    controls: list[int] = []
    tooltips: list[int] = []
    chore: bool = False
    """A chore is one summary line with a fix button. It is never marked on the canvas."""
    key: str = ""
    """An id that stays when icons move, and is shared by every design with the same fault in the same icons."""
    lines: list[int] = []
    """The lines of an SVG file on which the finding's layers are."""
    known: bool = False
    """Whether the baseline lets the finding pass."""


class Review(Struct, frozen=True, kw_only=True):
    file: str
    width: float
    height: float
    icons: list[Icon] = []
    controls: list[Control] = []
    tooltips: list[ExistingTooltip] = []
    findings: list[Finding] = []
    """The findings, the gravest first."""

    @property
    def subjects(self) -> dict[tuple[int | None, int | None], Icon | Control]:
        """The icons and controls, by an icon's index or a control's, as tooltips and wordings name them."""
        return {
            **{(index, None): icon for index, icon in enumerate(self.icons)},
            **{(None, index): control for index, control in enumerate(self.controls)},
        }

    def places_of(self, finding: Finding) -> list[tuple[Box, str | None]]:
        """The box and the layer of each thing that the finding is about."""
        icons = (self.icons[index] for index in finding.icons)
        controls = (self.controls[index] for index in finding.controls)
        tooltips = (self.tooltips[index] for index in finding.tooltips)
        return [
            *((icon.box, icon.layer) for icon in icons),
            *((control.box, control.layer) for control in controls),
            *((tooltip.box, next(iter(tooltip.text_layers), None)) for tooltip in tooltips),
        ]


def judged_for_meaning(icons: Iterable[Icon]) -> int:
    """How many icons have a semantics score. Of the others, nobody knows whether they say what they do."""
    return sum(icon.role != "decoration" and bool(icon.rating and icon.rating.semantics is not None) for icon in icons)


class RuleSummary(Struct, frozen=True, kw_only=True):
    """A rule's declaration, without its check."""

    id: str
    title: str
    severity: Severity | Literal["off"]
    explanation: str
    chore: bool
