"""What a client may ask. The type argument of each request's base is its reply.

The companion keeps no design between requests, so each carries its own. The same design always gives the same icons
and controls in the same order, which lets a later request name them by their index in an earlier Review.
"""

from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from companion_server.core.geometry import Box
from companion_server.protocol.designs import Design, IconFile, IconSource, SentTeam, SvgDesign
from companion_server.protocol.edits import ChosenFinding, ChosenWording, TooltipOptions
from companion_server.protocol.menu import MenuOptions
from companion_server.protocol.replies import (
    Checked,
    Choices,
    Compared,
    Done,
    Drafted,
    Drawn,
    Edits,
    File,
    Fixes,
    Held,
    IconsFolder,
    Lent,
    LibraryInUse,
    MenuDone,
    PanelLink,
    Placed,
    Rated,
    Reply,
    Suggested,
    Welcome,
    WordingState,
)
from companion_server.results.ratings import Audience, Unread
from companion_server.results.tips import Scope

ReplyT = TypeVar("ReplyT", bound=Reply)

Designs = Annotated[list[Design], Meta(min_length=1)]
Phrase = Annotated[str, Meta(max_length=1000)]


class Asking(Struct, Generic[ReplyT], tag_field="type", kw_only=True, forbid_unknown_fields=True):
    pass


class TeamAsking(Asking[ReplyT], kw_only=True):
    team: SentTeam | None = None
    """The text of the team file. Without it, the one in the companion's home applies."""


class Hello(Asking[Welcome], tag="hello", kw_only=True):
    """The handshake. Like `stop`, it is answered whatever the client's protocol."""


class ListChoices(Asking[Choices], tag="choices", kw_only=True):
    """What to offer in the audience selector and the function field."""


class Check(TeamAsking[Checked], tag="check", kw_only=True):
    """Checks designs as one run, with the findings that span them. One that cannot be read does not stop the rest."""

    designs: Designs
    audience: Audience = "everyone"
    pixels_only: bool = False
    thumbnails: bool = False
    preview: bool = False
    overlay: Literal["findings", "boxes"] | None = None
    """With "boxes", every icon's box and name are drawn as well as the findings."""
    legend: bool = True
    renames: bool = False
    first_answer: bool = False
    """Whether to send, in a `progress`, what is known before the second opinions and the tips."""


class FillTooltips(TeamAsking[Edits], tag="fill-tooltips", kw_only=True):
    design: Design
    options: TooltipOptions


class FixFindings(TeamAsking[Fixes], tag="fix-findings", kw_only=True):
    """The edits for findings of an earlier check. It takes all the designs of that run, as a finding may span them."""

    designs: Designs
    chosen: list[list[ChosenFinding]]
    """The findings to fix in each design."""
    audience: Audience = "everyone"


class Rate(TeamAsking[Rated], tag="rate", kw_only=True):
    icon: IconSource
    audience: Audience = "everyone"
    every_audience: bool = False
    references: bool = False
    previous: bytes | None = None
    """The `snapshot` of an earlier reply."""
    box: Box | None = None
    """Where the icon is on the canvas. With it, the reply has shapes to draw there."""


class Compare(TeamAsking[Compared], tag="compare", kw_only=True):
    """Reviews one set: the given icons, and those that are found in the given designs."""

    icons: list[IconFile] = []
    designs: list[Design] = []
    audience: Audience = "everyone"
    size_px: Annotated[float, Meta(ge=8, le=512)] = 24
    pictures: bool = False
    """Adds thumbnails, the map's drawings and references."""
    unread: list[Unread] = []
    """What the host had to leave out, for the review and its report to name."""


class SuggestTip(TeamAsking[Suggested], tag="tip", kw_only=True):
    """Asks for a tip, given a label, an icon's name or both."""

    label: Phrase = ""
    icon: Phrase = ""
    menu: Phrase = ""
    screen: Phrase = ""
    nearby: list[Phrase] = []


class SuggestLayerTip(TeamAsking[Suggested], tag="layer-tip", kw_only=True):
    """A tip for a text layer, in the context that the design gives it."""

    design: Design
    layer: str


class Remember(Asking[Done], tag="remember", kw_only=True):
    """Stores an accepted edit, given the label and context of its Tip. It is on disk when the reply comes."""

    label: Phrase
    menu: Phrase = ""
    screen: Phrase = ""
    beside: Phrase = ""
    design: Phrase = ""
    key: Phrase = ""
    scope: Scope = "section"
    tooltip: Phrase = ""
    infotip: Phrase | None = None
    """The accepted infotip. Empty when the control is to have none."""


class AskWordingState(Asking[WordingState], tag="wording-state", kw_only=True):
    """Asks whether the stored wording has changed. It is cheap enough to ask every few seconds."""


class DraftTip(TeamAsking[Drafted], tag="draft-tip", kw_only=True):
    """Sends this text, and the team's nearest wording, to the model that the user has set. It fails without one."""

    label: Phrase
    menu: Phrase = ""
    screen: Phrase = ""
    nearby: list[Phrase] = []


class HandOff(TeamAsking[File], tag="hand-off", kw_only=True):
    """Every tooltip and accessible name of the designs."""

    designs: Designs
    format: Literal["csv", "json"]
    chosen: list[list[ChosenWording]] = []
    """For each design, the designer's text where it differs from ours."""


class CheckReport(TeamAsking[File], tag="check-report", kw_only=True):
    designs: Designs
    title: Phrase = ""
    audience: Audience = "everyone"


class SetReport(Asking[File], tag="set-report", kw_only=True):
    compare: Compare
    title: Phrase = ""
    format: Literal["html", "pdf"] = "html"


class DrawPart(Asking[Drawn], tag="draw-part", kw_only=True):
    """A part of a design, sharper than its preview."""

    design: Design
    box: Box
    scale: Annotated[float, Meta(gt=0)]
    """Pixels to a scene unit."""


class SaveCorrections(Asking[File], tag="save-corrections", kw_only=True):
    """The design's markings, as the file that `glyphwise check` reads beside it."""

    design: Design


class PlaceCorrections(Asking[Placed], tag="place-corrections", kw_only=True):
    """Finds where saved corrections belong in a design, which may have been moved or rescaled since."""

    design: Design
    corrections: bytes


class RunMenu(TeamAsking[MenuDone], tag="menu", kw_only=True):
    """Carries out one entry of Inkscape's menu."""

    design: SvgDesign
    options: MenuOptions


class ShowLibrary(TeamAsking[LibraryInUse], tag="library", kw_only=True):
    """Which library a check would use."""


class ChooseLibrary(Asking[Done], tag="choose-library", kw_only=True):
    """Stores a library in the home, in the place of the last one."""

    name: Phrase
    files: list[IconFile]
    """Icons and sheets, named by their paths within the library: `arrows/back.svg`."""


class RemoveLibrary(Asking[Done], tag="remove-library", kw_only=True):
    """Removes the library that was chosen."""


class FindIconsFolder(Asking[IconsFolder], tag="icons-folder", kw_only=True):
    """Reads `icons_folder` from a team file's text, for a client that cannot parse TOML."""

    team: str


class LendLibrary(Asking[Lent], tag="lend-library", kw_only=True):
    """Gives the companion the icons of a team file's folder. Without `files`, asks whether it holds them already."""

    place: Phrase
    """Any text that stands for the folder. It is never opened."""
    version: Phrase
    """Any text that changes when a file does."""
    name: Phrase = ""
    files: list[IconFile] | None = None


class OpenPanel(TeamAsking[PanelLink], tag="open-panel", kw_only=True):
    """Gives a link that opens the panel in a browser, and holds the designs for it for a few minutes."""

    designs: list[Design] = []


class FetchHeld(Asking[Held], tag="held", kw_only=True):
    """A browser panel asks for the designs that came with its link, and checks them as if they had been dropped."""


class Cancel(Asking[Done], tag="cancel", kw_only=True):
    """Makes this websocket's call with that id fail as `cancelled`, unless it has been answered."""

    id: int


class Stop(Asking[Done], tag="stop", kw_only=True):
    pass


Request = (
    Hello
    | ListChoices
    | Check
    | FillTooltips
    | FixFindings
    | Rate
    | Compare
    | SuggestTip
    | SuggestLayerTip
    | Remember
    | AskWordingState
    | DraftTip
    | HandOff
    | CheckReport
    | SetReport
    | DrawPart
    | SaveCorrections
    | PlaceCorrections
    | RunMenu
    | ShowLibrary
    | ChooseLibrary
    | RemoveLibrary
    | FindIconsFolder
    | LendLibrary
    | OpenPanel
    | FetchHeld
    | Cancel
    | Stop
)
