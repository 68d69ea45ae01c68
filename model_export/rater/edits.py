"""Changes to a drawing whose effect is known, for setting thresholds and for measuring. Training sees none of them."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy import ndimage

from companion_server.core.scene import Pixels
from companion_server.vision.ink import Ink

STROKES = 6


def on_paper(
    coverage: Ink, ink: tuple[int, int, int] = (0, 0, 0), paper: tuple[int, int, int] = (255, 255, 255)
) -> Pixels:
    padded = np.pad(coverage, len(coverage) // 8)[..., None]
    return (padded * ink + (1 - padded) * paper).round().astype(np.uint8)


def _strokes_of(coverage: Ink, rng: Generator) -> list[Ink]:
    """Its separate pieces, with the larger ones cut up."""
    inked = np.argwhere(coverage > 0.05)
    seeds = inked[rng.choice(len(inked), STROKES)]
    pieces: NDArray[np.intp] = ndimage.label(coverage > 0.05)[0] * STROKES
    pieces[tuple(inked.T)] += np.linalg.norm(inked[:, None] - seeds, axis=2).argmin(axis=1)
    return [coverage * (pieces == piece) for piece in rng.permutation(np.unique(pieces[pieces > 0]))]


def with_strokes_removed(coverage: Ink, rng: Generator) -> Ink:
    """With a third of its ink or a little more gone."""
    left = coverage.copy()
    for stroke in _strokes_of(coverage, rng)[1:]:
        if left.sum() > coverage.sum() * 2 / 3:
            left -= stroke
    return left


def with_strokes_scrambled(coverage: Ink, rng: Generator) -> Ink:
    """Each moved by up to a quarter of the icon's side."""
    reach = len(coverage) // 4
    moved = [
        np.roll(np.pad(stroke, reach), rng.integers(-reach, reach + 1, 2), (0, 1))
        for stroke in _strokes_of(coverage, rng)
    ]
    return np.max(moved, axis=0)


def heavier(coverage: Ink) -> Ink:
    """By half a pixel of a 24 px icon."""
    return ndimage.grey_dilation(coverage, 1 + round(len(coverage) / 48))


def near_copy(coverage: Ink, rng: Generator) -> Ink:
    """With one change that is easily missed: a dot or dash more, a gap, a stretch, a tilt or a heavier stroke."""
    side = len(coverage)
    picture = Image.fromarray(coverage).copy()
    inked = np.argwhere(coverage > 0.5)
    change = rng.choice(["dot", "dash", "gap", "stretch", "tilt", "heavier"])
    y, x = inked[rng.integers(len(inked))] if change == "gap" else rng.uniform(inked.min(axis=0), inked.max(axis=0))
    if change == "dash":
        ImageDraw.Draw(picture).line((x - side / 12, y, x + side / 12, y), 1.0, side // 14)
    elif change in ("dot", "gap"):
        ImageDraw.Draw(picture).circle((x, y), side / 16, float(change == "dot"))
    elif change == "stretch":
        picture = picture.resize((round(side * 0.9), side), Image.Resampling.BILINEAR).crop((0, 0, side, side))
    elif change == "tilt":
        picture = picture.rotate(rng.choice((-5, 5)), Image.Resampling.BILINEAR)
    return heavier(coverage) if change == "heavier" else np.asarray(picture)
