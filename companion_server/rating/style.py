"""Finds the odd one of a set in stroke weight, optical size, colour, or outline against fill."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from typing import Literal, NamedTuple

import numpy as np

from companion_server.core.scene import Pixels
from companion_server.detection.colour import is_shaded
from companion_server.meaning.words import words
from companion_server.results.ratings import OddOne, Trait
from companion_server.text.phrasing import compared
from companion_server.vision.encoder import Vectors
from companion_server.vision.ink import backdrop_of, coverage_of
from companion_server.vision.strokes import Strokes, strokes_of

SMALLEST_SET = 4
MAJORITY = 0.75
"""A set has a style when this share of its icons agree."""

STROKE_TOLERANCE = 1.3
SIZE_TOLERANCE = 1.3

FAINTEST_TONE = 0.12
"""The second tone of a two-tone icon is about a fifth as strong as the first, and is part of its size."""
SOLID_SHARE = 0.2
"""A drawing is solid when a tenth of its ink is this thick, as a share of the set's usual extent."""
HOLLOW_SHARE = 0.3
VIVID = 70
"""The difference between a colour's strongest and weakest channel, of 255, from which it is no grey."""

Manner = Literal["outlined", "filled", "plain"]
"""Plain is neither, as a cross, an arrow or three dots. It suits any set."""
Colouring = Literal["plain black or grey", "in colour", "shaded"]


class Style(NamedTuple):
    extent: float
    """The longer side of the icon's ink."""
    strokes: Strokes
    hollow: float
    """The share of the icon's silhouette that is not inked."""
    colouring: Colouring
    subject: str | None

    def manner(self, usual_extent: float) -> Manner:
        if self.strokes.thickest >= SOLID_SHARE * max(usual_extent, self.extent):
            return "plain" if self.subject in words().solid_marks else "filled"
        return "outlined" if self.hollow >= HOLLOW_SHARE and self.subject not in words().line_marks else "plain"


def style_of(pixels: Pixels, scale: float, subject: str | None) -> Style | None:
    """An icon's style, or None for a blank picture. `scale` takes its pixels to a unit that the whole set shares."""
    from scipy import ndimage

    coverage = coverage_of(pixels)
    if not (inked := coverage > 0.5).any():
        return None
    (box,) = ndimage.find_objects((coverage > FAINTEST_TONE).view(np.uint8))
    is_vivid = np.mean(np.ptp(pixels[coverage > 0.3], axis=1) >= VIVID) > 0.2 and np.ptp(backdrop_of(pixels)) < VIVID
    return Style(
        extent=max(coverage[box].shape) * scale,
        strokes=strokes_of(coverage[box], scale),
        hollow=1 - inked.sum() / ndimage.binary_fill_holes(inked).sum(),
        colouring="shaded" if is_shaded(pixels[box]) else "in colour" if is_vivid else "plain black or grey",
        subject=subject,
    )


def odd_ones(styles: Sequence[Style | None], usual_extents: Vectors, names: Sequence[str]) -> list[OddOne]:
    """`usual_extents` are those of each icon's look-alikes in other sets: chevrons are small everywhere."""
    drawn = {icon: style for icon, style in enumerate(styles) if style}
    if len(drawn) < SMALLEST_SET:
        return []
    extents = {icon: style.extent for icon, style in drawn.items()}
    usual_extent = median(extents.values())
    manners = {icon: style.manner(usual_extent) for icon, style in drawn.items()}
    odd = [*_unlike_most({icon: style.colouring for icon, style in drawn.items()}, "colour", names)]
    pictures = {one.icon for one in odd if drawn[one.icon].colouring == "shaded"}
    odd += _unlike_most(
        {icon: one for icon, one in manners.items() if one != "plain" and icon not in pictures}, "fill", names
    )

    lines = {icon: style.strokes.width for icon, style in drawn.items() if manners[icon] != "filled"}
    for icon, ratio in _outliers(lines, STROKE_TOLERANCE) if len(lines) >= MAJORITY * len(drawn) else ():
        if icon not in pictures and (ratio < 1 or drawn[icon].subject not in words().solid_marks):
            message = f"{names[icon]} has strokes {compared(ratio, 'heavier', 'lighter')} than the rest."
            odd.append(OddOne(icon=icon, trait="stroke-weight", message=message))

    for icon, ratio in _outliers(extents, SIZE_TOLERANCE, usual_extents):
        message = f"{names[icon]} is drawn {compared(ratio, 'larger', 'smaller')} than the rest."
        odd.append(OddOne(icon=icon, trait="optical-size", message=message))
    return sorted(odd, key=lambda one: one.icon)


def _unlike_most(kinds: Mapping[int, str], trait: Trait, names: Sequence[str]) -> Iterator[OddOne]:
    if len(kinds) >= SMALLEST_SET:
        ((usual, count),) = Counter(kinds.values()).most_common(1)
        for icon, kind in kinds.items() if count >= MAJORITY * len(kinds) else ():
            if kind != usual:
                yield OddOne(icon=icon, trait=trait, message=f"{names[icon]} is {kind}, while the rest are {usual}.")


def _outliers(values: dict[int, float], tolerance: float, usual: Vectors | None = None) -> list[tuple[int, float]]:
    """The outliers with their ratios to the median, unless those are `usual` or the set has no common measure."""
    middle = median(values.values())
    quartiles = None if usual is None else np.quantile(usual, (0.25, 0.75), axis=1).T
    outliers = []
    for icon, value in values.items():
        least, most = (1, 1) if quartiles is None else (min(quartiles[icon, 0], 1), max(quartiles[icon, 1], 1))
        if not least / tolerance < value / middle < most * tolerance:
            outliers.append((icon, value / middle))
    return outliers if len(outliers) <= (1 - MAJORITY) * len(values) else []
