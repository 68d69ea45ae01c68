"""What the tip writer returns, and what a team tells it."""

from typing import Literal

from msgspec import Struct

from companion_server.core.geometry import Box

TipSource = Literal["team-file", "accepted", "imported", "design", "usage", "library", "label", "draft"]
"""Where the text comes from. "label" means that there was nothing to add to the label or the icon's name."""

Part = Literal["tooltip", "infotip"]
PARTS: tuple[Part, ...] = ("tooltip", "infotip")

Scope = Literal["everywhere", "screen", "section", "design", "beside", "control"]
"""Which controls with the same label an edit holds for. `CONTEXT_OF` says what they must share."""

CONTEXT_OF: dict[Scope, tuple[str, ...]] = {
    "everywhere": (),
    "screen": ("screen",),
    "section": ("screen", "menu"),
    "design": ("design",),
    "beside": ("beside",),
    "control": ("design", "key"),
}


class Tip(Struct, kw_only=True):
    label: str
    """The control's text; for an icon alone, our own name for the control. An accepted edit is remembered under it."""
    tooltip: str
    infotip: str | None
    """None when there is nothing trustworthy to say."""
    confidence: float
    """The probability that the text is right: an icon's tooltip, or a text control's infotip."""
    source: TipSource
    alternatives: list[str] = []
    """Other infotips to choose from."""
    other_tooltips: list[str] = []
    preselected: bool = False
    """Whether the icon's tooltip, or the text control's infotip, is sure enough to be filled in unpicked."""
    familiar: bool = False
    """Whether the control is so well known that it needs no infotip."""
    note: str | None = None
    title: str = ""
    """The title that the control has in the design."""
    teams_parts: list[Part] = []
    """The parts that are the team's wording."""
    menu: str = ""
    screen: str = ""
    beside: str = ""
    """The words on an icon's own line, such as a stepper's "Delay"."""
    design: str = ""
    key: str = ""
    """Names this control in hand-off files, and stays the same from run to run."""
    scope: Scope = "everywhere"
    """The scope of the team's wording, or else the one that we propose for an edit."""


class Wording(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A team's own text for a label or an icon's name. It holds where all of its context does, as a Tip gives it."""

    label: str
    menu: str = ""
    screen: str = ""
    beside: str = ""
    design: str = ""
    key: str = ""
    tooltip: str = ""
    infotip: str | None = None
    """Empty when the control is to have none. None leaves it to other wording, or to us."""

    @property
    def texts(self) -> dict[Part, str]:
        """The text of each part that this wording has a say on."""
        texts: dict[Part, str | None] = {"tooltip": self.tooltip or None, "infotip": self.infotip}
        return {part: text for part, text in texts.items() if text is not None}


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
    """The layer that the tooltip belongs to. That may be neither an icon nor a text control: an avatar, say."""
    placeholder: bool = False
    hidden: bool = False
