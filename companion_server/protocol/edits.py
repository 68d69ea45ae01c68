"""Edits that the companion decides and a host applies. A host skips and reports one whose `expected` is stale.

Boxes and lengths are in scene units; colours are `#rrggbb`.
"""

from msgspec import Struct

from companion_server.core.geometry import Box
from companion_server.results.tips import Scope


class _Shape(Struct, tag_field="shape", kw_only=True):
    name: str = ""


class Rectangle(_Shape, tag="rectangle", kw_only=True):
    box: Box
    radius: float = 0
    fill: str | None = None
    stroke: str | None = None
    stroke_width: float = 1
    dashed: bool = False


class Line(_Shape, tag="line", kw_only=True):
    start: tuple[float, float]
    end: tuple[float, float]
    stroke: str
    stroke_width: float = 1
    dashed: bool = False


class Text(_Shape, tag="text", kw_only=True):
    """One line, centred from top to bottom in its box."""

    box: Box
    text: str
    size: float
    fill: str
    centred: bool = False
    bold: bool = False


class Artwork(_Shape, tag="artwork", kw_only=True):
    """An SVG document of ours, such as a reference icon or revision marks, fitted to the box."""

    box: Box
    svg: str


Shape = Rectangle | Line | Text | Artwork


class NumberedFinding(Struct, kw_only=True):
    """What a number on the canvas stands for, so that the designer can ignore a finding by it."""

    number: int
    rule: str
    layers: list[str]


class Overlay(Struct, kw_only=True):
    """What a host draws on its one locked layer, back to front."""

    shapes: list[Shape]
    findings: list[NumberedFinding] = []


class _Edit(Struct, tag_field="edit", kw_only=True):
    layer: str


class Rename(_Edit, tag="rename", kw_only=True):
    expected: str
    name: str


class SetText(_Edit, tag="set-text", kw_only=True):
    expected: str
    text: str


class Refit(_Edit, tag="refit", kw_only=True):
    """Resizes a tooltip's bubble around its new text. It is skipped when that text's edit was."""

    expected: Box
    box: Box
    texts: list[str] = []
    """The text layers on the bubble. Each keeps its distance to the edge, or the centre, that it is aligned to."""
    copies: list[str] = []
    """The bubble's shadow and outline, where they are layers of their own. Their edges move as far as the bubble's."""


class Describe(_Edit, tag="describe", kw_only=True):
    """Attaches text to a control without drawing it: `<title>` and `<desc>` in SVG, an annotation in Figma."""

    expected: str
    """The layer's present title."""
    title: str
    description: str | None = None
    """The new description. None leaves the present one."""


class AddBubble(_Edit, tag="add-bubble", kw_only=True):
    """Draws a tooltip for the layer. A host may put the file's own tooltip component at `box` instead of `shapes`."""

    text: str
    box: Box
    shapes: list[Shape]


class Swap(_Edit, tag="swap", kw_only=True):
    """Replaces an icon's drawing. The layer keeps all that is set on it, and artwork in one colour takes its paint."""

    expected: Box
    expected_name: str
    box: Box
    """The square to fit the artwork to."""
    name: str
    svg: str
    own: bool = False
    """Whether the artwork is from the team's library.

    A host may use the file's own component with this name and drawing.
    """


class Recolour(_Edit, tag="recolour", kw_only=True):
    """Repaints, opaquely, those parts of an icon that show as `expected`. A second tone keeps its paint."""

    expected: str
    """The present colour, as it was seen over `backdrop`. A thin line is seen paler than it is painted."""
    backdrop: str
    colour: str
    like: str | None = None
    """A layer that has this colour. A host may take its very paint, with the variable that is bound to it."""


class Move(_Edit, tag="move", kw_only=True):
    """Moves a layer and scales it evenly, strokes included."""

    expected: Box
    box: Box
    stroke_scale: float = 1
    """What to multiply the widths of the layer's strokes by afterwards."""


Edit = Rename | SetText | Refit | Describe | AddBubble | Swap | Recolour | Move


class ChosenFinding(Struct, kw_only=True):
    """A finding to fix, on all its layers or on some."""

    rule: str
    layers: list[str]


class ChosenWording(Struct, kw_only=True):
    """The text that the designer chose for one icon or control, by its index in the Review."""

    icon: int | None = None
    control: int | None = None
    tooltip: str
    infotip: str | None = None
    replace: bool = False
    """Whether real text may be replaced. Placeholders always are."""
    scope: Scope | None = None
    """Which controls the text holds for, in a hand-off. None means the Tip's own scope."""


class DrawnBubble(Struct, kw_only=True):
    """A bubble of an earlier run that readers do not see, as it lies on a layer of ours."""

    layer: str
    """The layer of the bubble's control."""
    box: Box | None
    """None when the designer has deleted the bubble, which is then not drawn again."""


class TooltipOptions(Struct, kw_only=True):
    chosen: list[ChosenWording] | None = None
    """The texts to write. None takes every suggestion that is confident enough."""
    describe: bool = False
    draw_bubbles: bool = False
    drawn: list[DrawnBubble] = []


class Rewording(Struct, kw_only=True):
    """Text of ours that the designer has since changed."""

    layer: str
    """The `layer` of the edit that wrote the text."""
    text: str = ""
    """The new text of a title, a bubble or a filled placeholder."""
    description: str = ""
