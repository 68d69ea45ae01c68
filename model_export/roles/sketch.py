"""A design drawn as layers alone, with no pixels, so that thousands cost a few seconds."""

from dataclasses import dataclass, field
from random import Random

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, LayerKind
from companion_server.layout.role_evidence import drawings_by_kind, kind_of_drawing
from companion_server.results.review import Role
from companion_server.vision.vocabulary import vocabulary
from model_export.roles.designs import KnownIcon

UNNAMED_SHARE, MISNAMED_SHARE = 0.12, 0.04
PLAIN_SHAPES = ("onward", "dropdown", "back", "cross", "star", "tick", "step", "play")
"""The kinds that fill little of their square, and that the encoder seldom misreads."""
USABLE_KINDS = {
    **{"action": 9, "thing": 7, "attribute": 5, "counted": 2, "search": 1, "step": 1, "help": 1, "eye": 0.5},
    **{
        "star": 0.5,
        "play": 0.5,
        "picture": 0.5,
        "window": 0.4,
        "state": 0.3,
        "device": 0.3,
        "trend": 0.5,
        "arrow": 0.5,
    },
}
"""What stands for a command or a place, with how often."""

# Model-written.
COMMANDS = (
    "Add member,Back,More,Archive,Cancel,Clear error,Clear errors,Copy link,Create project,Delete,"
    "Delete selected,Discard,Dismiss error,Download report,Edit,Export,Hide errors,Ignore error,Import contacts,"
    "Invite,Move to folder,Open,Print,Rename,Report an error,Retry failed upload,Save,Send,Share,Sign out,"
    "Skip invalid rows,Upload 3 files"
)
NAMES = (
    "Account settings,Albums,Analytics,Billing,Calendar,Customers,Dashboard,Documents,Error log,Errors,Favourites,"
    "Help,Home,Inbox,Label,Library,Messages,Music,Notifications,Orders,Overview,Payment methods,Privacy,Projects,"
    "Reports,Security,Team,Top 10,Wi-Fi,Einstellungen,Início,Paramètres"
)
BAD_NEWS = (
    "Upload failed,Payment declined,Connection error,Error,Invalid password,Unable to connect,Could not save the file,"
    "Sync failed,Request rejected,Build failure,Error: the server did not answer in time,2 checks failed"
)
PROSE = (
    "Your changes have been saved and will appear shortly,This plan renews on the first of each month,"
    "We use this address only to send you receipts,A new version of the app is ready to install"
)
VALUES = (
    "3,12,128,2:05,4.8,1.2k,23 min,9:41,$24.99,+12%,-3.5%,Mar 4,12/03/2025,1.2 km,2 hours ago,ana@example.com,notes.pdf"
)
AMOUNTS = "3 bedrooms,12 comments,4 guests,120 reviews,45 minutes left,2 attachments"


@dataclass
class Sketch:
    """Widgets draw from `x` rightwards, on the line at `y`, and move `x` on."""

    chance: Random
    icon_px: float
    text_px: float
    has_frames: bool
    """Whether its buttons have bounds of their own even where nothing is painted."""
    x: float = 0
    y: float = 0
    layers: list[Layer] = field(default_factory=list)
    icons: list[KnownIcon] = field(default_factory=list)

    def maybe(self, share: float = 0.5) -> bool:
        return self.chance.random() < share

    def between(self, least: float, most: float) -> float:
        return self.chance.uniform(least, most)

    def skip(self, least: float, most: float) -> None:
        self.x += self.between(least, most)

    def phrase(self, *lists: str) -> str:
        return self.chance.choice(self.chance.choice(lists).split(","))

    def drawing(self, *kinds: str) -> str:
        kind = self.chance.choice(kinds or self.chance.choices(list(USABLE_KINDS), list(USABLE_KINDS.values())))
        return self.chance.choice(drawings_by_kind()[kind])

    def words_for(self, drawing: str) -> str:
        meanings = (drawing, *vocabulary()[drawing].means)
        return self.chance.choice(meanings).capitalize() if self.maybe(0.4) else self.phrase(COMMANDS, NAMES)

    def layer(self, kind: LayerKind, box: Box, name: str = "", *, painted: bool = True) -> Layer:
        self.layers.append(Layer(None, name, kind, box, painted=painted))
        return self.layers[-1]

    def strip(self, width: float, height: float, name: str = "") -> Layer:
        """A surface that starts here. `x` stays."""
        return self.layer("shape", Box(self.x, self.y - height / 2, width, height), name if self.maybe(0.3) else "")

    def text(self, words: str, size_px: float = 0, *, centre: tuple[float, float] | None = None) -> None:
        size_px = size_px or self.text_px
        width, height = 0.52 * size_px * len(words), size_px * self.between(0.72, 1.2)
        x, y = centre or (self.x + width / 2, self.y + self.between(-1.5, 1.5))
        layer = self.layer("text", Box(x - width / 2, y - height / 2, width, height))
        layer.text, layer.font_size = words, size_px
        self.x += 0 if centre else width

    def _side_of(self, drawing: str | None) -> float:
        return self.icon_px * self.between(0.5 if kind_of_drawing(drawing) in PLAIN_SHAPES else 0.82, 1.12)

    def icon(self, drawing: str | None, role: Role, side: float = 0, *, shaded: bool = False, name: str = "") -> Box:
        side = side or self._side_of(drawing)
        box = Box(self.x, self.y - side / 2, side, side)
        doubt = 0.3 if kind_of_drawing(drawing) in PLAIN_SHAPES else 1
        if self.maybe(doubt * (0.5 if shaded else UNNAMED_SHARE)):
            drawing = None
        elif self.maybe(doubt * MISNAMED_SHARE):
            drawing = self.drawing()
        self.icons.append(KnownIcon(box, self.layer("shape", box, name), drawing, shaded, (role,)))
        self.x += side
        return box

    def button(self, drawing: str, role: Role = "control", side: float = 0, *, plate: bool | None = None) -> Box:
        """An icon with padding, on a plate or in a frame or neither."""
        side = side or self._side_of(drawing)
        padding = self.between(3, 14)
        around = Box(self.x, self.y - side / 2 - padding, side + 2 * padding, side + 2 * padding)
        plate = self.maybe(0.35) if plate is None else plate
        name = "Button" if role == "control" and self.maybe(0.2) else ""
        frame = self.layer("frame", around, name, painted=plate) if plate or self.has_frames else None
        self.x += padding
        box = self.icon(drawing, role, side)
        self.layers[-1].parent = frame
        self.x += padding
        return box
