"""Finds the odd one of a set in stroke weight, optical size, or outline against fill."""

from collections.abc import Iterator, Sequence
from statistics import median
from typing import Literal, NamedTuple

import numpy as np
from scipy import ndimage

from companion_server.rating.likeness import mean_stroke_px
from companion_server.rating.results import OddOne
from companion_server.vision.encoder import Vectors
from companion_server.vision.ink import Ink

SMALLEST_SET = 4
MAJORITY = 0.75
"""A set has a style when this share of its icons agree."""

STROKE_TOLERANCE = 1.3
SIZE_TOLERANCE = 1.3

# A drawing is solid when its deepest ink lies this far inside it, as a share of its longer side.
SOLID_DEPTH = 0.14
HOLLOW_SHARE = 0.3

Manner = Literal["outlined", "filled", "plain"]
"""Plain marks, such as a cross or an arrow, are the same in outlined and in filled sets."""


class Style(NamedTuple):
    extent: float
    """The longer side of its ink."""
    stroke: float
    manner: Manner


def style_of(coverage: Ink, scale: float) -> Style | None:
    """`scale` takes its pixels to a unit that the whole set shares. None for a blank picture."""
    boxes = ndimage.find_objects((coverage > 0.5).view(np.uint8))
    if not boxes:
        return None
    inked = np.pad(coverage[boxes[0]] > 0.5, 1)
    extent_px = max(inked.shape) - 2
    regions, _ = ndimage.label(~inked)
    silhouette = regions != regions[0, 0]
    hollow = 1 - inked.sum() / silhouette.sum()
    deepest_px = ndimage.distance_transform_edt(inked).max()
    solid = deepest_px >= SOLID_DEPTH * extent_px and inked.sum() >= 0.25 * extent_px**2
    manner: Manner = "outlined" if hollow >= HOLLOW_SHARE and not solid else "filled" if solid else "plain"
    return Style(extent_px * scale, mean_stroke_px(coverage) * scale, manner)


def odd_ones(styles: Sequence[Style | None], usual_extents: Vectors, names: Sequence[str]) -> list[OddOne]:
    """`usual_extents` are those of each icon's look-alikes in other sets: chevrons are small everywhere."""
    drawn = {icon: style for icon, style in enumerate(styles) if style}
    odd = list(_odd_in_manner(drawn, names))

    strokes = {icon: style.stroke for icon, style in drawn.items() if style.manner != "filled"}
    if len(strokes) >= MAJORITY * len(drawn):
        for icon, ratio in _outliers(strokes, STROKE_TOLERANCE):
            if drawn[icon].manner == "outlined":
                message = f"{names[icon]} has strokes {_compared(ratio, 'heavier', 'lighter')} than the rest."
                odd.append(OddOne(icon=icon, trait="stroke-weight", message=message))

    for icon, ratio in _outliers({icon: style.extent for icon, style in drawn.items()}, SIZE_TOLERANCE, usual_extents):
        message = f"{names[icon]} is drawn {_compared(ratio, 'larger', 'smaller')} than the rest."
        odd.append(OddOne(icon=icon, trait="optical-size", message=message))
    return sorted(odd, key=lambda one: one.icon)


def _odd_in_manner(drawn: dict[int, Style], names: Sequence[str]) -> Iterator[OddOne]:
    outlined, filled = ([icon for icon in drawn if drawn[icon].manner == manner] for manner in ("outlined", "filled"))
    few, many = sorted((outlined, filled), key=len)
    if len(few) + len(many) >= SMALLEST_SET and len(many) >= MAJORITY * (len(few) + len(many)):
        for icon in few:
            message = f"{names[icon]} is {drawn[icon].manner}, while the rest are {drawn[many[0]].manner}."
            yield OddOne(icon=icon, trait="fill", message=message)


def _outliers(values: dict[int, float], tolerance: float, usual: Vectors | None = None) -> list[tuple[int, float]]:
    """Each with its ratio to the median, unless such ratios are `usual` for it or the set has no common measure."""
    if len(values) < SMALLEST_SET:
        return []
    middle = median(values.values())
    outliers = []
    for icon, value in values.items():
        least, most = (1, 1) if usual is None else (min(usual[icon].min(), 1), max(np.median(usual[icon]), 1))
        if not least / tolerance < value / middle < most * tolerance:
            outliers.append((icon, value / middle))
    return outliers if len(outliers) <= (1 - MAJORITY) * len(values) else []


def _compared(ratio: float, more: str, less: str) -> str:
    return f"{abs(ratio - 1):.0%} {more if ratio > 1 else less}"
