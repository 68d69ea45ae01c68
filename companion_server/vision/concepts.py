"""Everything that the encoder can read a drawing as."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from companion_server.core.errors import reading_model
from companion_server.core.home import SHIPPED_MODELS
from companion_server.vision.encoder import Vectors

CONCEPTS_FILE = "concepts.npz"
NOT_ICONS = ("scribble", "lettering", "clutter")
"""A broken or scrambled icon; a word or number; a piece of a photo or of the interface."""


@dataclass(frozen=True)
class Concepts:
    names: list[str]
    """The vocabulary, then other names that several icon families use, then `NOT_ICONS`."""
    vectors: Vectors
    """Unit vectors in the space of `Codes.meaning`."""
    priors: Vectors
    sharpness: float

    @cached_property
    def rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.names)}

    def shares(self, meaning: Vectors) -> Vectors:
        """Icons x concepts. Each row sums to 1."""
        logits = meaning @ self.vectors.T * self.sharpness + self.priors
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)


@cache
def concepts() -> Concepts:
    path = SHIPPED_MODELS / CONCEPTS_FILE
    with reading_model(path), np.load(path) as stored:
        vectors = stored["vectors"].astype(np.float32)
        return Concepts(stored["names"].tolist(), vectors, stored["priors"], float(stored["sharpness"]))
