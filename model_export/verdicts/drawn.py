"""Draws menus and toolbars as SVG, from the icons and labels of real products, whose screens mix many more sets."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from math import dist
from pathlib import Path
from random import Random
from typing import NamedTuple

import resvg_py

from companion_server.core.geometry import Box
from companion_server.core.scene import Scene
from companion_server.layout.records import PlacedIcon
from companion_server.readers import read_design
from model_export.rater.usage import table
from model_export.verdicts.planting import Plant, public_icons
from model_export.verdicts.specimen import View

WIDTH, HEIGHT = 760, 480
SCREENS_OF_A_PRODUCT = 4
THEMES = (
    ("#ffffff", "#f3f4f6", "#374151"),
    ("#f8fafc", "#ffffff", "#475569"),
    ("#ffffff", "#ffffff", "#111111"),
    ("#18181b", "#27272a", "#d4d4d8"),
    ("#ffffff", "#1e293b", "#94a3b8"),
)
"""The colours of the page, of its bars and of their icons."""


class _Slot(NamedTuple):
    frame: Box
    svg: str
    label: str
    caption_at: tuple[float, float, str] | None
    """Where the label stands and how it is anchored. Without that, it is the icon's title."""


@dataclass(frozen=True)
class DrawnScreen:
    product: str
    name: str
    slots: Sequence[_Slot]
    theme: tuple[str, str, str]
    screenshot_scale: int

    def scale_of(self, view: View) -> float:
        return self.screenshot_scale if view == "pixels" else 1

    def can_redraw(self, icon: PlacedIcon) -> bool:
        return dist(self._slot_of(icon).frame.centre, icon.box.centre) < 6

    def scene(self, view: View, plants: Sequence[Plant] = ()) -> Scene:
        planted = {self._slot_of(plant.icon): plant for plant in plants}
        page, bars, ink = self.theme
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" color="{ink}" '
            f'font-family="Inter" font-size="14"><path d="M0 0H{WIDTH}V{HEIGHT}H0z" fill="{bars}"/>'
            f'<rect x="260" y="64" width="{WIDTH - 260}" height="{HEIGHT - 160}" fill="{page}"/>'
            f"{''.join(self._drawn(slot, planted.get(slot)) for slot in self.slots)}</svg>"
        )
        if view != "pixels":
            return read_design(svg.encode(), f"{self.name}.svg")
        return read_design(bytes(resvg_py.svg_to_bytes(svg_string=svg, zoom=self.screenshot_scale)), f"{self.name}.png")

    def _drawn(self, slot: _Slot, plant: Plant | None) -> str:
        svg, frame = slot.svg, slot.frame
        if plant:
            frame = plant.applied_to(frame, frame.centre)
            svg = plant.public[0] if plant.public else svg
            svg = svg if plant.stroke == 1 else _restroked(svg, plant.stroke)
        place = f'<svg x="{frame.x}" y="{frame.y}" width="{frame.width}" height="{frame.height}" '
        drawing = svg.replace("<svg ", place, 1)
        if not slot.caption_at:
            return f"<g><title>{escape(slot.label)}</title>{drawing}</g>"
        x, y, anchor = slot.caption_at
        return f'{drawing}<text x="{x}" y="{y}" text-anchor="{anchor}" fill="currentColor">{escape(slot.label)}</text>'

    def _slot_of(self, icon: PlacedIcon) -> _Slot:
        return min(self.slots, key=lambda slot: dist(slot.frame.centre, icon.box.centre))


def _restroked(svg: str, factor: float) -> str:
    """An icon whose lines are filled outlines stays as it is, and so makes no example."""
    return re.sub(r'(?<=stroke-width=")[\d.]+', lambda width: f"{float(width[0]) * factor:.2f}", svg)


def drawn_screens(usage: Path, sets: Path) -> Iterator[DrawnScreen]:
    """Each screen keeps to the set that its product uses most, so that a mix of sets is no fault of the product's."""
    by_product: defaultdict[str, defaultdict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
    for row in table(usage):
        prefix, _, name = row["icon"].partition(":")
        if len(row["label"]) <= 24:
            by_product[row["product"]][prefix][name] = row["label"]
    for product, by_set in by_product.items():
        prefix, labels = max(by_set.items(), key=lambda item: len(item[1]))
        drawings = public_icons(sets, prefix)
        icons = [(drawings[name], label) for name, label in labels.items() if name in drawings]
        for number in range(min(SCREENS_OF_A_PRODUCT, len(icons) // 12)):
            name = f"{product.rpartition('/')[2]}-{number}"
            random = Random(name)
            slots = [*_slots(iter(random.sample(icons, len(icons))), random)]
            yield DrawnScreen(product, name, slots, random.choice(THEMES), random.choice((1, 2, 2)))


def _slots(icons: Iterator[tuple[str, str]], random: Random) -> Iterator[_Slot]:
    """A toolbar, a menu and a bar of captioned icons."""
    side, step = random.choice((16, 18, 20, 24)), random.randint(32, 48)
    for place, (svg, label) in zip(range(random.randint(3, 8)), icons, strict=False):
        yield _Slot(Box(300 + place * step, 20, side, side), svg, label, None)
    side, step = random.choice((16, 18, 20, 24)), random.randint(32, 44)
    for place, (svg, label) in zip(range(random.randint(4, 9)), icons, strict=False):
        top = 72 + place * step
        yield _Slot(Box(24, top, side, side), svg, label, (34 + side, top + side / 2 + 5, "start"))
    short = (icon for icon in icons if len(icon[1]) <= 10)
    for place, (svg, label) in zip(range(random.randint(3, 5)), short, strict=False):
        yield _Slot(Box(300 + place * 96, HEIGHT - 70, 24, 24), svg, label, (312 + place * 96, HEIGHT - 26, "middle"))
