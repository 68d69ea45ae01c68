"""From the library to the index."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

import numpy as np

from companion_server.core.packing import unpack
from companion_server.text import language
from companion_server.text.lexicon import LEXICON_PATH, Kind
from companion_server.text.words import words_of
from companion_server.tips.index import (
    CENTROID_WEIGHT,
    Action,
    Clusters,
    Embeddings,
    Feature,
    Gloss,
    PackedVectors,
    Pattern,
    TipIndex,
    Vectors,
    entry_key,
)
from model_export.tips.clustering import choose_k, cluster, content_words, document_of, new_vectoriser, stem, try_sizes
from model_export.tips.library import Library
from model_export.tips.wordnet import related_words

ENTRIES_PER_CLUSTER = (80, 40, 20, 10, 7, 5, 4)
MIN_INFOTIP_WORDS = 3
FEATURES_PER_CENTROID = 60
WORDNET_SENSES = 2
DIMENSIONS = 160


def build_index(library: Library, report: Callable[[str], None]) -> TipIndex:
    words = unpack(LEXICON_PATH, dict[str, int])
    own_words = {word for text in _texts_of(library) for word in words_of(text)}
    own_stems = {stem(word) for word in own_words}
    return TipIndex(
        digest=library.digest,
        domains=library.domains,
        actions=library.actions,
        entries=library.entries,
        patterns=library.patterns,
        leads=library.leads,
        glosses=_glosses_by_key(library),
        actions_by_word=_rows_by_key({words_of(verb)[0] for verb in _verbs_of(one)} for one in library.actions),
        entries_by_key=_rows_by_key(set(map(entry_key, entry.labels)) for entry in library.entries),
        patterns_by_word=_rows_by_key(map(_last_fixed_words, library.patterns)),
        stems={word: stem(word) for word in own_words.union(words) if stem(word) in own_stems},
        related=_related(library, [word for word, kind in words.items() if kind & (Kind.NOUN | Kind.VERB)]),
        clusters=_clusters(library.entries, report),
        embeddings=_embeddings(library),
    )


def _glosses_by_key(library: Library) -> dict[str, list[Gloss]]:
    """Spellings such as "add-on" and "addon" have one key, and so pool their glosses."""
    pooled: dict[str, list[Gloss]] = {}
    for name, glosses in library.glosses.items():
        known = pooled.setdefault(entry_key(name), [])
        known += [gloss for gloss in glosses if gloss not in known]
    return pooled


def _verbs_of(action: Action) -> list[str]:
    return [action.verb, *action.synonyms]


def _last_fixed_words(pattern: Pattern) -> set[str]:
    fixed = ([part for part in form.split() if not part.startswith("{")] for form in pattern.forms)
    return {word for parts in fixed for word in parts[-1].split("|")}


def _names_of(library: Library) -> list[str]:
    """What a label can match: verbs, objects and the entries' labels."""
    names = [name for action in library.actions for name in (*_verbs_of(action), *action.objects)]
    return names + [label for entry in library.entries for label in entry.labels]


def _texts_of(library: Library) -> list[str]:
    senses = [*library.actions, *library.entries, *chain.from_iterable(library.glosses.values())]
    return [
        *_names_of(library),
        *library.glosses,
        *(text for sense in senses for text in (*sense.says, *sense.context)),
        *(word for context in library.domains.values() for word in context),
    ]


def _rows_by_key(keys_of_rows: Iterable[set[str]]) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for row, keys in enumerate(keys_of_rows):
        for key in keys:
            rows[key].append(row)
    return dict(rows)


def _related(library: Library, words: Sequence[str]) -> dict[str, str]:
    wanted = {word for name in _names_of(library) for word in words_of(name)}
    found = {word: {stem(near) for near in related_words(word, WORDNET_SENSES) & wanted - {word}} for word in words}
    return {word: " ".join(sorted(stems)) for word, stems in found.items() if stems}


def _clusters(entries: Sequence[Feature], report: Callable[[str], None]) -> Clusters:
    rows = [row for row, entry in enumerate(entries) if len(content_words(entry.says[0])) >= MIN_INFOTIP_WORDS]
    # A label counts twice, as labels are what is looked up.
    tips = [" ".join(entries[row].labels * 2 + entries[row].says[:1]) for row in rows]
    menus = [" ".join([entries[row].domain, *entries[row].context]) for row in rows]
    vectoriser = new_vectoriser()
    matrix = vectoriser.fit_transform(map(document_of, tips, menus))
    trials = try_sizes(matrix, [max(2, len(rows) // size) for size in ENTRIES_PER_CLUSTER])
    for trial in trials:
        report(f"k = {trial.k}: silhouette {trial.silhouette:.3f}, inertia {trial.inertia:.0f}")
    fitted = cluster(matrix, choose_k(trials))
    features = vectoriser.get_feature_names_out().tolist()
    centroids = defaultdict(list)
    for number, centre in enumerate(fitted.cluster_centers_):
        length = np.linalg.norm(centre)
        for column in np.argsort(-centre)[: min(FEATURES_PER_CENTROID, np.count_nonzero(centre > 1e-6))]:
            centroids[features[column]].append((number, round(float(centre[column] / length), 2)))
    return Clusters(
        idf={feature: round(float(idf), 1) for feature, idf in zip(features, vectoriser.idf_, strict=True)},
        centroids={name: np.array(weights, CENTROID_WEIGHT).tobytes() for name, weights in centroids.items()},
        members=[np.array(rows)[fitted.labels_ == number].tolist() for number in range(fitted.n_clusters)],
    )


def _embeddings(library: Library) -> Embeddings:
    objects = sorted({name.lower() for action in library.actions for name in action.objects})
    labels = [(row, label) for row, entry in enumerate(library.entries) for label in entry.labels]
    domains = {name: language.embed([", ".join(words)])[0] for name, words in library.domains.items() if words}

    def topics(senses: Sequence[Action | Feature]) -> Vectors:
        vectors = language.embed([_topic_of(sense) for sense in senses])
        vectors += [domains.get(sense.domain, vector) for sense, vector in zip(senses, vectors, strict=True)]
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    tables = [language.embed(objects), language.embed([label for _, label in labels])]
    tables += [topics(library.actions), topics(library.entries)]
    projection = np.linalg.svd(np.concatenate(tables), full_matrices=False)[2][:DIMENSIONS].T
    object_vectors, label_vectors, action_topics, entry_topics = (_packed(table @ projection) for table in tables)
    return Embeddings(
        projection=PackedVectors.of(projection),
        object_rows={name: row for row, name in enumerate(objects)},
        objects=object_vectors,
        label_entries=[row for row, _ in labels],
        labels=label_vectors,
        action_topics=action_topics,
        entry_topics=entry_topics,
    )


def _packed(vectors: Vectors) -> PackedVectors:
    return PackedVectors.of(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


def _topic_of(sense: Action | Feature) -> str:
    names = sense.objects if isinstance(sense, Action) else []
    return ", ".join([*sense.context, *names, re.sub(r"\{\w+\}", "it", sense.says[0])])
