"""What an SVG holds that is not drawn or not looked at, and how that is said."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from companion_server.core.geometry import Box
from companion_server.core.scene import Omission
from companion_server.text.phrasing import first_few

_MOST_NAMES = 3
_LONGEST_NAME = 80
_OR_PICTURE = "or check a PNG export."


class Cause(Enum):
    """Why something was left out. A value is what happened, with a place for the names concerned, and the remedy."""

    LINKED_PICTURE = (
        "A linked picture was not drawn, as it is missing or lies outside the design's folder: {}.",
        f"Embed it in the SVG, {_OR_PICTURE}",
    )
    DAMAGED_PICTURE = (
        "A picture was not drawn, as it is damaged or in an unknown format: {}.",
        f"Place it again as PNG or JPEG, {_OR_PICTURE}",
    )
    LINKED_PART = (
        "The design uses a part that is not in the file, so that was not drawn: {}.",
        f"Copy the part into the SVG, {_OR_PICTURE}",
    )
    HTML = (
        "HTML inside the SVG (foreignObject) was not drawn: {}.",
        f"Export it as plain SVG shapes and text, {_OR_PICTURE}",
    )
    PAINT = ("A mesh gradient or hatch was not drawn: {}.", f"Give the shape a plain fill, {_OR_PICTURE}")
    ICON_FONT = (
        "Icons set in a font were not drawn, as the font is neither embedded nor installed: {}.",
        f"Turn the text into outlines, embed or install the font, {_OR_PICTURE}",
    )
    STYLE_SHEET = (
        "An outside style sheet was not read, so colours and sizes may be wrong: {}.",
        f"Copy its rules into the SVG, {_OR_PICTURE}",
    )
    STYLE = (
        "A style could not be worked out, so colours and sizes may be wrong: {}.",
        f"Write it as a plain value, {_OR_PICTURE}",
    )
    ANIMATION = (
        "Only the start of an animation was checked, and parts may appear later, as it changes {}.",
        f"Export it without animation, {_OR_PICTURE}",
    )
    BESIDE_PAGE = (
        "What lies beside the page was not checked: {}.",
        "Give it a page of its own, fit the page to the drawing, or select it in Inkscape and check that.",
    )

    @property
    def loses_artwork(self) -> bool:
        return self not in (Cause.STYLE_SHEET, Cause.STYLE, Cause.ANIMATION, Cause.BESIDE_PAGE)


class Gap(NamedTuple):
    cause: Cause
    name: str
    box: Box | None = None
    """Where the gap is. None until it is placed in the scene, and for what concerns the whole document."""


def omissions_of(gaps: Iterable[Gap]) -> list[Omission]:
    """One Omission for each cause, however often it occurs."""
    by_cause = defaultdict(list)
    for gap in gaps:
        by_cause[gap.cause].append(gap)
    return [
        Omission(cause.value[0].format(_listed([gap.name for gap in alike])), cause.value[1])
        for cause, alike in by_cause.items()
    ]


def _listed(names: Sequence[str]) -> str:
    shown = (name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…" for name in dict.fromkeys(names))
    return first_few([f"“{name}”" for name in shown], _MOST_NAMES)
