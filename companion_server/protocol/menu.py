"""The entries of Inkscape's menu. Each run of the extension is one request, so each entry is a whole task."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion_server.core.geometry import Box
from companion_server.protocol.edits import Artwork, ChosenFinding, DrawnBubble, Edit, Overlay, Rewording
from companion_server.results.ratings import Audience


class _Entry(Struct, tag_field="entry", kw_only=True, forbid_unknown_fields=True):
    pass


class CheckEntry(_Entry, tag="check", kw_only=True):
    boxes: bool = False
    told: list[str] = []
    """Sentences for the top of the summary, on what has just been done."""


class RateEntry(_Entry, tag="rate", kw_only=True):
    """Rates the one selected element, or else the root, whose marks hold the function that the designer typed."""

    audience: Audience = "everyone"
    previous: bytes | None = None
    """The `snapshot` of an earlier result."""


class CompareEntry(_Entry, tag="compare", kw_only=True):
    size_px: Annotated[float, Meta(ge=8, le=512)] = 24
    audience: Audience = "everyone"


class FillEntry(_Entry, tag="fill-tooltips", kw_only=True):
    describe: bool = True
    draw_bubbles: bool = False
    drawn: list[DrawnBubble] = []
    """The bubbles of earlier runs, with boxes in the user units of the root element."""
    reworded: list[Rewording] = []
    list_only: bool = False
    """Writes nothing, and shows the text as numbered `proposals`, the unsure ones too."""
    approved: list[str] | None = None
    """The texts of the proposals to write. None writes all that is sure."""


class NameEntry(_Entry, tag="name-layers", kw_only=True):
    pass


class FixEntry(_Entry, tag="fix", kw_only=True):
    """Fixes findings. It is sent with the selection or the page of the check that raised the findings."""

    chosen: list[ChosenFinding]


class ReferenceEntry(_Entry, tag="use-reference", kw_only=True):
    """Uses a reference. It is sent with the selection and the audience of the rating that listed the reference."""

    reference: str
    """One of the `references` in the rating's result."""
    action: Literal["swap", "swap-copies", "insert"]
    audience: Audience = "everyone"
    covered: list[Box] = []
    """What the rating's card hides, and so is no place to insert at."""


MenuOptions = CheckEntry | RateEntry | CompareEntry | FillEntry | NameEntry | FixEntry | ReferenceEntry


class Proposal(Struct, kw_only=True):
    text: str
    sure: bool


class MenuResult(Struct, kw_only=True):
    overlay: Overlay
    from_scene: tuple[float, float, float, float, float, float]
    """The matrix from scene units to the user units of the root element, as in SVG's `matrix()`."""
    edits: list[Edit] = []
    left: list[str] = []
    """A sentence for each reason why a chosen finding has no edit."""
    references: list[str] = []
    """The names of the references on a rating's card, which numbers them from 1."""
    inserted: Artwork | None = None
    """Artwork to add to the designer's own layer."""
    snapshot: bytes | None = None
    """The rated icon as it is now, to keep on its element."""
    learnt: list[Rewording] = []
    """The request's `reworded` texts that the team's wording now holds. The rest lie outside the selection."""
    proposals: list[Proposal] = []
    """The texts to approve, which the overlay numbers from 1."""
