"""All the pairs as arrays."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion_server.meaning.spelling import content_words, word_ids
from companion_server.text import language
from companion_server.text.lexicon import singular_of
from companion_server.vision.encoder import Vectors
from model_export.dictionary import pairs
from model_export.dictionary.drawings import Drawings
from model_export.dictionary.pairs import Pair
from model_export.icons import gallery

DRAWINGS_AN_ICON = 24


@dataclass(frozen=True)
class Lessons:
    pairs: list[Pair]
    words: dict[str, int]
    word_sentences: Vectors
    """Each word's own sentence embedding, from which its vector starts."""
    sentences: Vectors
    label_words: NDArray[np.int64]
    choices: NDArray[np.int64]
    """The rows of the drawings that may stand for a pair's icon. These three have a row for each pair."""
    own_drawings: dict[str, int]
    """The row of each Iconify id that a product ships."""
    codes: Vectors
    subjects: list[str]
    subject_words: NDArray[np.int64]
    """These three have a row for each drawing."""

    def drawing_of(self, pair_row: int) -> int:
        """The very icon where the sets hold it, and else one of its name."""
        return self.own_drawings.get(self.pairs[pair_row].icon, int(self.choices[pair_row, 0]))


def gather(work: Path, data: Path) -> Lessons:
    drawings, rng = Drawings(gallery.load(work)), np.random.default_rng(0)
    every = [
        *pairs.shipped_by_products(data),
        *pairs.written(),
        *pairs.of_vocabulary(),
        *pairs.tagged(work, data),
        *drawings.named_pairs(),
    ]
    choices = {icon: drawings.sample(icon, DRAWINGS_AN_ICON, rng) for icon in sorted({pair.icon for pair in every})}
    kept = [pair for pair in every if choices[pair.icon] is not None and content_words(pair.label)]

    spelt = {label: {singular_of(word) for word in content_words(label)} for label in {pair.label for pair in kept}}
    # One tag or one name is too little to learn a word from.
    uses = Counter(
        word for pair in kept for word in spelt[pair.label] for _ in range(1 if pair.source in ("tag", "name") else 2)
    )
    listed = ["", *sorted(word for word, count in uses.items() if count > 1 and word.isascii())]
    words = {word: number for number, word in enumerate(listed)}
    ids = {text: word_ids(text, words) for text in {*spelt, *drawings.subjects}}
    return Lessons(
        pairs=kept,
        words=words,
        word_sentences=_embedded(listed, work),
        sentences=_embedded([" ".join(content_words(pair.label)) for pair in kept], work),
        label_words=np.array([ids[pair.label] for pair in kept]),
        choices=np.array([choices[pair.icon] for pair in kept]),
        own_drawings={
            pair.icon: row for pair in kept if pair.product and (row := drawings.row_of(pair.icon)) is not None
        },
        codes=drawings.codes,
        subjects=drawings.subjects,
        subject_words=np.array([ids[subject] for subject in drawings.subjects]),
    )


def _embedded(texts: Sequence[str], work: Path) -> Vectors:
    """Kept in the work folder, as they take minutes."""
    path = work / "sentences.npz"
    known = dict(zip(*(np.load(path)[key] for key in ("texts", "vectors")), strict=True)) if path.exists() else {}
    if missing := sorted(set(texts).difference(known)):
        language.fetch()
        known.update(zip(missing, language.embed(missing), strict=True))
        np.savez(path, texts=list(known), vectors=np.stack(list(known.values())))
    return np.stack([known[text] for text in texts])
