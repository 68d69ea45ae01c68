"""Chooses where to look for text that is not live, and which of the lines found there to read.

Lengths that end in `_px` are design pixels.
"""

from collections.abc import Iterator, Sequence
from statistics import median

from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.detection.found import FoundIcon
from companion_server.detection.layer_index import (
    LARGEST_BUTTON_PX,
    WIDEST_BUTTON_PX,
    WIDEST_LABEL_GAP_PX,
    LayerIndex,
    is_asked_for,
    is_menu,
)
from companion_server.ocr.words import may_continue

CHIP_GAP_PX = 14
SMALLEST_PLACE_PX = 72
"""A page or a bitmap that is smaller is one icon."""
LONGEST_LABEL, LONGEST_TITLE = 26, 20
"""The longest lines to read, in multiples of their height: about two letters to each. Longer ones are prose."""
HEADING_OVER_BODY = 1.25
MOST_HEADINGS = 6
TITLE_BAND_PX = 150
SURROUNDINGS_PX = 160


def places_without_live_text(index: LayerIndex, icons: Sequence[FoundIcon]) -> list[Box]:
    """Where to read: all of a design whose text is pixels or mostly outlines, or else its pasted screenshots."""
    scene, density = index.scene, index.density
    if _lacks_live_text(index, icons):
        near = Box.around(box.grown(SURROUNDINGS_PX * density) for box in scene.regions)
        places = [part for page in scene.pages_shown if (part := page.intersection(near))]
    else:
        under = (bitmap.box for icon in icons if not icon.layer for bitmap in index.bitmaps_near(icon.box)[:1])
        places = [box for box in dict.fromkeys(under) if scene.source != "rico" and not index.texts_near(box)]
    return [place for place in places if place.area and place.long_side >= SMALLEST_PLACE_PX * density]


def _lacks_live_text(index: LayerIndex, icons: Sequence[FoundIcon]) -> bool:
    if index.scene.source in ("picture", "rico") or not index.order:
        return not index.texts
    low = [shape.box for shape in index.shapes if 5 <= shape.box.height / index.density <= 32]
    if index.texts:
        return sum(box.width > 2 * box.height for box in low) > 2 * len(index.texts)
    of_icons = Boxes([icon.box for icon in icons])
    return any(not of_icons.near(box, 0) for box in low)


def worth_reading(lines: Sequence[Layer], icons: Sequence[Box], index: LayerIndex) -> list[Layer]:
    """Labels, the words on buttons and in menus, and titles. The index holds the lines, as yet unread."""
    short = [line for line in lines if line.box.width <= LONGEST_LABEL * line.box.height]
    wanted = {*_labels(short, icons, index.density), *_titles(short, index)}
    wanted |= {line for line in short if is_asked_for(line.box, index.scene) and _is_on_control(line, index)}
    return [line for line in short if line in wanted]


def _labels(lines: Sequence[Layer], icons: Sequence[Box], density: float) -> Iterator[Layer]:
    """The nearest line on each side of an icon where a label may stand, and the line that it may wrap onto."""
    boxes = Boxes([line.box for line in lines])
    for icon in icons:
        near = [lines[row] for row in boxes.near(icon, WIDEST_LABEL_GAP_PX * density)]
        nearest = {_side_of(line.box, icon, density): line for line in reversed(near)}
        for label in (line for side, line in nearest.items() if side):
            under = (lines[row] for row in boxes.near(label.box, label.box.height))
            yield from (label, *(line for line in under if may_continue(label.box, line.box)))


def _side_of(line: Box, icon: Box, density: float) -> str | None:
    """A line that runs through the icon counts as before it: that may be a word of which it is a letter."""
    x, y = icon.centre
    if line.y - 6 * density <= y <= line.bottom + 6 * density:
        return "after" if line.x > x else "before" if icon.x - line.right <= CHIP_GAP_PX * density else None
    return "below" if line.y > y and abs(line.centre[0] - x) <= 4 * density + 0.08 * line.width else None


def _titles(lines: Sequence[Layer], index: LayerIndex) -> Iterator[Layer]:
    """The tallest lines at the top of each page, and those that stand out from the body text."""
    words = [line for line in lines if 1.5 <= line.box.width / line.box.height <= LONGEST_TITLE]
    words.sort(key=lambda line: -line.box.height)
    for page in index.scene.pages_shown:
        band = page._replace(height=TITLE_BAND_PX * index.density)
        yield from [line for line in words if band.encloses(line.box)][:2]
    body = median(line.box.height for line in words) if words else 0
    yield from (line for line in words[:MOST_HEADINGS] if line.box.height >= HEADING_OVER_BODY * body)


def _is_on_control(line: Layer, index: LayerIndex) -> bool:
    """Whether the line is on a surface as small as a button, or in the column of a menu."""
    surface = next((surface.box for surface in index.surfaces_under(line.box, line)), None)
    if surface is None or surface.width > WIDEST_BUTTON_PX * index.density:
        return False
    if surface.height <= LARGEST_BUTTON_PX * index.density:
        return abs(surface.centre[1] - line.box.centre[1]) <= 5 * index.density
    column = [text.box for text in index.texts_near(surface) if abs(text.box.x - line.box.x) <= 3 * index.density]
    return is_menu(surface, column, index.density)
