"""Crops of screens with CenterNet's targets, and with trees that are missing, partial or out of step."""

from pathlib import Path
from random import Random

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image

from companion_server.core.geometry import Box
from companion_server.core.scene import Pixels
from companion_server.detection.tree_map import STRIDE, WORDS_PER_LAYER, corner_cells, is_painted, word_ids
from companion_server.text.layer_names import split_name
from companion_server.vision.vocabulary import class_of, names_by_alias, paper_classes
from model_export.screens.canvas import DEFAULT_NAMES, NAME_PATTERNS
from model_export.screens.screen import Labels, Screen, load_screens
from model_export.training import Batch

CROP_PX = 160
CELLS = CROP_PX // STRIDE
SYNTHETIC, REAL = 11, 9
"""The make-up of a batch."""
UNNAMED = -100
"""The class that cross entropy skips."""


def known_words() -> dict[str, int]:
    kinds = [f"<{kind}>" for kind in ("frame", "group", "instance", "shape", "text", "image")]
    names = (*names_by_alias(), *DEFAULT_NAMES, *NAME_PATTERNS, "rectangle background container avatar text layout")
    words = sorted({word for name in names for word in split_name(name)})
    return {word: number for number, word in enumerate((*kinds, *words), start=2)}


def class_number(concept: str | None) -> int:
    """The last class is any other icon."""
    if concept is None:
        return UNNAMED
    class_ = class_of(concept)
    return paper_classes().index(class_) if class_ else len(paper_classes())


class Samples:
    def __init__(self, work: Path) -> None:
        self.words = known_words()
        self.synthetic = load_screens(work / "synthetic-train")
        self.real = load_screens(work / "real-train")

    def __call__(self, rng: Generator) -> Batch:
        chance = Random(int(rng.integers(2**32)))
        real = chance.choices(self.real, k=REAL) if self.real else []
        screens = real + chance.choices(self.synthetic, k=SYNTHETIC + REAL - len(real))
        pixels = np.empty((len(screens), CROP_PX, CROP_PX, 3), np.uint8)
        heat = np.zeros((len(screens), CELLS, CELLS), np.float32)
        counted = np.ones_like(heat)
        centres: list[tuple[float, ...]] = []
        words, corners = [], []
        for number, screen in enumerate(screens):
            window = _window(screen, chance, zoomed=number < len(real) and chance.random() < 0.5)
            pixels[number] = _recoloured(_crop(screen.pixels, window), chance)
            centres += [(number, *target) for target in _targets(screen.labels, window, heat[number], counted[number])]
            boxes, names = self._tree(screen.labels, window, chance)
            words += names
            corners.append(corner_cells(boxes, CROP_PX, CROP_PX) + number * (CELLS + 1) ** 2)
        return {
            "pixels": pixels,
            "words": np.array(words, np.int64).reshape(-1, WORDS_PER_LAYER),
            "corners": np.concatenate(corners),
            "heat": heat,
            "counted": counted,
            "centres": np.array(centres, np.float32),
        }

    def _tree(self, labels: Labels, window: Box, chance: Random) -> tuple[list[Box], list[list[int]]]:
        if chance.random() < 0.4:
            return [], []
        kept_share = chance.choice((1, 1, 1, 0.9, 0.5))
        shift = (chance.gauss(0, 15), chance.gauss(0, 30)) if chance.random() < 0.06 else (0, 0)
        near = [layer for layer in labels.layers if _overlap(layer.box, window) and is_painted(layer.kind, layer.box)]
        kept = [layer for layer in near if chance.random() < kept_share]
        boxes = [_within(layer.box, window).moved(*shift) for layer in kept]
        return boxes, [word_ids(layer.kind, layer.name, self.words) for layer in kept]


def _window(screen: Screen, chance: Random, *, zoomed: bool) -> Box:
    """Real screens are mostly empty of icons, so half of the windows are placed on one."""
    height, width = screen.pixels.shape[:2]
    side = min(round(CROP_PX / (chance.uniform(0.75, 1.5) if zoomed else 1)), width, height)
    x, y = chance.uniform(0, width), chance.uniform(0, height)
    if screen.labels.icons and chance.random() < 0.55:
        x, y = (at + chance.uniform(-0.45, 0.45) * side for at in chance.choice(screen.labels.icons).box.centre)
    return Box(int(min(max(x - side / 2, 0), width - side)), int(min(max(y - side / 2, 0), height - side)), side, side)


def _crop(pixels: Pixels, window: Box) -> Pixels:
    left, top, right, bottom = map(int, window.edges)
    crop = pixels[top:bottom, left:right]
    return crop if len(crop) == CROP_PX else np.asarray(Image.fromarray(crop).resize((CROP_PX, CROP_PX)))


def _recoloured(pixels: Pixels, chance: Random) -> Pixels:
    if chance.random() < 0.5:
        pixels = pixels[..., chance.sample(range(3), 3)]
    if chance.random() < 0.08:  # Behind a dialog's scrim.
        pixels = pixels // 2
    return 255 - pixels if chance.random() < 0.2 else pixels


def _overlap(box: Box, window: Box) -> bool:
    return (
        0 < box.x + box.width - window.x < window.width + box.width and -box.height < box.y - window.y < window.height
    )


def _within(box: Box, window: Box) -> Box:
    return box.moved(-window.x, -window.y).scaled(CROP_PX / window.width)


def _targets(
    labels: Labels, window: Box, heat: NDArray[np.float32], counted: NDArray[np.float32]
) -> list[tuple[float, ...]]:
    """Draws into `heat` and `counted`, and returns each icon's row, column, offset, log size and class."""
    ignored = [_within(box, window) for box in labels.ignored]
    cells, targets = np.arange(CELLS, dtype=np.float32), []
    for icon in labels.icons:
        if not _overlap(icon.box, window):
            continue
        box = _within(icon.box, window)
        if box.shared_area(Box(0, 0, CROP_PX, CROP_PX)) < 0.75 * box.area:
            ignored.append(box)
            continue
        x, y = (at / STRIDE for at in box.centre)
        column, row, spread = int(x), int(y), max(box.long_side / STRIDE / 6, 0.65)
        np.maximum(heat, np.exp(-((cells - column) ** 2 + (cells[:, None] - row) ** 2) / (2 * spread**2)), out=heat)
        targets.append((row, column, x - column, y - row, *np.log(box[2:]), class_number(icon.concept)))
    for box in ignored:
        left, top, right, bottom = (max(edge / STRIDE, 0) for edge in box.edges)
        counted[int(top) : int(np.ceil(bottom)), int(left) : int(np.ceil(right))] = 0
    return targets
