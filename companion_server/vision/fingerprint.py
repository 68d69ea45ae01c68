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


def samples_of(inks: Inks) -> Vectors:
    """Each drawing sampled on a grid that follows its pose, as a unit vector."""
    x, y, radius, _ = poses_of(inks)
    step = (2 * REACH / SIDE * radius)[:, None, None]
    grid = (np.arange(SIDE, dtype=np.float32) - (SIDE - 1) / 2)[:, None]

    def weights(centre: Vectors, count: int) -> Vectors:
        pixels = (np.arange(count, dtype=np.float32) + 0.5 - centre[:, None, None]) / step
        return np.exp(-np.square((pixels - grid) / BLUR) / 2)

    samples = weights(y, inks.shape[1]) @ inks @ weights(x, inks.shape[2]).transpose(0, 2, 1)
    flat = samples.reshape(len(inks), SIDE * SIDE)
    return flat / np.maximum(np.linalg.norm(flat, axis=1, keepdims=True), 1e-6)
