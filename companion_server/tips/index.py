"""The index: the library's text, with the tables that find a way into it. `model_export.tips` builds it."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from companion_server.core.home import SHIPPED_MODELS
from companion_server.core.packing import unpack
from companion_server.text.lexicon import forms_of, singular_of
from companion_server.text.words import DETERMINERS, STOP_WORDS, words_of

INDEX_PATH = SHIPPED_MODELS / "tips-index.msgpack.gz"

Vectors = NDArray[np.float32]
CENTROID_WEIGHT = np.dtype([("cluster", "<u2"), ("weight", "<f2")])


class Sense(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    says: list[str]
    """The sentences, the best first."""
    context: list[str] = []
    """Words on the screen or in the menu that point to this sense."""
    familiar: bool = False
    domain: str = ""
    """The name of the sense's library file."""


class Action(Sense, kw_only=True):
    """A verb in one sense. Its sentences have slots for the object."""

    verb: str
    synonyms: list[str] = []
    objects: list[str] = []
    general: bool = False
    """The sense for objects that no sense lists."""
    alone: str = ""
    """The sentence for when there is no object."""


class Feature(Sense, kw_only=True):
    """A named feature."""

    labels: list[str]


class Pattern(Sense, kw_only=True):
    """Labels of one form, whatever they are about."""

    forms: list[str]
    """The forms of the label, such as "ask|confirm before {event}"."""


class Gloss(Sense, kw_only=True):
    """What a thing is for, as a clause to follow "which"."""


class PackedVectors(Struct, eq=False):
    """Rows of int8 with one scale. They stay so, as the companion is open all day and floats would take 15 MB."""

    values: bytes
    columns: int
    scale: float

    @classmethod
    def of(cls, rows: Vectors) -> "PackedVectors":
        scale = float(np.abs(rows).max()) / 127
        return cls(np.rint(rows / scale).astype(np.int8).tobytes(), rows.shape[1], scale)

    def __getitem__(self, rows: int | list[int] | slice) -> Vectors:
        return np.frombuffer(self.values, np.int8).reshape(-1, self.columns)[rows] * np.float32(self.scale)


class Embeddings(Struct):
    """MiniLM's vectors for the library, in the fewer dimensions that `projection` leads to."""

    projection: PackedVectors
    object_rows: dict[str, int]
    objects: PackedVectors
    label_entries: list[int]
    """The entry of each row of `labels`."""
    labels: PackedVectors
    action_topics: PackedVectors
    entry_topics: PackedVectors


class Clusters(Struct):
    """The paper's k-means over tf-idf, with the entries as its documents."""

    idf: dict[str, float]
    centroids: dict[str, bytes]
    """For each feature, its weight in the clusters where it counts, as `CENTROID_WEIGHT` records."""
    members: list[list[int]]

    def weights_of(self, feature: str) -> list[tuple[int, float]]:
        return np.frombuffer(self.centroids.get(feature, b""), CENTROID_WEIGHT).tolist()


class TipIndex(Struct, kw_only=True, eq=False):
    """The library and its tables. An Index is equal only to itself, so that it can be part of a cache's key."""

    digest: str
    """The hash of the library that the index was built from."""
    domains: dict[str, list[str]]
    """The words that suggest each domain. A domain with none holds everywhere."""
    actions: list[Action]
    entries: list[Feature]
    patterns: list[Pattern]
    leads: dict[str, str]
    """How each verb opens a sentence that ends in a gloss."""
    glosses: dict[str, list[Gloss]]
    """The glosses, by the `entry_key` of the thing's name."""
    actions_by_word: dict[str, list[int]]
    """The rows of `actions`, by the first word of the verb and of each synonym."""
    entries_by_key: dict[str, list[int]]
    patterns_by_word: dict[str, list[int]]
    """The rows of `patterns`, by the last fixed word of each form."""
    stems: dict[str, str]
    """NLTK's stem for each word of the library, and for other words that share it."""
    related: dict[str, str]
    """For a word, the library's stems among its WordNet synonyms, hypernyms and hyponyms, with spaces between."""
    clusters: Clusters
    embeddings: Embeddings

    def holds_everywhere(self, sense: Sense) -> bool:
        return not (sense.context or self.domains[sense.domain])

    def stem(self, word: str) -> str:
        return self.stems.get(word) or next((self.stems[form] for form in forms_of(word) if form in self.stems), word)

    def stems_of(self, words: Iterable[str]) -> list[str]:
        return [self.stem(word) for word in words if word not in STOP_WORDS]

    def related_to(self, word: str) -> list[str]:
        return (self.related.get(word) or self.related.get(singular_of(word), "")).split()


def entry_key(label: str) -> str:
    """A key that is the same for "My read receipts" and "Read-receipt"."""
    return "".join(singular_of(word) for word in words_of(label) if word not in DETERMINERS)


@cache
def shipped_index() -> TipIndex:
    return unpack(INDEX_PATH, TipIndex)
