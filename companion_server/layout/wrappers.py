"""The layers that make one control with a layer: its padding, its hit area, its button."""

import re
from itertools import takewhile
from math import dist

from companion_server.core.scene import Layer
from companion_server.text.labels import is_placeholder

BUTTON_MARGIN = 1.25
"""How far a button may reach beyond its icon or text, as a share of that one's size."""
LARGEST_BUTTON = 5
"""How many times that size it may be, when it is centred on it."""

_FILE_NAME = re.compile(r"[a-z\d]+(?:[-_./][a-z\d]+)+")


def with_wrappers(layer: Layer) -> list[Layer]:
    """The layer, then those around it that hold little else."""
    size = layer.box.height if layer.text else layer.box.long_side
    reach = layer.box.grown(BUTTON_MARGIN * size)

    def wraps(outer: Layer) -> bool:
        is_centred = dist(outer.box.centre, layer.box.centre) <= size / 4
        return reach.encloses(outer.box) or (is_centred and outer.box.long_side <= LARGEST_BUTTON * size)

    return [layer, *takewhile(wraps, layer.ancestors())]


def title_holder(layer: Layer) -> Layer:
    """The layer whose title shows on this one: itself, or else a titled wrapper."""
    return next((one for one in with_wrappers(layer) if one.title), layer)


def attached_text(layer: Layer | None) -> tuple[str, str]:
    """A layer's title and description, unless they are placeholders or an icon set's name for it: `ic_delete_24`."""
    holder = layer and title_holder(layer)
    texts = (holder.title, holder.description) if holder else ("", "")
    title, description = ("" if is_placeholder(text) or _FILE_NAME.fullmatch(text) else text for text in texts)
    return title, description
