"""Finds text buttons and menu items."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from math import dist

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.detection.companions import BUTTON_WORDS
from companion_server.detection.layout import LARGEST_BUTTON_PX, Layout, is_asked_for
from companion_server.results.review import Control
from companion_server.text.layer_names import split_name

MOST_WORDS = 5
WIDEST_BUTTON_PX = 420
WIDEST_MENU_PX = 340
_COMMAND = re.compile(r"(?!Ctrl|Shift|Alt\+)[^\W\d](?:[^.,?!@\n]|\.(?=\w))+(?:\.\.\.)?")
"""Starts with a letter, and is neither a shortcut nor a sentence."""
FIELD_WORDS = frozenset({"input", "field", "textfield", "entry", "search", "badge", "tooltip", "avatar"})


def find_controls(layout: Layout) -> list[Control]:
    controls, listed = [], defaultdict(list)
    for text in _without_shadow_copies(filter(_reads_as_command, layout.texts)):
        if layout.is_covered(text):
            continue
        plates = layout.plates_under(text.box, text)
        if button := _button_around(text, plates, layout):
            controls.append(_control(text, button, layout))
        elif panel := next(
            (plate for plate in plates if plate.box.height > 2.5 * text.box.height + 20 * layout.density), None
        ):
            listed[panel].append(text)
    for panel, texts in listed.items():
        for text in _menu_items(panel, texts, layout.density):
            row = text.box.grown(4 * layout.density)._replace(x=panel.box.x, width=panel.box.width)
            controls.append(_control(text, row, layout))
            controls[-1].kind = "menu-item"
    asked_for = (control for control in controls if is_asked_for(control.box, layout.scene))
    return sorted(asked_for, key=lambda control: (control.box.y, control.box.x))


def _control(text: Layer, box: Box, layout: Layout) -> Control:
    return Control(box=box.rounded(), label=" ".join(text.text.split()), layer=text.id, screen=layout.screen_at(box))


def _reads_as_command(text: Layer) -> bool:
    words = text.text.strip()
    is_initials = len(words) == 2 and words.isupper() and words != "OK"
    return bool(_COMMAND.fullmatch(words)) and len(words.split()) <= MOST_WORDS and not is_initials


def _without_shadow_copies(texts: Iterable[Layer]) -> list[Layer]:
    """Embossed text is drawn twice, a pixel apart; the later one is on top."""
    kept: dict[str, list[Layer]] = defaultdict(list)
    for text in texts:
        same = kept[text.text]
        same[-3:] = [*(other for other in same[-3:] if other.box.iou(text.box) < 0.6), text]
    return [text for same in kept.values() for text in same]


def _button_around(text: Layer, plates: list[Layer], layout: Layout) -> Box | None:
    def is_button_sized(box: Box) -> bool:
        return box.height <= LARGEST_BUTTON_PX * layout.density and box.width <= WIDEST_BUTTON_PX * layout.density

    wrappers = [outer for outer in (text, *text.ancestors()) if is_button_sized(outer.box)]
    for outer in wrappers:
        words = split_name(f"{outer.name} {outer.component}") if outer is not text or outer.clickable else []
        if FIELD_WORDS.intersection(words) and not BUTTON_WORDS.intersection(words):
            return None
        if BUTTON_WORDS.intersection(words) and _holds_one_label(outer.box, text, layout):
            return outer.box
    if not plates or not is_button_sized(plate := plates[0].box) or plate.height < 18 * layout.density:
        return None
    if segment := _segment_of(text, plate, layout):
        return segment
    # A button centres its label, give or take an icon; a field's text starts at the left.
    centred = abs(plate.centre[0] - text.box.centre[0]) <= 18 * layout.density
    level = abs(plate.centre[1] - text.box.centre[1]) <= 5 * layout.density
    screen = layout.screen_at(plate)
    is_title_bar = screen is not None and plate.width >= 0.97 * screen.width
    return plate if centred and level and not is_title_bar and _holds_one_label(plate, text, layout) else None


def _segment_of(text: Layer, plate: Box, layout: Layout) -> Box | None:
    """Its share of a segmented button, whose labels are centred in equal parts of one plate."""
    count = len({other.text for other in layout.texts_near(plate) if plate.holds(*other.box.centre)})
    if count < 2:
        return None
    width = plate.width / count
    segment = plate._replace(x=plate.x + (text.box.centre[0] - plate.x) // width * width, width=width)
    return segment if dist(segment.centre, text.box.centre) <= 5 * layout.density else None


def _holds_one_label(box: Box, text: Layer, layout: Layout) -> bool:
    return all(other.text == text.text or not box.holds(*other.box.centre) for other in layout.texts_near(box))


def _menu_items(panel: Layer, texts: list[Layer], density: float) -> list[Layer]:
    """A menu is a narrow panel filled from top to bottom with labels of one size in one column."""
    columns = defaultdict(list)
    for text in texts:
        columns[round(text.box.x / (6 * density)), round(text.font_size)].append(text)
    fullest = max(columns.values(), key=len)
    items = sorted(fullest, key=lambda text: text.box.y)
    named_as_menu = any("menu" in split_name(layer.name) for layer in (panel, *list(panel.ancestors())[:1]))
    if panel.box.width > WIDEST_MENU_PX * density or len(items) < (2 if named_as_menu else 3):
        return []
    steps_px = [(below.box.y - above.box.y) / density for above, below in pairwise(items)]
    filled = (items[-1].box.bottom - items[0].box.y) / panel.box.height
    return items if min(steps_px) >= 20 and (named_as_menu or (filled >= 0.5 and max(steps_px) <= 90)) else []
