"""Screens that hold a row or a column of controls."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from tests.accuracy.artwork import document


class Theme(NamedTuple):
    page: str
    panel: str
    button: str
    ink: str


LIGHT = Theme("#ffffff", "#f1f3f6", "#dfe4ec", "#263040")
DARK = Theme("#14171c", "#232830", "#39414e", "#e3e7ee")


@dataclass(frozen=True)
class Layout:
    size: tuple[int, int]
    panel: tuple[int, int, int, int]
    heading_at: tuple[int, int]
    first: tuple[int, int]
    """The centre of the first icon."""
    step: tuple[int, int]
    button: tuple[int, int, int, int] | None = None
    """From the icon's centre, as is the label."""
    label: Callable[[int, int], str] | None = None
    """The attributes that place its text. Without it, the controls are icon-only and have titles."""

    def slot(self, index):
        return tuple(start + index * step for start, step in zip(self.first, self.step, strict=True))

    def centre(self, index, glyph):
        return tuple(at + glyph.drift_px * (not step) for at, step in zip(self.slot(index), self.step, strict=True))

    def draw(self, heading, controls, theme):
        left, top = self.heading_at
        parts = [
            _rectangle((0, 0, *self.size), theme.page),
            _rectangle(self.panel, theme.panel),
            f'<text x="{left}" y="{top}" font-size="20" font-weight="bold" fill="{theme.ink}">{heading}</text>',
            f'<text x="{left}" y="{top + 28}" font-size="13" fill="{theme.ink}">Last changed on Tuesday</text>',
        ]
        parts += [self._control(index, *control, theme) for index, control in enumerate(controls.items())]
        return document(*self.size, "".join(parts))

    def _control(self, index, label, glyph, theme):
        x, y = self.slot(index)
        plate = text = ""
        if self.button:
            left, top, *size = self.button
            plate = _rectangle((x + left, y + top, *size), theme.button, radius=6)
        if self.label:
            text = f'<text {self.label(x, y)} fill="{theme.ink}">{label}</text>'
        return f"<g>{plate}{glyph.group(self.centre(index, glyph), theme.ink, None if text else label)}{text}</g>"


def _rectangle(box, fill, radius=0):
    return '<rect x="{}" y="{}" width="{}" height="{}" rx="{}" fill="{}"/>'.format(*box, radius, fill)


def _beside(x, y):
    return f'x="{x + 24}" y="{y + 5}" font-size="14"'


def _below(x, y):
    return f'x="{x}" y="{y + 30}" font-size="12" text-anchor="middle"'


LAYOUTS = {
    "toolbar": Layout((480, 240), (0, 0, 480, 64), (24, 116), (40, 32), (52, 0)),
    "rail": Layout((400, 360), (0, 0, 64, 360), (92, 48), (32, 44), (0, 52), button=(-20, -20, 40, 40)),
    "sidebar": Layout((480, 320), (0, 0, 184, 320), (212, 48), (32, 40), (0, 44), label=_beside),
    "tabs": Layout((360, 640), (0, 568, 360, 72), (20, 56), (36, 594), (72, 0), label=_below),
    "menu": Layout((360, 400), (130, 104, 206, 272), (20, 44), (160, 135), (0, 42), label=_beside),
    "buttons": Layout((700, 200), (0, 104, 700, 96), (24, 44), (48, 152), (132, 0), (-24, -20, 120, 40), _beside),
}


def grid(glyphs, theme, columns=7, pitch_px=52):
    """A page of bare icons, and the centre of each."""
    centres = [tuple(pitch_px * (1 + at) for at in divmod(index, columns)[::-1]) for index in range(len(glyphs))]
    size = (pitch_px * (columns + 1), centres[-1][1] + pitch_px)
    icons = "".join(glyph.group(centre, theme.ink) for glyph, centre in zip(glyphs, centres, strict=True))
    return document(*size, _rectangle((0, 0, *size), theme.page) + icons), size, centres
