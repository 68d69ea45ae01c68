"""What rating returns. Scores are estimates from 1 to 5, never people's ratings."""

from bisect import bisect_right
from typing import Literal, NamedTuple, get_args

from msgspec import Struct

from companion_server.core.geometry import Box

Level = Literal["Very Bad", "Bad", "Neutral", "Good", "Very Good"]
Score = Literal["semantics", "familiarity"]
Audience = Literal["everyone", "adults", "elders", "technology", "business", "other"]
"""EvIcon's groups: by age (up to 50, 51 and over) and by occupation."""

Trait = Literal["stroke-weight", "optical-size", "fill", "colour"]
FunctionSource = Literal["designer", "label", "tooltip", "layer", "component", "file"]

LEVELS: tuple[Level, ...] = get_args(Level)
SCORES: tuple[Score, ...] = get_args(Score)
AUDIENCES: tuple[Audience, ...] = get_args(Audience)
NEUTRAL, GOOD = 2.5, 3.5
"""The scores at which these levels begin."""
PUT_BACK_COLOUR = "#7cc4fa"
TAKE_OUT_COLOUR = "#0b3d91"


def level_of(score: float) -> Level:
    return LEVELS[bisect_right((1.5, NEUTRAL, GOOD, 4.5), score)]


def in_tenths(score: float) -> str:
    """The score cut, not rounded, so that 3.48 is not shown as "3.5 Neutral"."""
    return f"{int(score * 10) / 10}"


class Reading(Struct):
    """Something that an icon may be taken for."""

    name: str
    share: float


class Source(Struct, frozen=True):
    """The icon of a public set, or of the team's library, that a drawing is a copy of."""

    set: str
    """Iconify's prefix, or "team"."""
    name: str
    title: str
    """What the set calls itself: "Lucide"."""


class Rating(Struct, frozen=True, kw_only=True):
    function: str | None
    semantics: float | None
    """How strongly the drawing reads as the function. None without a function that can be judged."""
    familiarity: float
    reads_as: list[Reading]
    """What the drawing reads as, the strongest first. Empty when it reads as nothing."""
    taken_for: str | None = None
    """The strongest reading, where that is clear enough to quote."""
    usual: list[str] = []
    """What is usually drawn for the function, the most usual first."""
    source: Source | None = None
    semantics_level: Level | None = None
    familiarity_level: Level = "Neutral"
    function_source: FunctionSource | None = None
    understood_as: str | None = None
    """The words of the function that were judged, where some were not known."""
    note: str | None = None
    """One sentence on why the function cannot be judged, or why a low score may not be the icon's fault."""
    audience: Audience = "everyone"
    from_study: list[Score] = []
    """The scores that were predicted from the team's own study."""


class AudienceChoice(Struct):
    """An entry of the audience selector."""

    id: Audience
    label: str
    explanation: str
    """One sentence that says where the audience's shift comes from."""


class Reference(Struct, kw_only=True):
    """A good icon for a function."""

    name: str
    set: str
    licence: str
    """An SPDX id; empty for the team's own icons."""
    svg: str
    """A whole document, which can be inserted as it is."""
    rating: Rating
    own: bool = False
    """Whether the icon is from the team's library."""


class Revision(Struct, kw_only=True):
    """An icon against its last checked version."""

    before: Rating
    after: Rating
    fell: list[Score]
    rose: list[Score]
    message: str
    changed: bool
    """Whether the shape differs by more than colour, size or stroke weight."""
    put_back: str = ""
    """SVG path data to fill in `PUT_BACK_COLOUR`, in pixels of the new picture. Empty unless a score fell."""
    take_out: str = ""
    """SVG path data to fill in `TAKE_OUT_COLOUR`, like `put_back`."""
    picture: bytes | None = None
    """A PNG of the new version with both marks, where a score fell."""


class MapPoint(Struct, kw_only=True):
    """A reference icon on the map. Both axes run from 0 to 1."""

    x: float
    y: float
    function: str
    name: str
    set: str
    top: bool = False
    """Whether this is one of the ten best for a function of the designer's set."""
    svg: str | None = None
    """The artwork, on request."""


class SetIcon(Struct, kw_only=True):
    file: str
    name: str
    """What to call the icon in a list."""
    rating: Rating
    place: tuple[float, float]
    """Where the icon is on the map."""
    layer: str | None = None
    box: Box | None = None
    """Where the icon is on its sheet."""
    thumbnail: bytes | None = None
    """A PNG, on request."""


class ConfusablePair(Struct, kw_only=True):
    """Two icons that look alike at the size of use. The map links them."""

    icons: tuple[int, int]
    similarity: float
    message: str


class OddOne(Struct, kw_only=True):
    """An icon whose style differs from the rest of its set."""

    icon: int
    trait: Trait
    message: str


class Unread(Struct):
    file: str
    error: str


class SetReview(Struct, kw_only=True):
    """What `compare` says about an icon set. This record is also its JSON."""

    icons: list[SetIcon]
    confusable: list[ConfusablePair]
    """The pairs that look alike, the most alike first."""
    odd: list[OddOne]
    map: list[MapPoint]
    size_px: float
    """The size of use at which the pairs were compared."""
    threshold: float
    """The similarity from which a pair counts as confusable."""
    audience: AudienceChoice
    references: dict[str, list[Reference]] = {}
    """On request, references for the functions whose icons are rated below Good."""
    unread: list[Unread] = []


class Scores(NamedTuple):
    semantics: float | None
    familiarity: float
    from_study: tuple[Score, ...] = ()
