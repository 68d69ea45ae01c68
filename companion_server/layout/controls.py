"""Finds text buttons and menu items."""

import re
from collections import defaultdict
from math import dist

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.detection.layer_index import (
    LARGEST_BUTTON_PX,
    WIDEST_BUTTON_PX,
    WIDEST_MENU_PX,
    LayerIndex,
    is_asked_for,
    is_menu,
)
from companion_server.layout.name_hints import hints_of
from companion_server.layout.records import TextControl
from companion_server.layout.screens import Screens
from companion_server.layout.shadows import copies_of
from companion_server.results.review import ControlKind
from companion_server.text.layer_names import split_name

MOST_WORDS = 5
SIZE_ERROR_OF_READING = 0.15
_COMMAND = re.compile(r"(?!Ctrl|Shift|Alt\+)[^\W\d](?:[^.,?!@\n]|\.(?=\w))+(?:\.\.\.)?")
"""Text that starts with a letter, and is neither a shortcut nor a sentence."""


def find_controls(screens: Screens) -> list[TextControl]:
    index = screens.index
    controls, listed = [], defaultdict(list)
    for text in filter(_reads_as_command, index.texts):
        in_front = max(copies_of(text, index.texts_near(text.box)), key=index.order.__getitem__)
        if text is not in_front or index.is_covered(text):
            continue
        surfaces = index.surfaces_under(text.box, text)
        panels = (one for one in surfaces if one.box.height > 2.5 * text.box.height + 20 * index.density)
        if button := _button_around(text, surfaces, screens):
            controls.append(_control(text, button, "button", screens))
        elif panel := next(panels, None):
            listed[panel].append(text)
    for panel, texts in listed.items():
        for text in _menu_items(panel, texts, index):
            row = text.box.grown(4 * index.density)._replace(x=panel.box.x, width=panel.box.width)
            controls.append(_control(text, row, "menu-item", screens))
    asked_for = (control for control in controls if is_asked_for(control.box, index.scene))
    return sorted(asked_for, key=lambda control: (control.box.y, control.box.x))


def _control(text: Layer, box: Box, kind: ControlKind, screens: Screens) -> TextControl:
    label = " ".join(text.text.split())
    return TextControl(box=box.rounded(), label=label, layer=text, kind=kind, screen=screens.at(box))


def _reads_as_command(text: Layer) -> bool:
    words = text.text.strip()
    is_initials = len(words) == 2 and words.isupper() and words != "OK"
    return bool(_COMMAND.fullmatch(words)) and len(words.split()) <= MOST_WORDS and not is_initials


def _button_around(text: Layer, surfaces: list[Layer], screens: Screens) -> Box | None:
    index = screens.index

    def is_button_sized(box: Box) -> bool:
        return box.height <= LARGEST_BUTTON_PX * index.density and box.width <= WIDEST_BUTTON_PX * index.density

    wrappers = [outer for outer in (text, *text.ancestors()) if is_button_sized(outer.box)]
    for outer in wrappers:
        hints = hints_of(outer) if outer is not text or outer.clickable else set()
        if hints & {"field", "tag"} and "button" not in hints:
            return None
        if "button" in hints and _holds_one_label(outer.box, text, index):
            return outer.box
    if not surfaces or not is_button_sized(surface := surfaces[0].box) or surface.height < 18 * index.density:
        return None
    if segment := _segment_of(text, surface, index):
        return segment
    # A button centres its label, give or take an icon; a field's text starts at the left.
    centred = abs(surface.centre[0] - text.box.centre[0]) <= 18 * index.density
    level = abs(surface.centre[1] - text.box.centre[1]) <= 5 * index.density
    screen = screens.at(surface)
    is_title_bar = screen is not None and surface.width >= 0.97 * screen.width
    return surface if centred and level and not is_title_bar and _holds_one_label(surface, text, index) else None


def _segment_of(text: Layer, surface: Box, index: LayerIndex) -> Box | None:
    """A label's share of a segmented button, whose labels are centred in equal parts of one surface."""
    count = len({other.text for other in index.texts_near(surface) if surface.holds(*other.box.centre)})
    if count < 2:
        return None
    width = surface.width / count
    segment = surface._replace(x=surface.x + (text.box.centre[0] - surface.x) // width * width, width=width)
    return segment if dist(segment.centre, text.box.centre) <= 5 * index.density else None


def _holds_one_label(box: Box, text: Layer, index: LayerIndex) -> bool:
    return all(other.text == text.text or not box.holds(*other.box.centre) for other in index.texts_near(box))


def _menu_items(panel: Layer, texts: list[Layer], index: LayerIndex) -> list[Layer]:
    """The panel's fullest column of labels of one size, if that makes the panel a menu."""
    if panel.box.width > WIDEST_MENU_PX * index.density:
        return []

    def column_of(first: Layer) -> list[Layer]:
        slack = SIZE_ERROR_OF_READING * first.font_size if first in index.from_pixels else index.density / 2
        flush = (text for text in texts if abs(text.box.x - first.box.x) <= 3 * index.density)
        return [text for text in flush if abs(text.font_size - first.font_size) <= slack]

    items = max(map(column_of, texts), key=len)
    named_so = any("menu" in split_name(layer.name) for layer in (panel, *list(panel.ancestors())[:1]))
    return items if is_menu(panel.box, [item.box for item in items], index.density, named_so=named_so) else []
