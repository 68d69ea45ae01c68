"""Chooses the colour for an icon that is too faint, or in none of the team's colours."""

import colorsys
from collections import Counter
from collections.abc import Iterable, Sequence
from math import dist
from typing import NamedTuple

import numpy as np

from companion_server.detection.colour import contrast_of
from companion_server.layout.appearance import Colour
from companion_server.layout.records import Layout, PlacedIcon

PASSING = 3.05
"""WCAG's 3:1, with room for rounding."""
SAME_HUE = 45
"""How far apart two colours may lie, of 255, once their brightness is taken away."""
LIGHTNESS_STEPS = 100


class Recolouring(NamedTuple):
    paint: Colour
    contrast: float
    like: PlacedIcon | None = None
    """An icon of the design that has this colour."""


def recolouring_for(icon: PlacedIcon, layout: Layout, listed: Sequence[str]) -> Recolouring | None:
    """The first colour with enough contrast among the team's, the neighbours', the design's and the icon's shades."""
    present, backdrop = icon.appearance.colour, icon.appearance.backdrop
    outer = icon.layer.parent.opacity if icon.layer and icon.layer.parent else 1.0

    def passing(options: Iterable[tuple[Colour, PlacedIcon | None]]) -> Recolouring | None:
        tried = (Recolouring(one, _contrast(backdrop.towards(one, outer), backdrop), like) for one, like in options)
        return next((one for one in tried if one.contrast >= PASSING), None)

    beside = [other for group in layout.groups_of.get(icon, ()) for other in group.icons if other is not icon]
    usual = Counter(other.appearance.colour for other in beside)
    teams = [Colour.from_hex(code) for code in listed]
    teams.sort(key=lambda one: (-sum(usual[seen] for seen in usual if seen.difference(one) < 8), dist(one, present)))
    if chosen := passing((colour, None) for colour in teams):
        return chosen
    if _contrast(present, backdrop) >= PASSING:
        return None
    for icons in (beside, layout.icons):
        used = {other.appearance.colour: other for other in icons if _lends_colour(other, present)}
        if chosen := passing(sorted(used.items(), key=lambda one: (-usual[one[0]], dist(one[0], present)))):
            return chosen
    return passing((shade, None) for shade in _shades_of(present))


def _lends_colour(other: PlacedIcon, present: Colour) -> bool:
    """A faint grey is not to become the red of Delete."""
    tints = (np.subtract(colour, np.mean(colour)) for colour in (other.appearance.colour, present))
    return other.contrast is not None and other.role != "decoration" and dist(*tints) <= SAME_HUE


def _shades_of(colour: Colour) -> Iterable[Colour]:
    """The colours of the same hue, the nearest first."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in colour))
    for level in sorted(np.linspace(0, 1, LIGHTNESS_STEPS + 1).tolist(), key=lambda level: abs(level - lightness)):
        yield Colour(*(round(255 * channel) for channel in colorsys.hls_to_rgb(hue, level, saturation)))


def _contrast(colour: Colour, backdrop: Colour) -> float:
    """A colour's contrast, measured on a dot in the way that an icon's is."""
    dot = np.full((3, 3, 3), backdrop, np.uint8)
    dot[1, 1] = colour
    return contrast_of(dot)
