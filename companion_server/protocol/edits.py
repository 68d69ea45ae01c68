"""Edits that the companion decides and a host applies. A host skips and reports one whose `expected` is stale.

Boxes and lengths are in scene units; colours are `#rrggbb`.
"""

from msgspec import Struct

from companion_server.geometry import Box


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


class _Edit(Struct, tag_field="edit", kw_only=True):
    layer: str


class Rename(_Edit, tag="rename", kw_only=True):
    expected: str
    name: str


class SetText(_Edit, tag="set-text", kw_only=True):
    expected: str
    text: str


class Refit(_Edit, tag="refit", kw_only=True):
    """Resizes a tooltip's bubble around its new text."""

    expected: Box
    box: Box


class Describe(_Edit, tag="describe", kw_only=True):
    """Attaches text to a control without drawing it: `<title>` and `<desc>` in SVG, an annotation in Figma."""

    expected: str
    """The layer's present title."""
    title: str
    description: str | None = None


class AddBubble(_Edit, tag="add-bubble", kw_only=True):
    """Draws a tooltip for the layer. A host may put the file's own tooltip component at `box` instead of `shapes`."""

    text: str
    box: Box
    shapes: list[Shape]


Edit = Rename | SetText | Refit | Describe | AddBubble
