"""Chooses where to look for text that is not live, and which of the lines found there to read.

Lengths that end in `_px` are design pixels.
"""

from collections.abc import Iterator, Sequence
from statistics import median

from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.detection.found import FoundIcon
from companion_server.detection.layer_index import LARGEST_BUTTON_PX, WIDEST_BUTTON_PX, LayerIndex, is_asked_for

LABEL_REACH_PX = 36
SMALLEST_PASTED_PX = 100
"""The width of a bitmap that may be a screenshot, or a part of one."""
WIDEST_SURFACE_PX = WIDEST_BUTTON_PX
LONGEST_LABEL, LONGEST_TITLE = 26, 20
"""As multiples of the line's height: about two letters to each. Longer lines are prose."""
HEADING_OVER_BODY = 1.25
MOST_HEADINGS = 6
TITLE_BAND_PX = 150
SURROUNDINGS_PX = 160


def places_without_live_text(index: LayerIndex, icons: Sequence[FoundIcon]) -> list[Box]:
    """All of a design that has no live text, or more outlined text than live. Otherwise its pasted screenshots."""
    scene = index.scene
    if not index.texts or sum(_may_be_outlined(shape, index) for shape in index.shapes) > 4 * len(index.texts):
        around = (box.grown(SURROUNDINGS_PX * index.density) for box in scene.selected)
        near = [Box.around(around)] if scene.selected else scene.pages_shown
        return [part for page in scene.pages_shown for box in near if (part := page.intersection(box)) and part.area]
    pasted = (bitmap.box for icon in icons if not icon.layer for bitmap in index.bitmaps_near(icon.box)[:1])
    return [
        box
        for box in dict.fromkeys(pasted)
        if scene.source != "rico" and box.width >= SMALLEST_PASTED_PX * index.density and not index.texts_near(box)
    ]


def _may_be_outlined(shape: Layer, index: LayerIndex) -> bool:
    return 6 <= shape.box.height / index.density <= 24 and shape.box.width > 2 * shape.box.height


def worth_reading(lines: Sequence[Layer], icons: Sequence[Box], index: LayerIndex) -> list[Layer]:
    """Labels, the words on buttons and in menus, and titles. The index holds the lines, as yet unread."""
    short = [line for line in lines if line.box.width <= LONGEST_LABEL * line.box.height]
    wanted = {*_labels(short, icons, index.density), *_titles(short, index)}
    wanted |= {line for line in short if is_asked_for(line.box, index.scene) and _is_on_control(line, index)}
    return [line for line in short if line in wanted]


def _labels(lines: Sequence[Layer], icons: Sequence[Box], density: float) -> Iterator[Layer]:
    """Those level with an icon or centred below it, which takes in the words that it may be a letter of."""
    boxes = Boxes([line.box for line in lines])
    for icon in icons:
        x, y = icon.centre
        for line in (lines[row] for row in boxes.near(icon, LABEL_REACH_PX * density)):
            is_level = line.box.y - 6 * density <= y <= line.box.bottom + 6 * density
            is_below = line.box.y > y and abs(line.box.centre[0] - x) <= 4 * density + 0.08 * line.box.width
            if is_level or is_below:
                yield line


def _titles(lines: Sequence[Layer], index: LayerIndex) -> Iterator[Layer]:
    """The tallest at the top of each page, and those that stand out from the body text."""
    words = [line for line in lines if 1.5 <= line.box.width / line.box.height <= LONGEST_TITLE]
    words.sort(key=lambda line: -line.box.height)
    for page in index.scene.pages_shown:
        band = page._replace(height=TITLE_BAND_PX * index.density)
        yield from [line for line in words if band.encloses(line.box)][:2]
    body = median(line.box.height for line in words) if words else 0
    yield from (line for line in words[:MOST_HEADINGS] if line.box.height >= HEADING_OVER_BODY * body)


def _is_on_control(line: Layer, index: LayerIndex) -> bool:
    """On a surface as small as a button, or in a column of three on one as narrow as a menu."""
    surface = next((surface.box for surface in index.surfaces_under(line.box, line)), None)
    if surface is None or surface.width > WIDEST_SURFACE_PX * index.density:
        return False
    if surface.height <= LARGEST_BUTTON_PX * index.density:
        return abs(surface.centre[1] - line.box.centre[1]) <= 5 * index.density
    column = (text for text in index.texts_near(surface) if abs(text.box.x - line.box.x) <= 3 * index.density)
    return sum(1 for _ in column) >= 3 and all(page.width > surface.width / 0.9 for page in index.scene.pages_shown)
