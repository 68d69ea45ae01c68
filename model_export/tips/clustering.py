"""The paper's pipeline: NLTK's tokens and stems, tf-idf, and k-means with k chosen by silhouette and inertia."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from nltk.stem import SnowballStemmer
from nltk.tokenize import TreebankWordTokenizer
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import silhouette_score

from companion_server.text.words import STOP_WORDS, features_of, words_of

SEED = 0
RUNS = 5
MIN_DOCUMENTS = 2
ENOUGH_OF_THE_GAIN = 0.8

stem: Callable[[str], str] = cache(SnowballStemmer("english").stem)
_TOKENIZER = TreebankWordTokenizer()


class Trial(NamedTuple):
    k: int
    silhouette: float
    inertia: float


def content_words(text: str) -> list[str]:
    """Without numbers, punctuation and stop words."""
    tokens = _TOKENIZER.tokenize(" ".join(words_of(text)))
    return [token for token in tokens if token.isalpha() and token not in STOP_WORDS]


def document_of(tip: str, menu: str) -> list[str]:
    return features_of(map(stem, content_words(tip)), map(stem, content_words(menu)))


def new_vectoriser() -> TfidfVectorizer:
    """For documents that are lists of features already."""
    return TfidfVectorizer(analyzer=list, min_df=MIN_DOCUMENTS)


def cluster(matrix: Any, k: int, runs: int = RUNS) -> KMeans:
    return KMeans(k, n_init=runs, random_state=SEED).fit(matrix)


def try_sizes(matrix: Any, sizes: Sequence[int]) -> list[Trial]:
    fitted = (cluster(matrix, k, runs=1) for k in sizes)
    return [Trial(one.n_clusters, float(silhouette_score(matrix, one.labels_)), one.inertia_) for one in fitted]


def choose_k(trials: Sequence[Trial]) -> int:
    """The fewest clusters that bring most of the rise in silhouette and of the fall in inertia. Both go on for ever."""
    first, best, lowest = trials[0], max(one.silhouette for one in trials), min(one.inertia for one in trials)
    enough = (
        trial.k
        for trial in trials
        if trial.silhouette - first.silhouette >= ENOUGH_OF_THE_GAIN * (best - first.silhouette)
        and first.inertia - trial.inertia >= ENOUGH_OF_THE_GAIN * (first.inertia - lowest)
    )
    return next(enough, trials[-1].k)
