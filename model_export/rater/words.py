"""The rater's words: search tags, sentence vectors of the known phrases, and the concepts that many families draw."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import lucide
import numpy as np
from numpy.typing import NDArray

from companion_server.core.home import SHIPPED_MODELS
from companion_server.meaning.stored import WORDS_FILE
from companion_server.meaning.words import phrase_key
from companion_server.text import language
from companion_server.vision.concepts import NOT_ICONS, concepts
from companion_server.vision.encoder import Vectors
from companion_server.vision.vocabulary import vocabulary
from model_export.icons import corpus
from model_export.icons.naming import concept_of
from model_export.rater.usage import material_icons

WELL_KNOWN_FAMILIES = 15
MOST_CONCEPTS_A_TAG = 30
"""A tag on more, such as "interface", says nothing about any of them."""


def as_bytes(vectors: Vectors) -> NDArray[np.int8]:
    """Only the direction is kept."""
    return np.round(vectors / np.abs(vectors).max(axis=1, keepdims=True) * 127).astype(np.int8)


def run(work: Path, data: Path) -> None:
    names = [name for name in concepts().names if name not in NOT_ICONS]
    tagged = defaultdict(set)
    for concept, tag in _tags(data):
        if concept in concepts().rows and phrase_key(tag).isascii():
            tagged[phrase_key(tag)].add(concept)
    tags = sorted(tag for tag, named in tagged.items() if 2 < len(tag) <= 20 and len(named) <= MOST_CONCEPTS_A_TAG)

    icons = corpus.load(work)
    rows = icons.rows("train")
    families = Counter(
        concept for concept, _ in set(zip(icons.concept[rows].tolist(), icons.family[rows], strict=True))
    )
    well_known = [
        name for row, name in enumerate(names) if families[row] >= WELL_KNOWN_FAMILIES or name in vocabulary()
    ]

    language.fetch()
    meanings = {meaning for term in vocabulary().values() for meaning in term.means}
    phrases = sorted({*well_known, *meanings, *(name for name in names if " " not in name)})
    np.savez_compressed(
        SHIPPED_MODELS / WORDS_FILE,
        tags=tags,
        tagged="\n".join(",".join(sorted(tagged[tag])) for tag in tags).encode(),
        well_known=well_known,
        phrases=phrases,
        vectors=as_bytes(language.embed(phrases)),
    )


def _tags(data: Path) -> Iterator[tuple[str | None, str]]:
    for icon in material_icons(data):
        yield from ((icon.concept, tag) for tag in icon.tags)
    with lucide.get_db_connection() as database:
        yield from ((concept_of(name), tag) for name, tag in database.execute("SELECT name, tag FROM icon_tags"))
