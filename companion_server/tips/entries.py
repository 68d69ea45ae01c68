"""Finds the whole entries for a label: by name, and else through the paper's clusters."""

from collections import Counter

import numpy as np

from companion_server.tips.index import entry_key
from companion_server.tips.query import Candidate, Query, between
from companion_server.tips.words import STOP_WORDS, features_of, word_set, words_of

NEAREST_CLUSTERS = 3
NEAREST_LABELS = 5
RELATED_WORD = 0.6
"""What a WordNet neighbour counts for, beside 1 for the word itself."""
RARE_WORD_IDF = 7.0
FAINT_MATCH, CLOSE_MATCH = 0.45, 0.9

_SWITCHING_ON = (("enable",), ("turn", "on"), ("use",), ("allow",), ("activate",), ("toggle",))
# Embeddings put opposites side by side, so labels must agree on these.
_DECISIVE = word_set(
    "on off up down in out not no never don't all left right top bottom next previous first last to from"
)


def named_candidates(query: Query) -> list[Candidate]:
    """The entries that have this label, or that name the feature which this label switches on."""
    rows, trust = query.index.entries_by_key.get(entry_key(query.label), []), 1.0
    words = query.tokens
    for verb in _SWITCHING_ON:
        if not rows and tuple(words[: len(verb)]) == verb:
            words = words[len(verb) :]
            rows, trust = query.index.entries_by_key.get(entry_key(" ".join(words)), []), 0.92
    scored = sorted(((_confidence_in(query, row, len(words)), row) for row in rows), key=lambda item: -item[0])
    candidates = []
    for place, (confidence, row) in enumerate(scored):
        entry = query.index.entries[row]
        confidence *= trust * (0.7 if place else 1)
        for rank, text in enumerate(entry.says):
            candidates.append(Candidate(text, confidence * (0.9 if rank else 1), entry.familiar))
    return candidates


def _confidence_in(query: Query, row: int, label_words: int) -> float:
    entry = query.index.entries[row]
    if not entry.context and not query.index.domains[entry.domain]:
        return 0.9
    support = query.context_fit(entry)
    if query.has_context and support < 0.6:
        support = max(support, 0.8 * query.topic_fit(query.index.embeddings.entry_topics.rows[row]))
    if entry.context:
        unsupported = 0.45 if label_words == 1 else 0.62
    else:
        unsupported = 0.62 if label_words == 1 else 0.86
    if query.has_context and label_words == 1:
        unsupported -= 0.15
    return unsupported + (0.98 - unsupported) * between(support, 0, 0.7)


def similar_candidates(query: Query) -> list[Candidate]:
    """Entries under other words. They are offered, but never preselected."""
    candidates = []
    for match, row in ranked_entries(query):
        entry = query.index.entries[row]
        confidence = 0.25 + 0.4 * between(match, FAINT_MATCH, CLOSE_MATCH) + 0.08 * query.context_fit(entry)
        if match > FAINT_MATCH:
            candidates.append(Candidate(entry.says[0], confidence * (0.75 if len(query.tokens) == 1 else 1)))
    return candidates


def ranked_entries(query: Query) -> list[tuple[float, int]]:
    """How well the nearest entries match, from 0 to 1, with their rows. The best comes first."""
    index, words = query.index, words_of(query.label)
    rows = set(_in_nearest_clusters(query, words))
    meaning: dict[int, float] = {}
    if (vector := query.embedded(query.label)) is not None:
        cosines = index.embeddings.labels.rows @ vector
        # From the least alike up, so that each entry keeps its closest label.
        for label in np.argsort(cosines)[-10 * NEAREST_LABELS :].tolist():
            meaning[index.embeddings.label_entries[label]] = float(cosines[label])
        rows.update(sorted(meaning, key=meaning.__getitem__)[-NEAREST_LABELS:])
    floor = min(meaning.values(), default=0.0)
    ranked = []
    for row in rows:
        labels = [words_of(label) for label in index.entries[row].labels]
        shared = max(_shared_words(query, words, label) for label in labels)
        match = 0.4 * shared + 0.6 * meaning.get(row, floor) if meaning else shared
        agrees = any(_DECISIVE.intersection(label) == _DECISIVE.intersection(words) for label in labels)
        ranked.append((match if agrees else 0.7 * match, row))
    return sorted(ranked, reverse=True)[:NEAREST_LABELS]


def _in_nearest_clusters(query: Query, words: list[str]) -> list[int]:
    if not query.stages.clusters:
        return []
    index = query.index
    weights = dict.fromkeys(features_of(index.stems_of(words), index.stems_of(words_of(query.menu))), 1.0)
    if query.stages.wordnet:
        unseen = (word for word in words if index.stem(word) not in index.clusters.centroids)
        weights = {stem: RELATED_WORD for word in unseen for stem in index.related_to(word)} | weights
    closeness: Counter[int] = Counter()
    for feature, weight in weights.items():
        for cluster, share in index.clusters.centroids.get(feature, ()):
            closeness[cluster] += weight * index.clusters.idf[feature] * share  # type: ignore[assignment]
    return [row for cluster, _ in closeness.most_common(NEAREST_CLUSTERS) for row in index.clusters.members[cluster]]


def _shared_words(query: Query, ours: list[str], theirs: list[str]) -> float:
    """The paper's share of matched words, weighted by rarity and taken both ways."""
    return (_matched(query, ours, theirs) + _matched(query, theirs, ours)) / 2


def _matched(query: Query, words: list[str], among: list[str]) -> float:
    index = query.index
    stems = set(index.stems_of(among))
    matched = total = 0.0
    for word in words:
        if word in STOP_WORDS:
            continue
        weight = index.clusters.idf.get(index.stem(word), RARE_WORD_IDF)
        total += weight
        if index.stem(word) in stems:
            matched += weight
        elif query.stages.wordnet and not stems.isdisjoint(index.related_to(word)):
            matched += RELATED_WORD * weight
    return matched / total if total else 0.0
