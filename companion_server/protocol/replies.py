"""What the companion answers."""

from msgspec import Struct, field

from companion_server.protocol.designs import Design, Marking, PlacedPicture, SentTeam
from companion_server.protocol.edits import Edit, Overlay, Shape
from companion_server.protocol.menu import MenuResult
from companion_server.results.library import LibrarySummary
from companion_server.results.ratings import AudienceChoice, Rating, Reference, Revision, SetReview
from companion_server.results.review import Review, RuleSummary
from companion_server.results.tips import Tip


class _Reply(Struct, tag_field="type", kw_only=True):
    pass


class Welcome(_Reply, tag="welcome", kw_only=True):
    version: str
    protocol: int
    pid: int
    pass_: str | None = field(default=None, name="pass")
    """The secret with which a browser panel connects from now on. Other clients get none."""


class Choices(_Reply, tag="choices", kw_only=True):
    audiences: list[AudienceChoice]
    functions: list[str]
    """The functions that are known best, for autocompletion. Any other may be typed."""
    rules: list[RuleSummary]


class CheckedDesign(Struct, kw_only=True):
    """The result for one design. Either `error` or `review` is set."""

    review: Review | None = None
    error: str | None = None
    preview: PlacedPicture | None = None
    overlay: Overlay | None = None
    renames: list[Edit] = []
    ignored: int = 0
    """How many findings the designer's marks keep out of the review."""


class Checked(_Reply, tag="checked", kw_only=True):
    designs: list[CheckedDesign]
    """The results, in the order of the request."""


class Edits(_Reply, tag="edits", kw_only=True):
    edits: list[Edit]


class Fixes(_Reply, tag="fixes", kw_only=True):
    edits: list[list[Edit]]
    """The edits for each design."""
    left: list[str] = []
    """A sentence for each reason why something that was chosen has no edit."""


class Rated(_Reply, tag="rated", kw_only=True):
    rating: Rating
    thumbnail: bytes
    """A PNG of what was rated, on a backdrop against which it shows."""
    snapshot: bytes
    """A small PNG for the host to keep in the document, and to send as `previous` next time."""
    by_audience: list[Rating] = []
    references: list[Reference] = []
    revision: Revision | None = None
    card: list[Shape] = []
    """The levels and references, to draw beside the request's `box`."""
    marks: list[Shape] = []
    """The revision marks, to draw over the request's `box`."""


class Compared(_Reply, tag="compared", kw_only=True):
    review: SetReview
    """The request's `icons`, then those found in its designs, in order. `file` is the `name` that they came with.

    What could not be read is in `unread` instead.
    """


class Suggested(_Reply, tag="suggested", kw_only=True):
    tip: Tip


class WordingState(_Reply, tag="wording-state", kw_only=True):
    revision: str
    """A text that changes whenever the stored wording does, in any process."""
    model: str | None
    """The user's own model and where it runs, such as "llama3.2 at localhost:11434". None while they have set none."""


class Drafted(_Reply, tag="drafted", kw_only=True):
    infotip: str


class File(_Reply, tag="file", kw_only=True):
    """A file for the client to save."""

    name: str
    media_type: str
    data: bytes


class Drawn(_Reply, tag="drawn", kw_only=True):
    picture: PlacedPicture


class Placed(_Reply, tag="placed", kw_only=True):
    markings: list[Marking] | None
    """The markings in their saved order. None when they were made on another design."""


class MenuDone(_Reply, tag="menu-result", kw_only=True):
    result: MenuResult


class LibraryInUse(_Reply, tag="library-in-use", kw_only=True):
    library: LibrarySummary | None


class IconsFolder(_Reply, tag="icons-folder", kw_only=True):
    path: str | None
    """The folder as the team file spells it."""


class Lent(_Reply, tag="lent", kw_only=True):
    held: bool


class PanelLink(_Reply, tag="panel-link", kw_only=True):
    url: str
    """A link that works once, within a minute."""


class Held(_Reply, tag="held", kw_only=True):
    designs: list[Design]
    """The designs that came with the link. Empty when none did, or their time is up."""
    team: SentTeam | None = None


class Done(_Reply, tag="done", kw_only=True):
    pass


class Progress(_Reply, tag="progress", kw_only=True):
    """How far a call has got. A websocket may send it any number of times before the reply."""

    done: int
    total: int
    first_answer: Checked | None = None
    """The icons of a check that asked for it, with no tips or renames, and only the findings that are sure to stay."""


class Failure(_Reply, tag="failure", kw_only=True):
    """Why a call failed. It may take the place of any reply."""

    code: str
    """bad-input, too-large, bad-store, failed, bad-message, wrong-protocol, forbidden, busy, cancelled or bug."""
    message: str
    """One sentence for the designer; for a bug, a report to paste."""


Reply = (
    Welcome
    | Choices
    | Checked
    | Edits
    | Fixes
    | Rated
    | Compared
    | Suggested
    | WordingState
    | Drafted
    | File
    | Drawn
    | Placed
    | MenuDone
    | LibraryInUse
    | IconsFolder
    | Lent
    | PanelLink
    | Held
    | Done
    | Progress
    | Failure
)
