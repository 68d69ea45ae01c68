"""Writes the dictionary's files."""

from collections import Counter, defaultdict
from pathlib import Path

import msgspec
import numpy as np
import torch
from numpy.typing import NDArray
from scipy.stats import rankdata

from companion_server.meaning.dictionary import FOLDER, dictionary
from companion_server.meaning.products import PRODUCTS_FILE, LabelUsage, counted_under
from companion_server.meaning.spelling import MOST_WORDS
from companion_server.meaning.words import phrase_key
from companion_server.text import language
from companion_server.text.labels import clean_label
from companion_server.vision.concepts import concepts
from companion_server.vision.encoder import Vectors
from model_export.dictionary.lessons import Lessons
from model_export.dictionary.network import CODES, WIDTH, Dictionary
from model_export.dictionary.pairs import Pair
from model_export.onnx_file import write_onnx
from model_export.rater.usage import table

SUBJECTS = 3000
DRAWINGS_A_SUBJECT = 8
FEWEST_PRODUCTS = 2
LONGEST_SHORT_LABEL = 3


@torch.no_grad()
def export(network: Dictionary, lessons: Lessons, chances: NDArray[np.float64], data: Path) -> None:
    FOLDER.mkdir(exist_ok=True)
    spelt = {"words": torch.zeros(2, MOST_WORDS, WIDTH), "present": torch.ones(2, MOST_WORDS)}
    varying = [{0: "rows"}] * 3
    labels = {"sentence": torch.zeros(2, language.DIMENSIONS), **spelt}
    write_onnx(network.labels, labels, varying, ["senses", "shares"], FOLDER / "labels.onnx")
    write_onnx(network.icons, {"codes": torch.zeros(2, CODES), **spelt}, varying, ["vector"], FOLDER / "icons.onnx")

    vectors = network.words(torch.arange(len(lessons.words)))[0].numpy()
    scales = np.abs(vectors).max(axis=1) / 127
    subjects, priors, drawings = _subjects_in_use(lessons, chances)
    codes, names = (torch.from_numpy(of[drawings.ravel()]) for of in (lessons.codes, lessons.subject_words))
    examples = network.icons(codes.float(), *network.words(names.long())).unflatten(0, drawings.shape).mean(1)
    np.savez(
        FOLDER / "arrays.npz",
        words="\n".join(lessons.words).encode(),
        word_vectors=np.rint(vectors / scales[:, None]).astype(np.int8),
        word_scales=scales,
        subjects="\n".join(subjects).encode(),
        examples=torch.nn.functional.normalize(examples).half().numpy(),
        priors=np.log(priors / priors.sum()).astype(np.float32),
        familiarity=_familiarity(lessons, data),
    )
    dictionary.cache_clear()


def export_products(lessons: Lessons) -> None:
    """Short labels and counts only: the products' sentences stay out."""
    drawn: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for pair, subject in _shipped(lessons):
        for name in counted_under(clean_label(pair.label)):
            if len(name.split()) <= LONGEST_SHORT_LABEL:
                drawn[phrase_key(name)].add((pair.product, subject))
                spellings[phrase_key(name)][name.capitalize()] += 1
    usages = {
        key: LabelUsage(
            spellings[key].most_common(1)[0][0],
            count,
            dict(Counter(subject for _, subject in sorted(uses)).most_common(3)),
        )
        for key, uses in sorted(drawn.items())
        if (count := len({product for product, _ in uses})) >= FEWEST_PRODUCTS
    }
    PRODUCTS_FILE.write_bytes(msgspec.json.encode(usages) + b"\n")


def _shipped(lessons: Lessons) -> list[tuple[Pair, str]]:
    """The products' pairs, each with what its icon depicts."""
    return [(pair, lessons.subjects[lessons.drawing_of(row)]) for row, pair in enumerate(lessons.pairs) if pair.product]


def _subjects_in_use(lessons: Lessons, chances: NDArray[np.float64]) -> tuple[list[str], Vectors, NDArray[np.int64]]:
    """The most used, with their shares and some drawings of each. Real products count for half."""
    is_real = np.array([bool(pair.product) for pair in lessons.pairs])
    weights = chances + chances * is_real / chances[is_real].sum()
    shares: defaultdict[str, float] = defaultdict(float)
    drawings: defaultdict[str, set[int]] = defaultdict(set)
    for rows, weight in zip(lessons.choices[:, -DRAWINGS_A_SUBJECT:].tolist(), weights.tolist(), strict=True):
        shares[lessons.subjects[rows[-1]]] += weight
        drawings[lessons.subjects[rows[-1]]].update(rows)
    subjects = sorted(filter(None, shares), key=lambda subject: -shares[subject])[:SUBJECTS]
    rng = np.random.default_rng(0)
    some = np.array([rng.choice(sorted(drawings[subject]), DRAWINGS_A_SUBJECT) for subject in subjects])
    return subjects, np.array([shares[subject] for subject in subjects], np.float32), some


def _familiarity(lessons: Lessons, data: Path) -> Vectors:
    """What several products ship is as familiar as the better-known half of McDougall's symbols, rank for rank."""
    products = Counter(subject for _, subject in {(pair.product, subject) for pair, subject in _shipped(lessons)})
    counts = np.array([products[name] for name in concepts().names])
    used = counts >= FEWEST_PRODUCTS
    norms = [float(row["familiarity"]) for row in table(data / "people" / "mcdougall-norms.csv")]
    familiarity = np.zeros(len(counts), np.float32)
    familiarity[used] = np.quantile(norms, 0.5 + 0.5 * rankdata(counts[used]) / (used.sum() + 1))
    return familiarity
