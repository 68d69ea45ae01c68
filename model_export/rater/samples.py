"""Icons of the held-out families, in the groups that thresholds and measures need."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion_server.vision.ink import Ink
from model_export.icons.corpus import Corpus

EVERYDAY = (
    *("home", "search", "settings", "user", "add", "close", "check", "menu", "more", "back", "forward", "edit"),
    *("delete", "share", "download", "upload", "star", "heart", "notifications", "mail", "chat", "call", "calendar"),
    *("clock", "camera", "image", "folder", "file", "lock", "info", "help", "filter", "refresh", "play", "pause"),
    *("cart", "location", "link", "copy", "print", "send", "bookmark", "show", "warning", "microphone"),
)
SET_SIZE = 30


def as_coverage(alpha: NDArray[np.uint8]) -> Ink:
    return np.divide(alpha, max(alpha.max(), 1), dtype=np.float32)


def coverage_at(icons: Corpus, row: int) -> Ink:
    return as_coverage(icons.coverage[row])


def everyday_rows(icons: Corpus, split: str) -> list[int]:
    wanted = [icons.concepts.index(name) for name in EVERYDAY]
    return np.flatnonzero((icons.split == split) & np.isin(icons.concept, wanted)).tolist()


def everyday_sets(icons: Corpus, split: str, rng: Generator, draws: int) -> Iterator[list[int]]:
    """From each icon set that has enough of them, 30 everyday icons of different names."""
    by_set: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for row in everyday_rows(icons, split):
        by_set[icons.name[row].partition(":")[0]][icons.concept[row]].append(row)
    for by_name in by_set.values():
        for _ in range(draws if len(by_name) >= SET_SIZE else 0):
            yield [rng.choice(by_name[name]) for name in rng.choice(list(by_name), SET_SIZE, replace=False)]
