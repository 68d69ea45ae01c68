"""What kind of thing a label names. "Empty Folder" is a command in a menu, and a name under a folder's picture."""

from collections import defaultdict
from math import dist
from typing import Literal

from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.layout.records import AnyControl, Layout, PlacedIcon, TextControl
from companion_server.text.layer_names import split_name
from companion_server.text.lexicon import Kind, kind_of
from companion_server.text.words import word_set, words_of
from companion_server.tips.readings import ALWAYS_VERBS

LabelKind = Literal["command", "button", "item", "setting", "place", "content", "caption"]
"""A command is known to be one, where a button only looks so, and a menu's item may be its heading. A place is an item
of a navigation bar. Content is a name, a badge or a table's cell. A caption is a low button, or a lone icon's text.
"""
ACTING: tuple[LabelKind, ...] = ("command", "button", "item", "caption")

SWITCH_REACH_PX = 16
LARGEST_SWITCH_PX = (56, 32)
CHECKBOX_PX = (12, 22)
SMALLEST_THUMBNAIL_PX = 30
LOWEST_BUTTON_PX = 26
TALLEST_BADGE_PX = 28
TOUCHING_PX = 2
LEAST_NAVIGATION_ITEMS = 3

_SWITCH_NAMES = word_set("checkbox checkbutton radio switch toggle")
_SWITCH_DRAWINGS = word_set("checkbox toggle")
_STATE_OPENERS = word_set("in not on out")
_NO_STATES = (ALWAYS_VERBS - {"new"}) | word_set("all back less more no ok")
_HOLDERS = frozenset({"folder", "file", "pdf", "zip file", "code file", "image", "note", "music", "movie", "user"})


class Kinds:
    def __init__(self, layout: Layout) -> None:
        self._density, self._groups = layout.density, layout.groups_of
        self._labelled = [icon for icon in layout.icons if icon.label]
        self._labelled_boxes = Boxes([icon.box for icon in self._labelled])
        self._labels_by_drawing: defaultdict[int, set[str | None]] = defaultdict(set)
        self._labels_by_name: defaultdict[str | None, set[str | None]] = defaultdict(set)
        for icon in self._labelled:
            self._labels_by_name[icon.drawing].add(icon.label)
            self._labels_by_drawing[icon.drawing_id].add(icon.label)
        switches = [icon.box for icon in layout.icons if icon.drawing in _SWITCH_DRAWINGS]
        self._switches = switches + [layer.box for layer in layout.scene.layers if self._is_switch(layer)]
        self._switch_boxes = Boxes(self._switches)
        self._surfaces = [layer.box for layer in layout.scene.layers if layer.painted and not layer.text]
        self._surface_boxes = Boxes(self._surfaces)

    def of(self, control: AnyControl) -> LabelKind:
        if isinstance(control, TextControl):
            if control.kind == "menu-item":
                return "setting" if self._has_switch(control.box) else "item"
            height_px = control.box.height / self._density
            if self._is_cell(control.box) or (height_px <= TALLEST_BADGE_PX and _names_a_state(control.label)):
                return "content"
            return "caption" if height_px < LOWEST_BUTTON_PX else "button"
        if self._has_switch(control.box):
            return "setting"
        if self._is_content(control):
            return "content"
        return "button" if control.shares_tip else "place" if self._is_in_navigation(control) else "caption"

    def of_text(self, text: Layer) -> LabelKind:
        return "setting" if self._has_switch(text.box) else "command"

    def _is_switch(self, layer: Layer) -> bool:
        width, height = (side * self._density for side in LARGEST_SWITCH_PX)
        if not layer.visible or layer.text or layer.box.width > width or layer.box.height > height:
            return False
        smallest, largest = (side * self._density for side in CHECKBOX_PX)
        is_box = (
            layer.hides
            and smallest <= layer.box.short_side
            and layer.box.long_side <= min(largest, 1.1 * layer.box.short_side)
        )
        if is_box and not self._labelled_boxes.near(layer.box, 0):
            return True
        return not _SWITCH_NAMES.isdisjoint(split_name(f"{layer.name} {layer.component}"))

    def _has_switch(self, box: Box) -> bool:
        near = self._switch_boxes.near(box, SWITCH_REACH_PX * self._density)
        return any(box.y <= self._switches[row].centre[1] <= box.bottom for row in near)

    def _is_cell(self, box: Box) -> bool:
        """Buttons may touch their like in a row. A table's cell also touches the next row, or a cell of that."""
        slack = TOUCHING_PX * self._density
        near = (self._surfaces[row] for row in self._surface_boxes.near(box, slack))
        others = [one for one in near if one.height <= 2 * box.height and one.shared_area(box.grown(-slack)) == 0]
        is_in_row = any(dist((one.y, one.height), (box.y, box.height)) <= slack for one in others)
        return is_in_row and any(one.x - slack <= box.x and box.right <= one.right + slack for one in others)

    def _is_content(self, icon: PlacedIcon) -> bool:
        """Whether the icon is a folder, a file or the like that is drawn large, or beside several names."""
        is_large = icon.box.long_side >= SMALLEST_THUMBNAIL_PX * self._density
        is_repeated = len(self._labels_by_drawing[icon.drawing_id]) > 1
        if icon.drawing in _HOLDERS:
            return is_large or is_repeated or len(self._labels_by_name[icon.drawing]) > 2
        return is_large and is_repeated

    def _is_in_navigation(self, icon: PlacedIcon) -> bool:
        """Whether the icon is in a line of labelled icons with no button around them."""
        groups = self._groups.get(icon, ())
        return any(sum(not one.shares_tip for one in group.icons) >= LEAST_NAVIGATION_ITEMS for group in groups)


def _names_a_state(label: str) -> bool:
    """Whether the label reads as a badge does: "Active", "Pending", "Shipped", "In progress"."""
    first, *rest = words_of(label) or [""]
    is_participle = first.endswith(("ed", "ing")) and len(first) > 5
    is_adjective = Kind.MODIFIER in kind_of(first) and first not in _NO_STATES
    return (is_participle or is_adjective) and (not rest or first in _STATE_OPENERS)
