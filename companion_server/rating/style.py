"""Finds the odd one of a set in stroke weight, optical size, or outline against fill."""

from collections.abc import Iterator, Sequence
from statistics import median
from typing import Literal, NamedTuple

import numpy as np

from companion_server.rating.likeness import mean_stroke_px
from companion_server.results.ratings import OddOne
from companion_server.vision.encoder import Vectors
from companion_server.vision.ink import Ink

SMALLEST_SET = 4
MAJORITY = 0.75
"""A set has a style when this share of its icons agree."""

STROKE_TOLERANCE = 1.3
SIZE_TOLERANCE = 1.3

SOLID_DEPTH = 0.125
"""A drawing is solid when some of its ink lies this far from an edge, as a share of the set's usual extent."""
HOLLOW_SHARE = 0.3
DOT_DEPTH = 0.9
"""Of the mean stroke. Dots and solid arrowheads lie this deep, and make strokes seem heavier than they are."""

Manner = Literal["outlined", "filled", "plain"]
"""Plain is neither, as a cross or an arrow, or both, as a frame with a solid bar. It suits any set."""


class Style(NamedTuple):
    extent: float
    """The longer side of its ink."""
    stroke: float
    depth: float
    """How far its innermost ink is from an edge."""
    hollow: float
    """The share of its silhouette that is not inked."""

    def manner(self, usual_extent: float) -> Manner:
        solid, hollow = self.depth >= SOLID_DEPTH * max(usual_extent, self.extent), self.hollow >= HOLLOW_SHARE
        return "plain" if solid == hollow else "filled" if solid else "outlined"


def style_of(coverage: Ink, scale: float) -> Style | None:
    """`scale` takes its pixels to a unit that the whole set shares. None for a blank picture."""
    from scipy import ndimage

    boxes = ndimage.find_objects((coverage > 0.5).view(np.uint8))
    if not boxes:
        return None
    inked = np.pad(coverage[boxes[0]] > 0.5, 1)
    regions, _ = ndimage.label(~inked)
    return Style(
        extent=(max(inked.shape) - 2) * scale,
        stroke=mean_stroke_px(coverage) * scale,
        depth=ndimage.distance_transform_edt(inked).max() * scale,
        hollow=1 - inked.sum() / (regions != regions[0, 0]).sum(),
    )


def odd_ones(styles: Sequence[Style | None], usual_extents: Vectors, names: Sequence[str]) -> list[OddOne]:
    """`usual_extents` are those of each icon's look-alikes in other sets: chevrons are small everywhere."""
    drawn = {icon: style for icon, style in enumerate(styles) if style}
    if len(drawn) < SMALLEST_SET:
        return []
    extents = {icon: style.extent for icon, style in drawn.items()}
    usual_extent = median(extents.values())
    manners = {icon: style.manner(usual_extent) for icon, style in drawn.items()}
    odd = list(_odd_in_manner(manners, names))

    strokes = {icon: style.stroke for icon, style in drawn.items() if manners[icon] != "filled"}
    for icon, ratio in _outliers(strokes, STROKE_TOLERANCE) if len(strokes) >= MAJORITY * len(drawn) else ():
        dotted = manners[icon] == "plain" and drawn[icon].depth >= DOT_DEPTH * drawn[icon].stroke
        if ratio < 1 or not dotted:
            message = f"{names[icon]} has strokes {_compared(ratio, 'heavier', 'lighter')} than the rest."
            odd.append(OddOne(icon=icon, trait="stroke-weight", message=message))

    for icon, ratio in _outliers(extents, SIZE_TOLERANCE, usual_extents):
        message = f"{names[icon]} is drawn {_compared(ratio, 'larger', 'smaller')} than the rest."
        odd.append(OddOne(icon=icon, trait="optical-size", message=message))
    return sorted(odd, key=lambda one: one.icon)


def _odd_in_manner(manners: dict[int, Manner], names: Sequence[str]) -> Iterator[OddOne]:
    few, many = sorted(([icon for icon in manners if manners[icon] == of] for of in ("outlined", "filled")), key=len)
    if len(few) + len(many) >= SMALLEST_SET and len(many) >= MAJORITY * (len(few) + len(many)):
        for icon in few:
            message = f"{names[icon]} is {manners[icon]}, while the rest are {manners[many[0]]}."
            yield OddOne(icon=icon, trait="fill", message=message)


def _outliers(values: dict[int, float], tolerance: float, usual: Vectors | None = None) -> list[tuple[int, float]]:
    """Each with its ratio to the median, unless such ratios are `usual` for it or the set has no common measure."""
    middle = median(values.values())
    quartiles = None if usual is None else np.quantile(usual, (0.25, 0.75), axis=1).T
    outliers = []
    for icon, value in values.items():
        least, most = (1, 1) if quartiles is None else (min(quartiles[icon, 0], 1), max(quartiles[icon, 1], 1))
        if not least / tolerance < value / middle < most * tolerance:
            outliers.append((icon, value / middle))
    return outliers if len(outliers) <= (1 - MAJORITY) * len(values) else []


def _compared(ratio: float, more: str, less: str) -> str:
    return f"{abs(ratio - 1):.0%} {more if ratio > 1 else less}"
