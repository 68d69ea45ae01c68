"""The rendered icons, with the concept that each one teaches."""

import random
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from companion_server.vision.concepts import NOT_ICONS
from companion_server.vision.ink import Inks, framed
from companion_server.vision.vocabulary import vocabulary
from model_export.icons import iconify
from model_export.icons.naming import concept_of

SIDE_PX = 64
FAMILIES_TO_AGREE = 5
"""A name outside our vocabulary becomes a concept once this many families draw it."""
# Some families hold twenty weights of each icon; without a cap they would outvote the rest.
MOST_PER_FAMILY = {"vocabulary": 10, "other": 2}
COLOUR_SETS = ("flat-color-icons", "fluent-color", "streamline-plump-color", "streamline-ultimate-color")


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
        return np.stack([framed(picture / picture.max()) for picture in pictures])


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
        and sum(split == "train" for split, _ in drawn) >= FAMILIES_TO_AGREE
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
    np.save(work / "icons.npy", np.stack(pictures))
    concept, family, split, name = map(np.array, zip(*rows, strict=True))
    np.savez(work / "icons.npz", concepts=concepts, concept=concept, family=family, split=split, name=name)

    coloured = [drawing for icon_set in COLOUR_SETS for drawing in iconify.drawings(folder, icon_set)]
    np.save(work / "colour-icons.npy", np.stack([iconify.render(drawing.svg, SIDE_PX) for drawing in coloured]))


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
