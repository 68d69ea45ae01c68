"""What happens to an icon between its icon set and a screen."""

import io
from functools import cache

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from companion_server.vision.ink import Ink, coverage_of, framed
from model_export.icons.corpus import SIDE_PX

Coverage = NDArray[np.uint8]


def as_seen(coverage: Coverage, rng: Generator) -> Ink:
    """The icon restyled, perhaps enclosed or badged, and shown at some size on some screen."""
    coverage = restyled(coverage, rng)
    roll = rng.random()
    if roll < 0.12:
        coverage = _enclosed(coverage, rng)
    elif roll < 0.15:
        coverage = _badged(coverage, rng)
    elif roll < 0.24:
        coverage = _shaded(coverage, rng)
    return on_screen(coverage, rng)


def restyled(coverage: Coverage, rng: Generator) -> Coverage:
    roll = rng.random()
    if roll < 0.18:
        return _spread(coverage, np.maximum, int(rng.integers(1, 4)))
    if roll < 0.33:
        thinner = _spread(coverage, np.minimum, int(rng.integers(1, 3)))
        return thinner if thinner.sum() > 0.45 * coverage.sum() else coverage
    return coverage


def on_screen(coverage: Coverage, rng: Generator) -> Ink:
    """Half of the icons stay sharp, as vectors do; the rest are small bitmaps, some of them in JPEGs."""
    side_px = SIDE_PX if rng.random() < 0.45 else int(rng.uniform(13**0.5, 40**0.5) ** 2)
    picture = Image.fromarray(coverage)
    if rng.random() < 0.12:
        picture = picture.rotate(rng.normal(0, 4), Image.Resampling.BILINEAR)
    picture = picture.crop((-12, -12, SIDE_PX + 12, SIDE_PX + 12))
    size = np.rint(side_px * 1.3 * np.exp(rng.normal(0, 0.05, 2))).astype(int).tolist()
    left, top = rng.uniform(0, 4, 2).tolist()
    picture = picture.resize(
        size,
        Image.Resampling.BOX if rng.random() < 0.5 else Image.Resampling.BILINEAR,
        (left, top, left + 84, top + 84),
    )
    shown = np.asarray(picture, np.float32)
    if side_px < SIDE_PX and rng.random() < 0.45:
        return framed(coverage_of(_photographed(shown / np.float32(255), rng)))
    return framed(shown / max(shown.max(), 1))


def broken(coverage: Coverage, rng: Generator) -> Coverage:
    """The icon's own strokes, no longer making a picture."""
    damaged = erased(erased(coverage, rng, 28), rng, 22)
    if rng.random() < 0.5 and 0.35 < damaged.sum() / max(coverage.sum(), 1) < 0.7:
        return damaged
    cuts = int(rng.choice((3, 4)))
    tile = SIDE_PX // cuts
    tiles = (
        coverage[: tile * cuts, : tile * cuts].reshape(cuts, tile, cuts, tile).swapaxes(1, 2).reshape(-1, tile, tile)
    )
    tiles = np.stack([np.rot90(piece, int(rng.integers(4))) for piece in rng.permutation(tiles)])
    joined = tiles.reshape(cuts, cuts, tile, tile).swapaxes(1, 2).reshape(tile * cuts, -1)
    return np.pad(joined, (0, SIDE_PX - tile * cuts))


def erased(coverage: Coverage, rng: Generator, side_px: int) -> Coverage:
    """With a square of that side rubbed out."""
    left, top = rng.integers(4, SIDE_PX - side_px - 3, 2)
    damaged = coverage.copy()
    damaged[top : top + side_px, left : left + side_px] = 0
    return damaged


def _spread(coverage: Coverage, pick: np.ufunc, steps: int) -> Coverage:
    spread = coverage.copy()
    for _ in range(steps):
        spread[1:] = pick(spread[1:], spread[:-1])
        spread[:, 1:] = pick(spread[:, 1:], spread[:, :-1])
    return spread


@cache
def _plate(radius_px: int, outline_px: int) -> Coverage:
    plate = Image.new("L", (SIDE_PX * 4, SIDE_PX * 4))
    bounds = (8, 8, SIDE_PX * 4 - 9, SIDE_PX * 4 - 9)
    ImageDraw.Draw(plate).rounded_rectangle(bounds, radius_px * 4, None if outline_px else 255, 255, outline_px * 4)
    return np.asarray(plate.reduce(4))


def _enclosed(coverage: Coverage, rng: Generator) -> Coverage:
    """In a ring, knocked out of a solid plate, or on a faint one."""
    side_px = int(rng.integers(28, 48))
    glyph = np.zeros_like(coverage)
    start = (SIDE_PX - side_px) // 2
    smaller = Image.fromarray(coverage).resize((side_px, side_px))
    glyph[start : start + side_px, start : start + side_px] = np.asarray(smaller)
    radius_px, roll = int(rng.choice((30, 30, 30, 12, 6))), rng.random()
    if roll < 0.3:
        return np.maximum(glyph, _plate(radius_px, int(rng.integers(1, 5))))
    plate, glyph_strength = (1.0, rng.uniform(0, 0.3)) if roll < 0.75 else (rng.uniform(0.15, 0.6), 1.0)
    return (_plate(radius_px, 0) * plate * (1 - glyph / 255) + glyph * glyph_strength).astype(np.uint8)


def _badged(coverage: Coverage, rng: Generator) -> Coverage:
    picture, side_px = Image.fromarray(coverage).copy(), int(rng.integers(14, 30))
    ImageDraw.Draw(picture).ellipse((SIDE_PX - side_px, 0, SIDE_PX, side_px), int(rng.integers(120, 256)))
    return np.asarray(picture)


def _shaded(coverage: Coverage, rng: Generator) -> Coverage:
    """In the glossy manner: a gradient fill, with an outline or an embossing shadow."""
    fill = coverage * np.linspace(rng.uniform(0.15, 1), rng.uniform(0.15, 1), SIDE_PX)[:, None]
    if rng.random() < 0.5:
        behind = np.roll(_spread(coverage, np.maximum, 4), (-2, -2), (0, 1))
    else:
        behind = np.roll(coverage, int(rng.integers(2, 5)), 0)
    return (fill + behind * (1 - coverage / 255) * rng.uniform(0.3, 1)).clip(0, 255).astype(np.uint8)


def _photographed(shown: Ink, rng: Generator) -> NDArray[np.uint8]:
    """As a grey picture with an uneven backdrop and JPEG's ringing."""
    backdrop = rng.normal(0, rng.choice((0.1, 2, 9), p=(0.6, 0.25, 0.15)), (3, 3)).astype(np.float32)
    uneven = np.asarray(Image.fromarray(backdrop).resize(shown.shape[::-1], Image.Resampling.BILINEAR))
    grey = np.clip(30 + uneven * (1 - shown) + shown * rng.uniform(70, 220), 0, 255).astype(np.uint8)
    saved = io.BytesIO()
    Image.fromarray(grey).save(saved, "JPEG", quality=int(rng.integers(50, 95)))
    return np.asarray(Image.open(saved, formats=["JPEG"]).convert("RGB"))
