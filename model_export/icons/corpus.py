"""The rendered icons, with the concept that each one teaches."""

import random
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from companion_server.vision.concepts import NOT_ICONS
from companion_server.vision.ink import Inks, coverage_of, framed
from companion_server.vision.set_names import concept_of
from companion_server.vision.vocabulary import vocabulary
from model_export.icons import iconify

SIDE_PX = 64
FAMILIES_TO_AGREE = {"one word": 3, "phrase": 5}
"""A name outside our vocabulary becomes a concept once this many families draw it. Single words are mostly things."""
# Some families hold twenty weights of each icon; without a cap they would outvote the rest.
MOST_PER_FAMILY = {"vocabulary": 10, "other": 2}
COLOUR_SETS = {
    "flat-color-icons": "la",
    "fluent-color": "fluent",
    "streamline-plump-color": "streamline-ultimate",
    "streamline-ultimate-color": "streamline-ultimate",
    "withicons-dock": "withicons",
    "withicons-skeuo": "withicons",
    "withicons-suite": "withicons",
}
"""Colour and shaded sets, each with the training family that drew it."""


@dataclass(frozen=True)
class Corpus:
    """One row an icon."""

    concepts: list[str]
    coverage: NDArray[np.uint8]
    """SIDE_PX square, 255 where there is ink, with the set's own padding."""
    concept: NDArray[np.int64]
    family: NDArray[np.str_]
    split: NDArray[np.str_]
    name: NDArray[np.str_]
    """`set:name`."""

    def rows(self, split: str) -> NDArray[np.intp]:
        return np.flatnonzero(self.split == split)

    def inks(self, rows: NDArray[np.intp]) -> Inks:
        pictures = (self.coverage[row].astype(np.float32) for row in rows)
        return np.stack([framed(picture / max(picture.max(), 1)) for picture in pictures])


def load(work: Path) -> Corpus:
    with np.load(work / "icons.npz") as index:
        columns = (index[key] for key in ("concept", "family", "split", "name"))
        return Corpus(index["concepts"].tolist(), np.load(work / "icons.npy", mmap_mode="r"), *columns)


def load_colour_icons(work: Path) -> NDArray[np.uint8]:
    """RGBA, without names."""
    return np.load(work / "colour-icons.npy", mmap_mode="r")


def build(work: Path, seed: int) -> None:
    folder, chance = iconify.fetch(work), random.Random(seed)
    by_concept = _group_by_concept(folder)
    others = sorted(
        concept
        for concept, drawn in by_concept.items()
        if concept not in (*vocabulary(), *NOT_ICONS)
        and len(concept) > 1
        and sum(split == "train" for split, _ in drawn) >= FAMILIES_TO_AGREE["phrase" if " " in concept else "one word"]
    )
    concepts = [*vocabulary(), *others, *NOT_ICONS]

    pictures, rows = [], []
    for number, concept in enumerate(tqdm(concepts[: -len(NOT_ICONS)], "Rendering icons")):
        most = MOST_PER_FAMILY["vocabulary" if concept in vocabulary() else "other"]
        for (split, family), found in by_concept[concept].items():
            for drawing in chance.sample(found, min(most, len(found))):
                coverage = iconify.render(drawing.svg, SIDE_PX)[..., 3].copy()
                if coverage.max() > 100:
                    pictures.append(coverage)
                    rows.append((number, family, split, f"{drawing.icon_set}:{drawing.name}"))

    coloured, numbers = [], {concept: number for number, concept in enumerate(concepts[: -len(NOT_ICONS)])}
    for icon_set, drawn_by in tqdm(COLOUR_SETS.items(), "Rendering colour sets"):
        for drawing in iconify.drawings(folder, icon_set):
            if (known := numbers.get(concept_of(drawing.name) or "")) is not None:
                coloured.append(iconify.render(drawing.svg, SIDE_PX))
                pictures.append(_coverage_on_grey(coloured[-1], chance.choice((255, 240, 215, 40))))
                rows.append((known, drawn_by, "train", f"{icon_set}:{drawing.name}"))

    np.save(work / "icons.npy", np.stack(pictures))
    np.save(work / "colour-icons.npy", np.stack(coloured))
    columns = dict(zip(("concept", "family", "split", "name"), map(np.array, zip(*rows, strict=True)), strict=True))
    np.savez(work / "icons.npz", allow_pickle=False, concepts=concepts, **columns)


def _coverage_on_grey(rgba: NDArray[np.uint8], grey: int) -> NDArray[np.uint8]:
    alpha = rgba[..., 3:] / 255
    flat = (rgba[..., :3] * alpha + grey * (1 - alpha)).astype(np.uint8)
    return (coverage_of(np.pad(flat, ((1, 1), (1, 1), (0, 0)), constant_values=grey))[1:-1, 1:-1] * 255).astype(
        np.uint8
    )


def _group_by_concept(folder: Path) -> dict[str, dict[tuple[str, str], list[iconify.Drawing]]]:
    """Concept, to split and family, to drawings."""
    grouped: dict[str, dict[tuple[str, str], list[iconify.Drawing]]] = defaultdict(lambda: defaultdict(list))
    for split, families in iconify.families().items():
        for family, sets in families.items():
            for icon_set in sets:
                for drawing in iconify.drawings(folder, icon_set):
                    if concept := concept_of(drawing.name):
                        grouped[concept][split, family].append(drawing)
    return grouped
