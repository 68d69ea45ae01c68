"""Designs and icons as they travel: always their content, never a path."""

from typing import Annotated

from msgspec import Meta, Struct

from companion_server.core.geometry import Box
from companion_server.core.marks import Marks

CORRECTIONS_SUFFIX = ".glyphwise.json"
"""What a corrections file adds to the whole name of its design."""


class Marking(Struct, kw_only=True):
    """Marks for a layer, a component or the icon in a box; with none of the three, for the whole design."""

    marks: Marks
    layer: str | None = None
    component_key: str | None = None
    box: Box | None = None


class _Design(Struct, tag_field="kind", kw_only=True):
    name: str
    markings: list[Marking] = []
    """Marks from a host that cannot write to the file. They are laid over the file's own."""


class SvgDesign(_Design, tag="svg", kw_only=True):
    data: bytes
    """SVG or SVGZ, with the images that it links embedded."""
    selection: list[str] = []
    """The ids of the elements to check. Empty means the page, or with no page the whole document."""
    page: Annotated[int, Meta(ge=1)] | None = None


class PictureDesign(_Design, tag="picture", kw_only=True):
    data: bytes
    """PNG, JPEG or WebP."""
    sidecar: bytes | None = None
    """The `.json` saved beside the picture, which may be its layer tree from Figma or Rico."""


class FigmaDesign(_Design, tag="figma", kw_only=True):
    data: bytes
    """The frame as PNG."""
    tree: str
    """The frame as `JSON_REST_V1`, in JSON text."""


Design = SvgDesign | PictureDesign | FigmaDesign


class _Icon(Struct, tag_field="kind", kw_only=True):
    name: str
    function: str | None = None
    """What the designer means the icon to do."""


class IconFile(_Icon, tag="file", kw_only=True):
    data: bytes
    """An SVG document or a picture of the icon alone."""


class IconLayer(_Icon, tag="layer", kw_only=True):
    data: bytes
    """The SVG document that the icon is part of."""
    layer: str


IconSource = IconFile | IconLayer


class TeamWithLibrary(Struct, kw_only=True):
    """The text of a team file whose icons the client has lent to the companion."""

    text: str
    place: str
    """The `place` that the client gave in `lend-library`."""


SentTeam = str | TeamWithLibrary


class PlacedPicture(Struct, kw_only=True):
    """A PNG of the part of a design that `box` covers, in scene units."""

    box: Box
    png: bytes
