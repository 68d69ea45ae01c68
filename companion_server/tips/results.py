"""What the tip writer returns."""

from msgspec import Struct

from companion_server.geometry import Box


class Tip(Struct, kw_only=True):
    label: str
    tooltip: str
    infotip: str | None
    """None when there is nothing trustworthy to say."""
    confidence: float
    source: str
    alternatives: list[str] = []
    preselected: bool = False
    """Confident enough to be filled in without being picked."""
    note: str | None = None
    key: str = ""
    """Names this control in hand-off files, and stays the same from run to run."""


class ExistingTooltip(Struct, kw_only=True):
    """A tooltip that is already drawn in the mockup."""

    box: Box
    text: str
    text_layers: list[str]
    """The text, then its shadow copies."""
    bubble_layer: str | None = None
    icon: int | None = None
    control: int | None = None
    placeholder: bool = False
    hidden: bool = False
