"""What the tip writer returns, and what a team tells it."""

from typing import Literal

from msgspec import Struct

from companion_server.core.geometry import Box

TipSource = Literal["team-file", "accepted", "imported", "library", "label"]
"""Where the text comes from. "label" means that there was nothing to add to the label or the icon's name."""


class Tip(Struct, kw_only=True):
    label: str
    """The control's text; for an icon alone, our own name for the control. An accepted edit is remembered under it."""
    tooltip: str
    infotip: str | None
    """None when there is nothing trustworthy to say."""
    confidence: float
    source: TipSource
    alternatives: list[str] = []
    preselected: bool = False
    """Confident enough to be filled in without being picked: an icon's tooltip, or a text control's infotip."""
    familiar: bool = False
    """So well known that it needs no infotip."""
    note: str | None = None
    menu: str = ""
    screen: str = ""
    """With `menu`, the context in which an accepted edit is remembered."""
    key: str = ""
    """Names this control in hand-off files, and stays the same from run to run."""


class Wording(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A team's own text for a label or an icon's name. Without a menu or a screen it holds everywhere."""

    label: str
    menu: str = ""
    screen: str = ""
    tooltip: str = ""
    infotip: str = ""


class ExistingTooltip(Struct, frozen=True, kw_only=True):
    """A tooltip that is already drawn in the mockup."""

    box: Box
    text: str
    text_layers: list[str]
    """The text, then its shadow copies."""
    body_layer: str | None = None
    """A second text under the first, as in a tooltip with a title and a body. It is for the infotip."""
    bubble_layer: str | None = None
    icon: int | None = None
    control: int | None = None
    anchor_layer: str | None = None
    """The layer that it belongs to. That may be neither an icon nor a text control: an avatar, say."""
    placeholder: bool = False
    hidden: bool = False
