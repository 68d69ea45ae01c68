"""Lays an icon's last version over its new one, and finds the parts that differ."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from companion_server.vision.ink import Ink

Mask = NDArray[np.bool_]

# A layer's picture follows its bounds, so erasing one stroke can shift and enlarge all the others.
SCALES = np.geomspace(0.5, 2, 29)
REFIT_GAIN = 1.05
"""How much better another position must fit before we believe that the frame moved."""
TOLERANCE_PX = 1
SMALLEST_PART = 0.004
"""The smallest change that counts, as a share of the ink of both versions."""


@dataclass(frozen=True)
class Difference:
    """Both versions on one canvas, which has a margin around the new picture."""

    old: Ink
    new: Ink
    margin_px: int

    @cached_property
    def removed(self) -> Mask:
        return self.old > self.new

    @cached_property
    def parts(self) -> list[Mask]:
        """The patches that were removed or added, the largest first."""
        from scipy import ndimage

        parts = []
        for has, lacks in ((self.old, self.new), (self.new, self.old)):
            patches, _ = ndimage.label(has - lacks > 0.25)
            beyond_doubt = (has > 0.5) & (ndimage.maximum_filter(lacks, 2 * TOLERANCE_PX + 1) < 0.25)
            areas = np.bincount(patches[beyond_doubt], minlength=1)
            least = SMALLEST_PART * float(self.old.sum() + self.new.sum())
            parts += [patches == patch for patch in np.flatnonzero(areas > least)]
        return sorted(parts, key=lambda part: -part.sum())

    @property
    def window(self) -> tuple[int, int, int, int]:
        """The edges of a square around both versions."""
        rows, columns = np.nonzero(np.maximum(self.old, self.new) > 0.25)
        half = int(max(np.ptp(rows), np.ptp(columns)) * 0.6) + 2
        x, y = int(columns.min() + columns.max()) // 2, int(rows.min() + rows.max()) // 2
        return x - half, y - half, x + half, y + half

    def without(self, part: Mask) -> Ink:
        """The new version with one change undone."""
        return np.where(part, self.old, self.new)

    def outline(self, mask: Mask, scale: float) -> str:
        """SVG path data around the changes under a mask, measured from the new picture's corner."""
        from contourpy import contour_generator

        change = np.pad(np.abs(self.old - self.new) * mask, 1)
        rings = [(np.asarray(ring) - 0.5 - self.margin_px) * scale for ring in contour_generator(z=change).lines(0.5)]
        return " ".join(f"M {' L '.join(f'{x:.1f} {y:.1f}' for x, y in _corners(ring))} Z" for ring in rings)


def _corners(ring: NDArray[np.float64]) -> NDArray[np.float64]:
    """A closed line without the points on its straight stretches."""
    points = ring[:-1]
    bends = np.roll(points, 1, axis=0) + np.roll(points, -1, axis=0) - 2 * points
    return points[np.abs(bends).max(axis=1) > 0.01]


def difference_of(old: Ink, new: Ink) -> Difference:
    margin_px = max(new.shape) // 2
    canvas = np.pad(new, margin_px)
    frame_scale = max(new.shape) / max(old.shape)
    in_place = _centred(old, frame_scale, canvas.shape)
    spectrum = np.fft.rfft2(canvas)
    refits = [_slid_onto(spectrum, _centred(old, frame_scale * scale, canvas.shape)) for scale in SCALES]
    refit = max(refits, key=lambda moved: _overlap(moved, canvas))
    moved = _overlap(refit, canvas) > _overlap(in_place, canvas) * REFIT_GAIN
    return Difference(refit if moved else in_place, canvas, margin_px)


def _centred(coverage: Ink, scale: float, shape: tuple[int, ...]) -> Ink:
    size = [max(round(side * scale), 1) for side in coverage.shape[::-1]]
    resized = Image.fromarray(coverage).resize(size, Image.Resampling.BILINEAR)
    left, top = (resized.width - shape[1]) // 2, (resized.height - shape[0]) // 2
    return np.asarray(resized.crop((left, top, left + shape[1], top + shape[0])))


def _slid_onto(spectrum: NDArray[np.complex128], coverage: Ink) -> Ink:
    """The ink, shifted to where it covers most of the picture whose spectrum is given."""
    overlaps = np.fft.irfft2(spectrum * np.fft.rfft2(coverage).conj(), coverage.shape)
    return np.roll(coverage, np.unravel_index(overlaps.argmax(), overlaps.shape), axis=(0, 1))


def _overlap(one: Ink, other: Ink) -> float:
    return float(np.minimum(one, other).sum() / max(np.maximum(one, other).sum(), 1e-6))
