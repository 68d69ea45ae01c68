"""Pieces of screens for the encoder: icons as the detector frames them, and things that are no icons."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from companion_server.core.geometry import Box
from companion_server.detection.confirming import close_ups_of
from companion_server.detection.detector import detect_in
from companion_server.vision.ink import inks_of
from model_export.icons import corpus
from model_export.screens.screen import Screen, load_screens

SYNTHETIC_SCREENS = 1800
SHARES = {"synthetic icon": 0.3, "real icon": 0.3, "false alarm": 0.12, "text": 0.1, "patch": 0.18}
"""How much of the sampling each kind of crop gets."""

Crop = tuple[str, Box, str]
"""Its kind, place and concept."""


@dataclass(frozen=True)
class Crops:
    ink: NDArray[np.uint8]
    concept: NDArray[np.int64]
    cumulative_weight: NDArray[np.float64]


def load_crops(work: Path) -> Crops:
    with np.load(work / "crops.npz") as stored:
        return Crops(stored["ink"], stored["concept"], np.cumsum(stored["weight"] / stored["weight"].sum()))


def build_crops(work: Path, seed: int) -> None:
    chance, numbers = Random(seed), {name: number for number, name in enumerate(corpus.load(work).concepts)}
    screens = [(screen, _synthetic_crops) for screen in load_screens(work / "synthetic-train")[:SYNTHETIC_SCREENS]]
    screens += [(screen, _real_crops) for screen in load_screens(work / "real-train")]
    by_kind = defaultdict(list)
    for screen, find in tqdm(screens, "Cropping screens"):
        crops = list(find(screen, chance))
        inks = inks_of(close_ups_of(screen.picture(), [box for _, box, _ in crops], 1))
        for (kind, _, concept), ink in zip(crops, inks, strict=True):
            by_kind[kind].append(((ink * 255).astype(np.uint8), numbers[concept]))
    rows = [(*crop, SHARES[kind] / len(crops)) for kind, crops in by_kind.items() for crop in crops]
    ink, concept, weight = map(np.array, zip(*rows, strict=True))
    np.savez(work / "crops.npz", ink=ink, concept=concept, weight=weight)


def _synthetic_crops(screen: Screen, chance: Random) -> Iterator[Crop]:
    labels, whole = screen.labels, Box(0, 0, *screen.pixels.shape[1::-1])
    for icon in labels.icons:
        if icon.concept and whole.encloses(icon.box):
            yield "synthetic icon", _jittered(icon.box, chance), icon.concept
    for one in detect_in(screen.pixels, [], []):
        if _is_free(one.box, screen):
            yield "false alarm", one.box, "clutter"
    for layer in labels.layers:
        if layer.kind == "text" and 14 < layer.box.width < 3 * layer.box.height and _is_free(layer.box, screen):
            yield "text", layer.box, "lettering"
    yield from _patches(screen, chance, 4)


def _real_crops(screen: Screen, chance: Random) -> Iterator[Crop]:
    for icon in screen.labels.icons:
        if icon.concept:
            yield from (("real icon", _jittered(icon.box, chance), icon.concept) for _ in range(3))
    yield from _patches(screen, chance, 24)


def _patches(screen: Screen, chance: Random, tries: int) -> Iterator[Crop]:
    height, width = screen.pixels.shape[:2]
    for _ in range(tries):
        side = chance.randint(12, 44)
        x, y = chance.randrange(width - side), chance.randrange(height - side)
        if np.ptp(screen.pixels[y : y + side, x : x + side, 1]) > 50 and _is_free(Box(x, y, side, side), screen):
            yield "patch", Box(x, y, side, side), "clutter"


def _is_free(box: Box, screen: Screen) -> bool:
    return not any(
        box.shared_area(taken) for taken in (*screen.labels.ignored, *(one.box for one in screen.labels.icons))
    )


def _jittered(box: Box, chance: Random) -> Box:
    spread = 0.4 + 0.025 * box.long_side
    jittered = Box.from_edges(*(edge + chance.gauss(0, spread) for edge in box.edges))
    return jittered if jittered.short_side > 0 else box
