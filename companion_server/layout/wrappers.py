"""The layers that make one control with a layer: its padding, its hit area, its button."""

from itertools import takewhile
from math import dist

from companion_server.core.scene import Layer
from companion_server.text.placeholders import is_written

BUTTON_MARGIN = 1.25
"""How far a button may reach beyond its icon or text, as a share of that one's size."""
LARGEST_BUTTON = 5
"""How many times the size of its icon or text a button may be, when it is centred on that."""


def with_wrappers(layer: Layer) -> list[Layer]:
    """The layer, then those around it that hold little else."""
    size = layer.box.height if layer.text else layer.box.long_side
    reach = layer.box.grown(BUTTON_MARGIN * size)

    def wraps(outer: Layer) -> bool:
        is_centred = dist(outer.box.centre, layer.box.centre) <= size / 4
        return reach.encloses(outer.box) or (is_centred and outer.box.long_side <= LARGEST_BUTTON * size)

    return [layer, *takewhile(wraps, layer.ancestors())]


def title_holder(layer: Layer) -> Layer:
    """The layer whose title counts for this one: itself or a wrapper. A person's title comes before any other."""
    titled = [one for one in with_wrappers(layer) if one.title]
    return next((one for one in titled if is_written(one.title)), titled[0] if titled else layer)


def attached_text(layer: Layer | None) -> tuple[str, str]:
    """A layer's title and description, unless they are placeholders or what an exporter left there."""
    holder = layer and title_holder(layer)
    texts = (holder.title, holder.description) if holder else ("", "")
    title, description = (text if is_written(text) else "" for text in texts)
    return title, description
