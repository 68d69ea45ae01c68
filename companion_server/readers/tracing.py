"""Finds the places of one version of a design in another, by its pixels, and tells a version from a stranger."""

from collections.abc import Iterator
from math import dist, sqrt
from typing import NamedTuple

import numpy as np
import scipy  # It loads its parts on first use. They take a second and 75 MB, and few checks need them.
from numpy.typing import NDArray
from PIL import Image

from companion_server.core.geometry import Box
from companion_server.core.scene import Scene

Grey = NDArray[np.float32]

OVERVIEW_PIXELS = 160_000
TILE_PX = 32
LANDMARKS = 20
LOOK_PX = 30
MATCH = 0.85
"""The correlation from which two patches show the same thing."""
SAME_DESIGN = 0.6
"""The share of its landmarks that a design keeps from one version to the next."""
MOST_MOVES = 3
"""Parts of a design move apart, as when a banner pushes the list down and leaves the toolbar."""
REACH_SIDES = 12
"""How far an icon is looked for from where its surroundings went, in its own sides."""
_FLAT = 2.0
"""The standard deviation, in grey levels, below which a patch shows nothing."""
_MOST_GROWTH = 12


class Look(NamedTuple):
    """What a box shows."""

    patch: Grey
    reach: float
    """How far the content can move before it could be taken for a copy of itself nearby, in scene units."""


class _Move(NamedTuple):
    """Where a landmark was and is, in scene units."""

    was: tuple[float, float]
    now: tuple[float, float]


class Alignment(NamedTuple):
    """How an earlier version lies on the present one."""

    likeness: float
    scale: float
    moves: list[_Move]


def overview_of(scene: Scene) -> Grey:
    return _grey(scene, scene.area, _overview_scale(scene.area))


def look_at(scene: Scene, box: Box) -> Look:
    patch = _grey(scene, _surround(box), _look_scale(box))
    reach = REACH_SIDES * box.long_side
    distances = (dist(centre, box.centre) for centre in _centres_like(scene, patch, box, reach))
    return Look(patch, min([reach, *(distance / 2 for distance in distances if distance > box.long_side / 2)]))


def fit(overview: Grey, area: Box, scene: Scene) -> Alignment | None:
    """How the earlier version, whose `area` the overview shows, lies on the scene. None for another design."""
    corners = _landmarks(overview)
    if not corners:
        return Alignment(1, scene.area.width / area.width, [])
    best = Alignment(0, 1, [])
    for scale in _likely_scales(overview, area, scene):
        moves = _moves(overview, corners, area, scene, scale)
        best = max(best, Alignment(len(moves) / len(corners), scale, moves), key=lambda one: one.likeness)
        if best.likeness > 0.9:
            break
    return best if best.likeness >= SAME_DESIGN else None


def follow(box: Box, look: Look, fitted: Alignment, scene: Scene) -> Box:
    """Where the box's content is now. What was redrawn stays where its surroundings put it."""
    was, now = min(fitted.moves, key=lambda move: dist(move.was, box.centre), default=((0, 0), (0, 0)))
    expected = box.moved(-was[0], -was[1]).scaled(fitted.scale).moved(*now)
    reach = look.reach * fitted.scale
    centres = [one for one in _centres_like(scene, look.patch, expected, reach) if dist(one, expected.centre) <= reach]
    x, y = min(centres, key=lambda centre: dist(centre, expected.centre), default=expected.centre)
    return expected.moved(x - expected.centre[0], y - expected.centre[1]).rounded()


def _grey(scene: Scene, region: Box, scale: float) -> Grey:
    """The region in grey, softened so that a move by part of a pixel changes little."""
    picture = Image.fromarray(scene.picture.render(region, scale)).convert("L")
    return scipy.ndimage.gaussian_filter(np.asarray(picture, np.float32), 1)


def _overview_scale(area: Box) -> float:
    return sqrt(OVERVIEW_PIXELS / max(area.area, 1))


def _surround(box: Box) -> Box:
    return box.grown(box.long_side / 8)


def _look_scale(box: Box) -> float:
    return LOOK_PX / max(_surround(box).long_side, 1)


def _correlations(picture: Grey, patches: list[Grey]) -> Iterator[Grey]:
    """How well patches of one size match at each place. Unsigned, so that a dark theme matches its light one."""
    height, width = patches[0].shape
    centred = (picture - picture.mean()).astype(np.float64)
    sums, squares = (scipy.signal.fftconvolve(centred**power, np.ones((height, width)), "valid") for power in (1, 2))
    least = _FLAT**2 * height * width
    spread = np.sqrt(np.maximum(squares - sums**2 / (height * width), least))
    for patch in patches:
        pattern = (patch - patch.mean()).astype(np.float32)
        products = scipy.signal.correlate(centred.astype(np.float32), pattern, "valid", "fft")
        yield np.abs(products) / (spread * sqrt(max(float((pattern**2).sum()), least)))


def _centres_like(scene: Scene, patch: Grey, box: Box, reach: float) -> list[tuple[float, float]]:
    """The centres of all that looks like the patch, at the size of the box and around it."""
    region, scale = _surround(box).grown(reach + box.long_side / 4), _look_scale(box)
    picture = _grey(scene, region, scale)
    if any(np.less(picture.shape, patch.shape)):
        return []
    (scores,) = _correlations(picture, [patch])
    rows, columns = np.nonzero((scores >= MATCH) & (scores == scipy.ndimage.maximum_filter(scores, LOOK_PX // 2)))
    across = region.x + (columns + patch.shape[1] / 2) * region.width / picture.shape[1]
    down = region.y + (rows + patch.shape[0] / 2) * region.height / picture.shape[0]
    return list(zip(across.tolist(), down.tolist(), strict=True))


def _tile(overview: Grey, corner: tuple[int, int]) -> Grey:
    row, column = corner
    return overview[row : row + TILE_PX, column : column + TILE_PX]


def _landmarks(overview: Grey) -> list[tuple[int, int]]:
    """The corners of tiles, spread over all that is drawn, with detail in both directions: an edge matches anywhere."""
    rows, columns = (range(0, side - TILE_PX + 1, TILE_PX) for side in overview.shape)
    corners = [(row, column) for row in rows for column in columns]
    detail = [min(float(slope.std()) for slope in np.gradient(_tile(overview, corner))) for corner in corners]
    least = max([_FLAT, *detail]) / 4
    detailed = [corner for corner, amount in zip(corners, detail, strict=True) if amount >= least]
    return [detailed[place] for place in np.linspace(0, len(detailed) - 1, min(LANDMARKS, len(detailed)), dtype=int)]


def _likely_scales(overview: Grey, area: Box, scene: Scene) -> list[float]:
    """The scales to try: unchanged, that of the page, and that of what is drawn on it."""
    sides = np.array([area.width, area.height]), np.array([scene.area.width, scene.area.height])
    drawn = sides[0] * _drawn_share(overview), sides[1] * _drawn_share(overview_of(scene))
    scales: list[float] = []
    for scale in [1.0, *(sides[1] / sides[0]).tolist(), *(drawn[1] / drawn[0]).tolist()]:
        is_affordable = scene.area.area / scale**2 <= _MOST_GROWTH * area.area
        if is_affordable and all(abs(scale / other - 1) > 0.005 for other in scales):
            scales.append(scale)
    return scales


def _drawn_share(overview: Grey) -> NDArray[np.float64]:
    """How much of the width and of the height lies between the outermost things drawn."""
    rows, columns = np.nonzero(np.abs(overview - overview[-1, -1]) > 8 * _FLAT)
    return np.array([np.ptp(columns) + 1, np.ptp(rows) + 1]) / overview.shape[::-1] if len(rows) else np.ones(2)


def _moves(overview: Grey, corners: list[tuple[int, int]], area: Box, scene: Scene, scale: float) -> list[_Move]:
    """Each landmark votes for every shift at which it is seen, so that repeated rows mislead none of them."""
    old_px = _overview_scale(area)
    new_px = old_px / scale
    region = scene.area.grown(TILE_PX / new_px)
    picture = _grey(scene, region, new_px)
    height, width = overview.shape
    votes = np.zeros((len(corners), picture.shape[0] + height, picture.shape[1] + width), np.float16)
    tiles = [_tile(overview, corner) for corner in corners]
    for own, (row, column), scores in zip(votes, corners, _correlations(picture, tiles), strict=True):
        own[height - row :, width - column :][: len(scores), : scores.shape[1]] = scores * (scores >= MATCH)

    moves = []
    for _ in range(MOST_MOVES):
        down, across = np.unravel_index(votes.sum(axis=0, dtype=np.float32).argmax(), votes.shape[1:])
        # A pixel either way allows for a scale that is slightly off.
        agreeing = np.flatnonzero(votes[:, max(down - 1, 0) : down + 2, max(across - 1, 0) : across + 2].any((1, 2)))
        if len(agreeing) < min(2, len(corners)):
            break
        votes[agreeing] = 0
        for row, column in (np.add(corners[place], TILE_PX / 2).tolist() for place in agreeing):
            now = region.x + float(column + across - width) / new_px, region.y + float(row + down - height) / new_px
            moves.append(_Move((area.x + column / old_px, area.y + row / old_px), now))
    return moves
