"""A short code that tells one drawing from all others, whatever its size, colour or position."""

from typing import NamedTuple

import numpy as np

from companion_server.vision.encoder import Vectors
from companion_server.vision.ink import Inks

SIDE = 24
REACH = 1.75
"""How far the samples go from the centre of the ink, in radii."""
BLUR = 0.7
"""The blur, in samples. It makes a small bitmap and a sharp vector of one drawing agree."""
FAINTEST_INK = 0.08
CRISP = 0.8
"""The softness of a vector's edges."""
SHARPENING = 0.13
"""How much of the samples' second derivative comes off for each unit of further softness."""
DRIFT, UNEVENNESS = 0.1, 0.06
"""How far the pixel grid moves a drawing's centre, in samples, and by what share it changes the ink at its sides."""


class Poses(NamedTuple):
    """Where each drawing's ink lies, in pixels. Unlike a box, it hardly moves with antialiasing."""

    x: Vectors
    y: Vectors
    radius: Vectors
    """The root of the mean squared distance from the centre."""
    weight: Vectors
    """The ink's area over the square of the radius: the same at any size, and in step with a stroke's width."""


def poses_of(inks: Inks) -> Poses:
    inks = np.maximum(inks - FAINTEST_INK, 0)
    mass = np.maximum(inks.sum(axis=(1, 2)), 1e-6)
    centres, variance = [], np.zeros(len(inks), np.float32)
    for profile in (inks.sum(axis=1), inks.sum(axis=2)):
        places = np.arange(profile.shape[1], dtype=np.float32) + 0.5
        centres.append(profile @ places / mass)
        variance += profile @ np.square(places) / mass - np.square(centres[-1])
    variance = np.maximum(variance, 0.25)
    return Poses(centres[0], centres[1], np.sqrt(variance), mass / variance)


def softness_of(inks: Inks) -> Vectors:
    """About how wide each drawing's edges are: `CRISP` for a vector, 1 for a picture at 2x, and 1.2 to 2 at 1x."""
    slopes, bends = (sum(np.abs(np.diff(inks, n, axis)).sum(axis=(1, 2)) for axis in (1, 2)) for n in (1, 2))
    return np.maximum(slopes / np.maximum(bends, 1e-6), CRISP)


def samples_of(inks: Inks) -> Vectors:
    """Each drawing sampled on a grid that follows its pose, as a unit vector."""
    x, y, radius, _ = poses_of(inks)
    step = (2 * REACH / SIDE * radius)[:, None, None]
    grid = (np.arange(SIDE, dtype=np.float32) - (SIDE - 1) / 2)[:, None]

    def weights(centre: Vectors, count: int) -> Vectors:
        pixels = (np.arange(count, dtype=np.float32) + 0.5 - centre[:, None, None]) / step
        return np.exp(-np.square((pixels - grid) / BLUR) / 2)

    samples = weights(y, inks.shape[1]) @ inks @ weights(x, inks.shape[2]).transpose(0, 2, 1)
    return _unit(samples.reshape(len(inks), SIDE * SIDE))


def sharpened(samples: Vectors, softness: Vectors) -> Vectors:
    """The samples without the blur that a small bitmap adds."""
    bends = sum(np.diff(_padded(samples, axis), 2, axis) for axis in (1, 2))
    return _unit(samples - SHARPENING * (softness[:, None] - CRISP) * np.reshape(bends, samples.shape))


def wobbles_of(samples: Vectors) -> Vectors:
    """Drawings x ways x samples: how much each drawing's samples vary with its place on the pixel grid.

    A line that falls between pixels comes out fainter or heavier than its neighbours, which also moves the centre.
    """
    square = samples.reshape(-1, SIDE, SIDE)
    side = np.linspace(-1.5, 1.5, SIDE, dtype=np.float32)
    drifts = (DRIFT * slope for slope in np.gradient(square, axis=(1, 2)))
    unevenness = (UNEVENNESS * square * place**power for place in (side, side[:, None]) for power in (1, 2))
    ways = np.stack([*drifts, *unevenness], axis=1).reshape(len(samples), -1, SIDE * SIDE)
    return ways - (ways @ samples[..., None]) * samples[:, None]


def _padded(samples: Vectors, axis: int) -> Vectors:
    return np.pad(samples.reshape(-1, SIDE, SIDE), [(int(one == axis),) * 2 for one in range(3)])


def _unit(samples: Vectors) -> Vectors:
    return samples / np.maximum(np.linalg.norm(samples, axis=1, keepdims=True), 1e-6)
