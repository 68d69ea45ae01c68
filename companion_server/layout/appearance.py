"""How an icon is drawn: its colour, the weight of its lines, and where its ink lies."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from companion_server.core.geometry import Box
from companion_server.core.remembering import Memory, digest
from companion_server.core.scene import Pixels
from companion_server.vision.fingerprint import poses_of
from companion_server.vision.ink import Ink, backdrop_of, coverage_of
from companion_server.vision.strokes import Strokes, strokes_of

STRONG_INK = 0.8
TRACE_OF_INK = 0.3
STRAY_COLOUR = 0.14
"""How far a pixel may be from every blend of the ink and the backdrop, as a share of their difference."""
MOST_STRAYS = 0.1
"""The share of the inked pixels that may stray in an icon of one ink."""


class Colour(NamedTuple):
    red: int
    green: int
    blue: int

    @classmethod
    def from_hex(cls, code: str) -> "Colour":
        return cls(*ImageColor.getrgb(code)[:3])

    def difference(self, other: "Colour") -> int:
        return max(abs(ours - theirs) for ours, theirs in zip(self, other, strict=True))

    def towards(self, other: "Colour", share: float) -> "Colour":
        channels = (ours + share * (theirs - ours) for ours, theirs in zip(self, other, strict=True))
        return Colour(*(min(max(round(channel), 0), 255) for channel in channels))

    @property
    def hex(self) -> str:
        return "#{:02x}{:02x}{:02x}".format(*self)


@dataclass(frozen=True, kw_only=True)
class Appearance:
    """What was measured on an icon's picture. Lengths are in scene units."""

    colour: Colour
    backdrop: Colour
    is_glyph: bool
    """Whether the icon is drawn in one ink, unlike a shaded picture, an avatar or an icon with a badge."""
    has_badge: bool
    """Whether another colour shows in one upper corner only, be it just the edge of a dot."""
    extent: Box
    """The box around all the ink, a second tone's too."""
    centre: tuple[float, float]
    radius: float
    weight: float
    """With `centre` and `radius`, the icon's pose: where its ink lies, how far it spreads and how heavy it is."""
    strokes: Strokes

    def frame_as(self, centre: tuple[float, float], radius: float) -> Box:
        """The square in which the icon has this pose.

        Unlike the ink, it is the same for a chevron as for a calendar.
        """
        side = self.radius / radius
        return Box(self.centre[0] - centre[0] * side, self.centre[1] - centre[1] * side, side, side)


_in_pixels: Memory[Appearance] = Memory(4096)


def appearance_of(close_up: Pixels, region: Box) -> Appearance:
    seen = _in_pixels.one(digest(close_up), lambda: _measured(close_up))
    across, down = region.width / close_up.shape[1], region.height / close_up.shape[0]
    (left, top, right, bottom), (x, y), scale = seen.extent.edges, seen.centre, (across + down) / 2
    return replace(
        seen,
        extent=Box.from_edges(left * across, top * down, right * across, bottom * down).moved(region.x, region.y),
        centre=(region.x + x * across, region.y + y * down),
        radius=seen.radius * scale,
        strokes=Strokes(*(width * scale for width in seen.strokes)),
    )


def _measured(close_up: Pixels) -> Appearance:
    """The appearance, with lengths in the close-up's own pixels."""
    coverage = coverage_of(close_up)
    x, y, radius, weight = (float(measure[0]) for measure in poses_of(coverage[None]))
    strong = close_up[coverage >= STRONG_INK * coverage.max()]
    rows, columns = (np.flatnonzero(coverage.max(axis=axis) >= TRACE_OF_INK * coverage.max()) for axis in (1, 0))
    left, top, right, bottom = float(columns[0]), float(rows[0]), float(columns[-1] + 1), float(rows[-1] + 1)
    colour, backdrop = np.sort(strong, axis=0)[len(strong) // 2], backdrop_of(close_up)
    inked, astray = _off_the_ink(close_up, colour, backdrop)
    return Appearance(
        colour=Colour(*colour.tolist()),
        backdrop=Colour(*backdrop.tolist()),
        is_glyph=bool((astray > STRAY_COLOUR).sum() <= MOST_STRAYS * inked),
        has_badge=_is_in_upper_corner(astray > 2 * STRAY_COLOUR),
        extent=Box.from_edges(left, top, right, bottom),
        centre=(x, y),
        radius=radius,
        weight=weight,
        strokes=strokes_of(coverage),
    )


def _off_the_ink(close_up: Pixels, colour: Pixels, backdrop: Pixels) -> tuple[int, Ink]:
    """How many pixels are inked, and how far each pixel is from every blend of the ink and the backdrop."""
    away, ink = close_up.astype(np.float32) - backdrop, colour.astype(np.float32) - backdrop
    strength = max(float(np.linalg.norm(ink)), 1)
    blends = np.maximum(away @ ink / strength**2, 0)[..., None] * ink
    inked = int((np.linalg.norm(away, axis=2) > STRAY_COLOUR * strength).sum())
    return inked, np.linalg.norm(away - blends, axis=2) / strength


def _is_in_upper_corner(marked: NDArray[np.bool_]) -> bool:
    upper = marked[: len(marked) // 2]
    return bool(0 < marked.sum() == max(half.sum() for half in np.array_split(upper, 2, axis=1)))
