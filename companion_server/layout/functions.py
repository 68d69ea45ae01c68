"""Chooses each icon's function from what its design says: a mark, a label, a tooltip or a name."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from companion_server.core.scene import Layer
from companion_server.layout.records import PlacedIcon
from companion_server.layout.wrappers import with_wrappers
from companion_server.meaning.functions import understand
from companion_server.meaning.stated import function_in_label, function_in_name, function_in_tooltip
from companion_server.meaning.words import words
from companion_server.results.ratings import FunctionSource

LIST_ROWS = 3
"""One drawing beside this many different labels is the bullet of a list, whose labels are content."""

Stated = tuple[str | None, FunctionSource | None]


def with_functions(icons: Sequence[PlacedIcon], menu_items: Container[int]) -> Iterator[PlacedIcon]:
    """The icons, each with its function. `menu_items` are the indices of those in a menu or a sidebar."""
    bullets = _bullets(icons)
    for row, icon in enumerate(icons):
        drawn = next((tooltip.text for tooltip in reversed(icon.tooltips) if not tooltip.placeholder), None)
        is_bullet, is_menu_item = icon.drawing_id in bullets, row in menu_items
        of_label = _function_beside(icon, icon.label, is_menu_item) if icon.label and not is_bullet else None
        layers = with_wrappers(icon.layer) if icon.layer else []
        function, source = _function_of(layers, of_label, drawn)
        # A tooltip there belongs to the row, as the label does.
        only_attends = source == "tooltip" and icon.label and (is_bullet or _may_attend(icon, is_menu_item))
        is_stated = source == "designer" or not (only_attends or icon.role == "decoration")
        yield replace(icon, function=function, function_source=source) if is_stated else icon


def _bullets(icons: Sequence[PlacedIcon]) -> set[int]:
    labels = defaultdict(set)
    for icon in icons:
        if icon.label:
            labels[icon.drawing_id].add(icon.label)
    return {drawing_id for drawing_id, beside in labels.items() if len(beside) >= LIST_ROWS}


def function_of_layer(layer: Layer) -> str | None:
    """The function stated for a layer that the designer picked, whether or not it was found as an icon."""
    return _function_of(with_wrappers(layer))[0]


def _function_of(layers: list[Layer], of_label: str | None = None, tooltip: str | None = None) -> Stated:
    def most_trusted_first() -> Iterator[Stated]:
        yield from ((layer.marks.function, "designer") for layer in layers)
        yield of_label, "label"
        yield tooltip and function_in_tooltip(tooltip), "tooltip"
        for layer in (layer for layer in layers if not layer.title_is_ours):
            # Icon sets title their files with a name, such as `ic_delete_24`, where a designer writes a tooltip.
            if re.fullmatch(r"\S*[-_]\S*", layer.title):
                yield function_in_name(layer.title), "layer"
            else:
                yield function_in_tooltip(layer.title), "tooltip"
        yield from ((function_in_name(layer.name), "layer") for layer in layers if layer.name != layer.component)
        yield from ((function_in_name(layer.component), "component") for layer in layers)

    return next((stated for stated in most_trusted_first() if stated[0]), (None, None))


def _function_beside(icon: PlacedIcon, label: str, is_menu_item: bool) -> str | None:
    """The function that a label gives its icon.

    A chevron depicts "Next", but only accompanies "Privacy". The library knows labels that nobody else does.
    """
    if icon.copy and any(own.stands_for(label) for own in icon.copy.icons):
        return label
    stated = function_in_label(label)
    if stated and _may_attend(icon, is_menu_item):
        intent = understand(stated)
        return stated if intent and icon.drawing in intent.usual else None
    return stated


def _may_attend(icon: PlacedIcon, is_menu_item: bool) -> bool:
    return icon.drawing in words().affordances | words().beside_content and not is_menu_item
