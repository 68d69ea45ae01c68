"""Lays widgets out as screens: panels, filled with rows."""

import io
from collections.abc import Iterator
from random import Random

import numpy as np
from PIL import Image

from companion_server.core.geometry import Box
from model_export.screens.canvas import Canvas
from model_export.screens.screen import Screen
from model_export.screens.supplies import Supplies, ink_on, mixed, photo, surface
from model_export.screens.widgets import WIDGETS, Row

SIDE_PX = 384
ICON_SIZES_PX = (11, 12, 14, 16, 16, 16, 16, 18, 20, 20, 24, 24, 24, 24, 28, 32, 32, 40, 48, 64)


def synthetic_screen(supplies: Supplies, chance: Random) -> Screen:
    canvas = Canvas(Image.new("RGB", (SIDE_PX, SIDE_PX), surface(chance)), supplies, chance)
    for panel in _panels(Box(0, 0, SIDE_PX, SIDE_PX), chance):
        _fill_panel(canvas, panel)
    picture = canvas.picture
    if chance.random() < 0.2:
        smaller = round(SIDE_PX * chance.uniform(0.7, 0.95))
        picture = picture.resize((smaller, smaller)).resize(picture.size)
    if chance.random() < 0.35:
        saved = io.BytesIO()
        picture.save(saved, "JPEG", quality=chance.randint(50, 92))
        picture = Image.open(saved, formats=["JPEG"])
    return Screen(np.asarray(picture), canvas.labels)


def _panels(box: Box, chance: Random) -> Iterator[Box]:
    if box.height > 130 and chance.random() < 0.6:
        cut = chance.randint(36, int(box.height) - 36)
        yield from _panels(box._replace(height=cut), chance)
        yield from _panels(box._replace(y=box.y + cut, height=box.height - cut), chance)
    elif box.width > 300 and chance.random() < 0.3:
        cut = chance.randint(110, int(box.width) - 110)
        yield box._replace(width=cut)
        yield box._replace(x=box.x + cut, width=box.width - cut)
    else:
        yield box


def _fill_panel(canvas: Canvas, panel: Box) -> None:
    chance = canvas.chance
    backdrop = surface(chance)
    ink = ink_on(backdrop, chance)
    # Panels are drawn in turn, and this one covers whatever ran over its neighbour's edge.
    labels = canvas.labels
    labels.ignored += [known.box for known in labels.icons if panel.shared_area(known.box)]
    labels.icons = [known for known in labels.icons if not panel.shared_area(known.box)]
    labels.layers = [layer for layer in labels.layers if not panel.holds(*layer.box.centre)]
    if chance.random() < 0.08:
        backdrop, ink = (90, 90, 90), (255, 255, 255)
        scene = photo(int(panel.width), int(panel.height), chance)
        canvas.image(panel, scene.point([int(level * 0.7) for level in range(256)] * 3), 0)
    else:
        canvas.plate(panel, chance.choice((0, 0, 8, 14)), backdrop, chance.choice((None, mixed(backdrop, ink, 0.25))))

    top, spread = panel.y + chance.randint(2, 10), chance.choice((8, 16, 30, 80))
    while True:
        icon_px = chance.choice(ICON_SIZES_PX)
        height = icon_px + chance.choice((4, 8, 12, 16, 24, 32)) if chance.random() < 0.96 else chance.randint(100, 150)
        if top + height > panel.bottom:
            if panel.bottom - top < 30:
                return
            continue
        text_px = chance.randint(10, 16) + max(icon_px - 24, 0) // 3
        row = Row(canvas, panel.x + chance.randint(-4, 24), top + height / 2, height, icon_px, text_px, backdrop, ink)
        while row.x < panel.right - icon_px - 6:
            (widget,) = chance.choices(list(WIDGETS), list(WIDGETS.values()))
            drawn = len(canvas.labels.layers)
            row.x += widget(row) + chance.randint(5, spread)
            if chance.random() < 0.4:
                canvas.group(drawn)
        top += height + chance.randint(0, spread // 3)
        if chance.random() < 0.25:
            canvas.plate(Box(panel.x, top, panel.width, 1), 0, row.faint())
        ink = ink_on(backdrop, chance) if chance.random() < 0.4 else ink
