"""The widgets of a synthetic screen: icons as interfaces use them, and the things that get mistaken for icons.

Each draws itself at the left of a row and returns its width.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from companion_server.core.geometry import Box
from model_export.screens.canvas import Canvas
from model_export.screens.supplies import Colour, ink_on, mixed, surface, vivid


@dataclass
class Row:
    canvas: Canvas
    x: float
    middle: float
    height: int
    icon_px: int
    text_px: int
    backdrop: Colour
    ink: Colour

    def square(self, across: float, side: float) -> Box:
        return Box(self.x + across, self.middle - side / 2, side, side)

    def strip(self, across: float, width: float, height: float) -> Box:
        return Box(self.x + across, self.middle - height / 2, width, height)

    def faint(self) -> Colour:
        return mixed(self.backdrop, self.ink, self.canvas.chance.uniform(0.1, 0.5))

    def write(self, across: float, text: str, colour: Colour | None = None) -> float:
        return self.canvas.text(self.x + across, self.middle, text, self.text_px, colour or self.ink).width

    def write_centred(self, box: Box, text: str, colour: Colour) -> None:
        self.write(box.centre[0] - self.x - self.canvas.text_width(text, self.text_px) / 2, text, colour)

    def button(self, box: Box) -> Colour:
        """Draws a button's plate, and returns an ink that shows on it."""
        chance = self.canvas.chance
        fill = chance.choice((vivid(chance), surface(chance), mixed(self.backdrop, self.ink, 0.1), self.backdrop))
        rim = self.faint() if fill == self.backdrop or chance.random() < 0.3 else None
        self.canvas.plate(box, chance.choice((0, 3, 5, 8, 99, 99)), fill, rim)
        return ink_on(fill, chance)


def icon(row: Row) -> float:
    chance = row.canvas.chance
    row.canvas.icon(row.square(0, row.icon_px), row.ink)
    if chance.random() < 0.07:
        side = row.icon_px * chance.uniform(0.3, 0.6)
        row.canvas.plate(Box(row.x + row.icon_px * 0.6, row.middle - row.icon_px * 0.6, side, side), 99, vivid(chance))
    return row.icon_px


def icon_button(row: Row) -> float:
    side = max(min(row.height, row.icon_px * row.canvas.chance.uniform(1.4, 2.4)), row.icon_px * 1.3)
    row.canvas.icon(row.square((side - row.icon_px) / 2, row.icon_px), row.button(row.square(0, side)))
    return side


def tiny_button(row: Row) -> float:
    """The cross of a tab, a chip or a banner, or a stepper's plus: a few pixels on a tile barely larger."""
    chance = row.canvas.chance
    side = chance.randint(10, 15)
    tile = row.square(0, side + chance.randint(0, 5))
    ink = row.button(tile) if chance.random() < 0.7 else row.ink
    row.canvas.icon(row.square((tile.width - side) / 2, side), ink, chance.choice(("close", "close", "add", "info")))
    return tile.width


def joined_buttons(row: Row) -> float:
    side, count = row.icon_px * 1.9, row.canvas.chance.randint(2, 4)
    ink = row.button(row.strip(0, side * count, min(side, row.height)))
    for place in range(count):
        row.canvas.icon(row.square(side * place + row.icon_px * 0.45, row.icon_px), ink)
        if place:
            row.canvas.plate(row.strip(side * place, 1, min(side, row.height)), 0, row.faint())
    return side * count


def toolbar(row: Row) -> float:
    """Icons packed tight, in one line or, as on an icon sheet, several."""
    chance = row.canvas.chance
    side = row.icon_px if chance.random() < 0.6 else chance.choice((14, 16, 20))
    pitch, count = side + chance.randint(1, 10), chance.randint(2, 7)
    lines = max(row.height // pitch, 1)
    for line, place in product(range(lines), range(count)):
        row.canvas.icon(row.square(place * pitch, side).moved(0, (line - (lines - 1) / 2) * pitch), row.ink)
    return count * pitch


def icon_with_label(row: Row) -> float:
    start = icon(row) + row.canvas.chance.randint(2, 14)
    return start + row.write(start, row.canvas.supplies.phrase(row.canvas.chance))


def tab(row: Row) -> float:
    if row.height < row.icon_px + 14:
        return icon(row)
    label = row.canvas.supplies.phrase(row.canvas.chance, 1)
    width = max(row.canvas.text_width(label, 11), row.icon_px)
    row.canvas.icon(row.square((width - row.icon_px) / 2, row.icon_px).moved(0, -7), row.ink)
    row.canvas.text(row.x, row.middle + row.icon_px / 2 + 1, label, 11, row.ink)
    return width


def text_button(row: Row) -> float:
    """Also a chip, a text field or a dropdown, by the icons at its ends."""
    canvas, chance = row.canvas, row.canvas.chance
    label, padding = canvas.supplies.phrase(chance), chance.randint(5, 14)
    leading, trailing = (row.icon_px + 4 if chance.random() < 0.35 else 0 for _ in range(2))
    width = 2 * padding + leading + canvas.text_width(label, row.text_px) + trailing + chance.choice((0, 0, 40))
    ink = row.button(row.strip(0, width, min(row.height, max(row.icon_px, row.text_px) + 2 * padding)))
    row.write(padding + leading, label, ink)
    if leading:
        canvas.icon(row.square(padding, row.icon_px), ink)
    if trailing:
        side = row.icon_px * chance.uniform(0.75, 1)
        concept = chance.choice(("close", "chevron down", "chevron down", "chevron right", None))
        canvas.icon(row.square(width - padding - side, side), ink, concept)
    return width


def stars(row: Row) -> float:
    side, gap = min(row.icon_px, 26), row.canvas.chance.randint(0, 4)
    colour = row.canvas.chance.choice((row.ink, (250, 185, 20)))
    for place in range(5):
        row.canvas.icon(row.square(place * (side + gap), side), colour, "star")
    return 5 * (side + gap)


def colour_icon(row: Row) -> float:
    side = row.canvas.chance.choice((row.icon_px, min(row.height, 64)))
    row.canvas.colour_icon(row.square(0, side))
    return side


def words(row: Row) -> float:
    return row.write(0, row.canvas.supplies.phrase(row.canvas.chance, 4))


def foreign_words(row: Row) -> float:
    canvas, chance = row.canvas, row.canvas.chance
    if not canvas.supplies.scripts:
        return words(row)
    letters, files = chance.choice(canvas.supplies.scripts)
    text, size_px = (
        "".join(map(chr, chance.choices(letters, k=chance.randint(2, 7)))),
        chance.randint(12, min(row.height, 28)),
    )
    return canvas.text(row.x, row.middle, text, size_px, row.ink, chance.choice(files)).width


def heading(row: Row) -> float:
    text = row.canvas.supplies.phrase(row.canvas.chance)
    if row.canvas.chance.random() < 0.25:
        text = " ".join(text.upper())
    return row.canvas.text(
        row.x, row.middle, text, int(row.height * row.canvas.chance.uniform(0.5, 0.8)), row.ink
    ).width


def keys(row: Row) -> float:
    """A keyboard, a calendar, or page numbers."""
    chance = row.canvas.chance
    side = min(row.height, row.text_px * chance.uniform(1.3, 2.8))
    numbers = [str(number) for number in range(1, 32)]
    captions = chance.choice(
        (numbers, numbers, list("qwertypasdfghjkzcbnm"), list("QWERYPSDFGHJKZCNM"), ["JD", "MK", "AB"])
    )
    count, plated = chance.randint(1, 5), chance.random() < 0.6
    for place in range(count):
        key = row.square(place * (side + 4), side)
        row.write_centred(key, chance.choice(captions), row.button(key) if plated else row.ink)
    return count * (side + 4)


def initials(row: Row) -> float:
    """An avatar of letters, or a wireframe's empty stand-in for one."""
    canvas, chance = row.canvas, row.canvas.chance
    box, radius = row.square(0, min(row.height, 64)), chance.choice((99, 99, 99, 8, 0))
    if chance.random() < 0.35:
        canvas.plate(box, radius, None, row.ink, chance.randint(1, 3))
        return box.width
    fill, letters = vivid(chance), "".join(chance.choices("ABCDEFGHJKLMNRSWZ", k=chance.randint(1, 2)))
    size_px = int(box.width * chance.uniform(0.35, 0.65) / len(letters) ** 0.4)
    canvas.plate(box, radius, fill)
    canvas.text(
        box.centre[0] - canvas.text_width(letters, size_px) / 2, row.middle, letters, size_px, ink_on(fill, chance)
    )
    return box.width


def choice_control(row: Row) -> float:
    """A radio button or a checkbox. A ticked box may go either way."""
    canvas, chance = row.canvas, row.canvas.chance
    box, round_, chosen = row.square(0, chance.randint(12, 22)), chance.random() < 0.55, chance.random() < 0.45
    accent = chance.choice((row.ink, vivid(chance)))
    filled = chosen and chance.random() < 0.5
    canvas.plate(box, 99 if round_ else chance.randint(0, 4), accent if filled else None, accent, chance.randint(1, 2))
    mark = row.backdrop if filled else accent
    if chosen and round_:
        canvas.plate(box.grown(-box.width * chance.uniform(0.22, 0.33)), 99, mark)
    elif chosen:
        canvas.icon(box.grown(-1), mark, "check")
        canvas.labels.icons = [known for known in canvas.labels.icons if not box.holds(*known.box.centre)]
        canvas.labels.ignored.append(box)
    return box.width + 8 + row.write(box.width + 8, canvas.supplies.phrase(chance))


def switch_or_slider(row: Row) -> float:
    canvas, chance = row.canvas, row.canvas.chance
    knob = chance.randint(12, 24)
    is_switch = chance.random() < 0.6
    width, height = (knob * 1.9, knob + chance.choice((-6, 2, 4))) if is_switch else (chance.randint(60, 160), 4)
    canvas.plate(row.strip(0, width, height), 99, chance.choice((vivid(chance), row.faint())))
    place = chance.choice((0.05, 0.95)) if is_switch else chance.random()
    fill = chance.choice(((255, 255, 255), vivid(chance)))
    canvas.plate(row.square((width - knob) * place, knob), 99, fill, chance.choice((None, row.faint())))
    return width


def dots(row: Row) -> float:
    """Page dots, a status light, or colour swatches."""
    chance = row.canvas.chance
    side = chance.choice((6, 7, 8, 8, 10, 12, 16, min(row.height, 28)))
    count, pitch = chance.choice((1, 1, 2, 3, 4, 5, 6)), side + chance.randint(5, 12)
    current, radius = chance.randrange(count), chance.choice((99, 99, 99, 2))
    for place in range(count):
        colour = vivid(chance) if side > 10 else row.ink if place == current else mixed(row.backdrop, row.ink, 0.3)
        row.canvas.plate(row.square(place * pitch, side), radius, colour)
    return count * pitch


def dashes(row: Row) -> float:
    """A dotted guide or separator, whose stretches look like the "more" icon."""
    chance = row.canvas.chance
    thickness, length, gap = chance.randint(1, 3), chance.choice((1, 2, 2, 4, 8)), chance.randint(2, 5)
    upright, colour = chance.random() < 0.5, chance.choice((row.ink, row.faint(), vivid(chance)))
    extent = row.height + 8 if upright else chance.randint(50, 200)
    if extent < 8 * (length + gap):
        return 0
    for at in range(0, extent, length + gap):
        dash = (
            Box(row.x, row.middle - extent / 2 + at, thickness, length) if upright else row.strip(at, length, thickness)
        )
        left, top, right, bottom = map(int, dash.edges)
        row.canvas.picture.paste(colour, (left, top, right, bottom))
    return thickness if upright else extent


def placeholder_bars(row: Row) -> float:
    """A wireframe's stand-in for text."""
    chance = row.canvas.chance
    thickness, width, colour = chance.randint(2, 9), chance.randint(40, 150), row.faint()
    lines = max(min(chance.randint(1, 4), row.height // (2 * thickness)), 1)
    for line in range(lines):
        bar = row.strip(0, width * chance.uniform(0.7, 1), thickness).moved(0, (2 * line - lines + 1) * thickness)
        row.canvas.plate(bar, chance.choice((0, 99)), colour)
    return width


def picture(row: Row) -> float:
    """An avatar or a thumbnail, at times with an icon over it."""
    canvas, chance = row.canvas, row.canvas.chance
    width = round(row.height * chance.choice((1, 1, 1.5)))
    box = row.strip(0, width, row.height)
    if chance.random() < 0.25:
        canvas.plate(box, chance.choice((0, 6, 99)), chance.choice((row.faint(), vivid(chance))))
        return width
    canvas.image(box, canvas.supplies.thumbnail(width, row.height, chance), chance.choice((0, 6, 99)))
    if row.height > 44 and chance.random() < 0.6:
        side = row.height * chance.uniform(0.3, 0.6)
        ink = row.button(row.square(width / 2 - side * 0.7, side * 1.4)) if chance.random() < 0.5 else (255, 255, 255)
        canvas.icon(row.square((width - side) / 2, side), ink, chance.choice(("play", None)))
    return width


def illustration(row: Row) -> float:
    if row.height < 100:
        return picture(row)
    row.canvas.colour_icon(row.square(0, row.height), illustration=True)
    return row.height


WIDGETS: dict[Callable[[Row], float], int] = {
    icon: 20,
    icon_button: 11,
    tiny_button: 5,
    joined_buttons: 2,
    toolbar: 4,
    icon_with_label: 12,
    tab: 5,
    text_button: 12,
    stars: 1,
    colour_icon: 3,
    words: 16,
    foreign_words: 6,
    heading: 3,
    keys: 4,
    initials: 4,
    choice_control: 5,
    switch_or_slider: 3,
    dots: 4,
    dashes: 3,
    placeholder_bars: 3,
    picture: 7,
    illustration: 2,
}
"""With how often each is drawn."""
