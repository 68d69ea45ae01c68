"""Chooses each icon's function in a design, and rates it for that."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from companion_server.analysis import Analysis
from companion_server.core.scene import Layer
from companion_server.meaning import lexicon
from companion_server.meaning.functions import understand
from companion_server.meaning.stated import function_in_label, function_in_name, function_in_tooltip
from companion_server.meaning.words import words
from companion_server.rating.rater import rate
from companion_server.results.ratings import Audience, FunctionSource
from companion_server.results.review import Icon
from companion_server.store.team import Team

LIST_ROWS = 3
"""One drawing beside this many different labels is the bullet of a list, whose labels are content."""

WRAPPER_REACH = 3.0
"""How many times the size of its icon a button may be."""

Stated = tuple[str | None, FunctionSource | None]


def rate_icons(analysis: Analysis, team: Team, *, audience: Audience = "everyone") -> None:
    """Fills each icon's rating. The icons' labels and the drawn tooltips must be known."""
    icons = analysis.review.icons
    bullets = _bullets(icons)
    drawn = {tooltip.icon: tooltip.text for tooltip in analysis.review.tooltips if not tooltip.placeholder}
    chosen = []
    for index, (icon, layer) in enumerate(zip(icons, analysis.layers, strict=True)):
        label = icon.label if first_drawn(icons, index) not in bullets else None
        chosen.append(_function_of_icon(icon, layer, label, drawn.get(index), team))
    ratings = rate(analysis.codes, [function for function, _ in chosen], team, audience=audience)
    for icon, rating, (_, source) in zip(icons, ratings, chosen, strict=True):
        rating.function_source = source
        icon.rating = rating


def first_drawn(icons: list[Icon], index: int) -> int:
    """The same for all repeats of a drawing."""
    first = icons[index].repeat_of
    return index if first is None else first


def _bullets(icons: list[Icon]) -> set[int]:
    labels = defaultdict(set)
    for index, icon in enumerate(icons):
        if icon.label:
            labels[first_drawn(icons, index)].add(icon.label)
    return {first for first, beside in labels.items() if len(beside) >= LIST_ROWS}


def function_of_layer(layer: Layer) -> str | None:
    """For a layer that the designer picked, whether or not it was found as an icon."""
    return _function_of(_with_wrappers(layer, layer.box.long_side * WRAPPER_REACH))[0]


def _function_of_icon(icon: Icon, layer: Layer | None, label: str | None, tooltip: str | None, team: Team) -> Stated:
    button = icon.target.long_side if icon.target and not icon.label else 0
    layers = _with_wrappers(layer, max(icon.box.long_side * WRAPPER_REACH, button)) if layer else []
    stated = _function_of(layers, label and _function_beside(icon, label, team), tooltip)
    return stated if icon.role != "decoration" or stated[1] == "designer" else (None, None)


def _with_wrappers(layer: Layer, reach: float) -> list[Layer]:
    """The layer, and those around it that hold little else."""
    return [layer, *takewhile(lambda outer: outer.box.long_side <= reach, layer.ancestors())]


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


def _function_beside(icon: Icon, label: str, team: Team) -> str | None:
    """A chevron depicts "Next", but only accompanies "Privacy". "Dogs" is content, unless it stands beside a dog."""
    stated = function_in_label(label)
    if stated and icon.drawing not in words().affordances:
        return stated
    intent = understand(label, team) if stated or lexicon.is_curated(label) else None
    return (stated or label) if intent and icon.drawing in intent.drawings else None
