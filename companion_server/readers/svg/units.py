"""SVG's numbers, lengths and transforms."""

import re
from itertools import chain, repeat
from math import cos, hypot, pi, radians, sin, tan
from typing import NamedTuple

from companion_server.core.geometry import Box

FARTHEST = 1e9
"""Numbers beyond this are mistakes, and would overflow further on."""

_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_NUMBERS = re.compile(_NUMBER, re.ASCII)
_OPERATION = re.compile(r"\b(matrix|translate|scale|rotate|skew)(X|Y|Z|3d|)\s*\(([^()]*)\)")
_QUANTITY = re.compile(rf"\s*({_NUMBER})([a-zA-Z%]*)", re.ASCII)
_CALC = re.compile(rf"calc\(\s*({_NUMBER})([a-z%]*)\s*(?:([-+*/])\s*({_NUMBER})([a-z%]*)\s*)?\)", re.ASCII)
_REM = re.compile(r"(?<![\w.#])\d*\.?\d{1,9}rem\b", re.ASCII)
_DEGREES_PER_UNIT = {"turn": 360.0, "rad": 180 / pi, "grad": 0.9}
_PX_PER_UNIT = {"in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6, "pt": 96 / 72, "pc": 16, "rem": 16}
_SIDES = {"left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"}
_ALIGNMENTS = {"Min": 0.0, "Max": 1.0}


def numbers(text: str | None) -> list[float]:
    return [_bounded(number) for number in _NUMBERS.findall(text or "")]


def length(text: str | None, whole: float = 0.0, font_size: float = 16.0, default: float = 0.0) -> float:
    """The first length in the text, in user units. A percentage is of `whole`."""
    match = _QUANTITY.match(text) if text else None
    if not match:
        return default
    value, unit = _bounded(match[1]), match[2].lower()
    if not unit:
        return value
    return value * ({"%": whole / 100, "em": font_size, "ex": font_size / 2}.get(unit) or _PX_PER_UNIT.get(unit, 1))


def fraction(text: str | None) -> float:
    """An opacity."""
    return 1.0 if text is None else min(max(length(text, whole=1.0, default=1.0), 0.0), 1.0)


def in_plain_lengths(value: str) -> str | None:
    """The value without `rem`, and with each `calc()` of one or two terms worked out. None for a harder one."""

    def worked_out(match: re.Match[str]) -> str:
        first, unit, operator, second, other_unit = _bounded(match[1]), match[2], match[3], match[4], match[5]
        if not operator:
            return f"{first:g}{unit}"
        other = _bounded(second)
        if operator in "+-":
            return f"{first + (other if operator == '+' else -other):g}{unit}" if unit == other_unit else match[0]
        return f"{first * (other if operator == '*' else 1 / (other or 1)):g}{unit or other_unit}"

    value = _REM.sub(lambda match: f"{length(match[0]):g}px", value)
    value = _CALC.sub(worked_out, _CALC.sub(worked_out, value))
    return None if "calc(" in value else value


def _bounded(number: str) -> float:
    return min(max(float(number), -FARTHEST), FARTHEST)


class Matrix(NamedTuple):
    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    e: float = 0.0
    f: float = 0.0

    def __matmul__(self, inner: "Matrix") -> "Matrix":
        a, b, c, d, e, f = self
        g, h, i, j, k, m = inner
        return Matrix(a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * m + e, b * k + d * m + f)

    def __str__(self) -> str:
        return f"matrix({' '.join(map(repr, self))})"

    @property
    def keeps_boxes(self) -> bool:
        """Whether an upright box stays upright."""
        return abs(self.b) + abs(self.c) < 1e-6 or abs(self.a) + abs(self.d) < 1e-6

    @property
    def stretch(self) -> tuple[float, float]:
        """How far a unit circle reaches across and down."""
        return hypot(self.a, self.c), hypot(self.b, self.d)

    def inverse(self) -> "Matrix":
        a, b, c, d, e, f = self
        det = a * d - b * c or 1.0
        return Matrix(d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det)

    def apply(self, box: Box) -> Box:
        """The upright box around the transformed one."""
        a, b, c, d, e, f = self
        x, y, width, height = box
        return Box(
            a * x + c * y + e + min(a * width, 0) + min(c * height, 0),
            b * x + d * y + f + min(b * width, 0) + min(d * height, 0),
            abs(a * width) + abs(c * height),
            abs(b * width) + abs(d * height),
        )


IDENTITY = Matrix()


_NO_BOX = Box(0, 0, 0, 0)


def transform(text: str | None, reference: Box = _NO_BOX) -> Matrix:
    """The matrix of a transform in SVG's syntax or that of CSS, whose percentages are of `reference`."""
    matrix = IDENTITY
    for operation, axis, written in _OPERATION.findall(text or ""):
        sides = (reference.height,) if axis == "Y" else (reference.width, reference.height)
        wholes = chain(sides if operation == "translate" else (), repeat(1.0))
        arguments = [
            length(number + unit, whole) * _DEGREES_PER_UNIT.get(unit, 1.0) if unit else _bounded(number)
            for (number, unit), whole in zip(_QUANTITY.findall(written), wholes, strict=False)
        ]
        matrix @= _operation(operation + axis, arguments)
    return matrix


def about(matrix: Matrix, origin: str, reference: Box) -> Matrix:
    """The transform, turned about a CSS `transform-origin` in the box."""
    words = [*origin.split(), "center", "center"][:2]
    if words[0] in ("top", "bottom") or words[1] in ("left", "right"):
        words.reverse()
    across, down = (_SIDES.get(word, word) for word in words)
    x, y = reference.x + length(across, reference.width), reference.y + length(down, reference.height)
    return Matrix(e=x, f=y) @ matrix @ Matrix(e=-x, f=-y)


def _operation(operation: str, arguments: list[float]) -> Matrix:
    match operation, arguments:
        case "matrix", [_, _, _, _, _, _]:
            return Matrix(*arguments)
        case "translateX", [across]:
            return Matrix(e=across)
        case "translateY", [shift]:
            return Matrix(f=shift)
        case "scaleX", [across]:
            return Matrix(a=across)
        case "scaleY", [factor]:
            return Matrix(d=factor)
        case "translate" | "translate3d", [across, *down]:
            return Matrix(e=across, f=down[0] if down else 0.0)
        case "scale" | "scale3d", [across, *down]:
            return Matrix(a=across, d=down[0] if down else across)
        case "rotate" | "rotateZ", [degrees]:
            angle = radians(degrees)
            return Matrix(cos(angle), sin(angle), -sin(angle), cos(angle))
        case "rotate", [degrees, x, y]:
            return Matrix(e=x, f=y) @ _operation("rotate", [degrees]) @ Matrix(e=-x, f=-y)
        case "skewX" | "skew", [degrees]:
            return Matrix(c=tan(radians(degrees)))
        case "skewY", [degrees]:
            return Matrix(b=tan(radians(degrees)))
    return IDENTITY


def view_box(text: str | None) -> Box | None:
    values = numbers(text)
    return Box(*values) if len(values) == 4 and min(values[2:]) > 1 / FARTHEST else None


def fitted(view: Box | None, port: Box, aspect: str | None) -> Matrix:
    """The transform that puts a viewBox into its viewport, as `preserveAspectRatio` asks."""
    if not view:
        return Matrix(e=port.x, f=port.y)
    aspect = (aspect or "").strip()
    across, down = port.width / view.width, port.height / view.height
    if not aspect.startswith("none"):
        across = down = max(across, down) if aspect.endswith("slice") else min(across, down)
    left = port.x + _ALIGNMENTS.get(aspect[1:4], 0.5) * (port.width - view.width * across)
    top = port.y + _ALIGNMENTS.get(aspect[5:8], 0.5) * (port.height - view.height * down)
    return Matrix(across, 0.0, 0.0, down, left - view.x * across, top - view.y * down)
