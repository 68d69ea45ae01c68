"""Measures the shipped index on pictures that it was not fitted to."""

from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np

from companion_server.vision.encoder import Vectors
from companion_server.vision.fingerprint import samples_of
from companion_server.vision.identity import Match, Probe, index
from companion_server.vision.ink import framed
from model_export.icons import gallery
from model_export.icons.gallery import RenderedSet
from model_export.identity.shots import COMPRESSED, SHARP, SMALL, Shot, shots_of

IDENTICAL = 0.995
"""The cosine of two sharp drawings' samples from which they count as one shape."""


def evaluate(work: Path) -> None:
    sets = gallery.load(work)
    shots = shots_of(sets, work, {SHARP: 32, SMALL: 10, COMPRESSED: 10}, np.random.default_rng(3))
    shapes = _Shapes(sets)
    for title, medium in (("2x", SHARP), ("1x", SMALL), ("2x JPEG", COMPRESSED)):
        found = [
            (shot, [match for match in index().matches(one) if match.is_exact])
            for shot, one in zip(shots[medium], probes_of(shots[medium]), strict=True)
        ]
        right = np.mean([bool(matches) and shapes.are_one(shot, matches[0]) for shot, matches in found])
        listed = np.mean([any(_is_own(shot, match) for match in matches) for shot, matches in found])
        click.echo(f"{len(found)} icons at {title}: that shape first {right:.3f}, that very icon listed {listed:.3f}")
    wrong = np.mean(distances_when_left_out(shots[SHARP], sets) <= index().manifest.same_drawing)
    click.echo(f"With their own set left out: given a source, identical shapes apart, {wrong:.3f}")


def probes_of(shots: Sequence[Shot]) -> list[Probe]:
    return index().probes(np.stack([shot.ink for shot in shots]))


def original_samples(shots: Sequence[Shot]) -> Vectors:
    return samples_of(np.stack([framed(shot.icon_set.coverage(shot.row)) for shot in shots]))


def distances_when_left_out(shots: Sequence[Shot], sets: Sequence[RenderedSet]) -> Vectors:
    """To the nearest icon of another set. Where that has the identical shape, the distance is taken as very far."""
    shapes, numbers = _Shapes(sets), {icon_set.prefix: number for number, icon_set in enumerate(sets)}
    nearest = []
    for shot, probe in zip(shots, probes_of(shots), strict=True):
        rows, distances = index().near(probe)
        distances[index().icons["set"][rows] == numbers[shot.icon_set.prefix]] = 1e6
        best = distances.argmin()
        nearest.append(1e6 if shapes.are_one(shot, index().match(rows[best], 0)) else distances[best])
    return np.array(nearest, np.float32)


def _is_own(shot: Shot, match: Match) -> bool:
    return (match.set.prefix, match.name) == (shot.icon_set.prefix, shot.icon_set.full_names[shot.row])


class _Shapes:
    def __init__(self, sets: Sequence[RenderedSet]) -> None:
        self._sets = {icon_set.prefix: icon_set for icon_set in sets}

    def are_one(self, shot: Shot, match: Match) -> bool:
        icon_set = self._sets[match.set.prefix]
        ours, theirs = original_samples([shot, Shot(icon_set, icon_set.full_names.index(match.name), shot.ink)])
        return bool(ours @ theirs >= IDENTICAL)
