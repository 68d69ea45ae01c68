"""Which icons look alike at the size at which they are used."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from PIL import Image

from companion_server.meaning.words import are_opposites, are_states
from companion_server.rating.stored import thresholds, unit
from companion_server.results.ratings import Rating
from companion_server.vision.encoder import Codes, Vectors, encode
from companion_server.vision.ink import INK_PX, Ink, Inks

SHORTLIST_MARGIN = 0.15
"""Shrinking seldom raises a similarity by more, so the other pairs need no second look."""
SAME_PIXELS = 0.97
FILLED_STROKE_RATIO = 1.7
ROWS_AT_ONCE = 512


class Alike(NamedTuple):
    first: int
    second: int
    similarity: float


@cache
def _through_pixels(side_px: int) -> Vectors:
    """The matrix that takes an ink map's columns down to `side_px` and back."""
    identity = Image.fromarray(np.eye(INK_PX, dtype=np.float32))
    small = identity.resize((INK_PX, side_px), Image.Resampling.BOX)
    return np.asarray(small.resize((INK_PX, INK_PX), Image.Resampling.BILINEAR))


def at_size(ink: Ink, size_px: float) -> Ink:
    """The ink with only the detail that so many pixels can show."""
    resample = _through_pixels(min(max(round(size_px), 1), INK_PX))
    seen = resample @ ink @ resample.T
    seen /= max(seen.max(), 1e-6)
    return seen


def alike_pairs(inks: Inks, codes: Codes, sizes_px: Sequence[float]) -> list[Alike]:
    """The pairs past the calibrated threshold, the most alike first."""
    shortlist = list(_pairs_above(codes.look, thresholds().confusable - SHORTLIST_MARGIN))
    rows = sorted({row for pair in shortlist for row in pair})
    if not rows:
        return []
    used = encode(np.stack([at_size(inks[row], sizes_px[row]) for row in rows])).look
    pairs = [
        Alike(rows[first], rows[second], round(min(float(used[first] @ used[second]), 1), 3))
        for first, second in _pairs_above(used, thresholds().confusable)
    ]
    return sorted(pairs, key=lambda pair: -pair.similarity)


def _pairs_above(vectors: Vectors, threshold: float) -> Iterator[tuple[int, int]]:
    for start in range(0, len(vectors), ROWS_AT_ONCE):
        above = np.triu(vectors[start : start + ROWS_AT_ONCE] @ vectors[start:].T >= threshold, 1)
        yield from ((start + first, start + second) for first, second in np.argwhere(above).tolist())


def pixel_correlation(one: Ink, other: Ink) -> float:
    return float(unit(one.ravel() - one.mean()) @ unit(other.ravel() - other.mean()))


def told_apart(one: Ink, other: Ink, one_rating: Rating, other_rating: Rating) -> bool:
    """Whether two icons that look alike are opposites or states of one control, which people are used to."""
    if pixel_correlation(one, other) >= SAME_PIXELS:
        return False
    thinner, thicker = sorted((mean_stroke_px(one), mean_stroke_px(other)))
    if thicker >= thinner * FILLED_STROKE_RATIO:
        return True
    pairs = product(_main_readings(one_rating), _main_readings(other_rating))
    return any(are_opposites(*names) or are_states(*names) for names in pairs)


def _main_readings(rating: Rating) -> list[str]:
    """Sets differ over a drawing's name, so that "align left" may come second to "text align start"."""
    return [reading.name for reading in rating.reads_as if reading.share >= rating.reads_as[0].share / 2]


def mean_stroke_px(ink: Ink) -> float:
    """Twice the ink's area over the perimeter: a line's width, and far more for a solid shape."""
    down, across = np.gradient(ink)
    return 2 * float(ink.sum()) / max(float(np.hypot(down, across).sum()), 1e-6)
