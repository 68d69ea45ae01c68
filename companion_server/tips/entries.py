"""Finds the whole entries for a label: by name, and else through the paper's clusters."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from heapq import nlargest
from typing import NamedTuple

import numpy as np

from companion_server.text.labels import without_aside
from companion_server.text.lexicon import Kind, kind_of, singular_of
from companion_server.text.words import DETERMINERS, STOP_WORDS, features_of, key_of, word_set, words_of
from companion_server.tips.index import Feature, entry_key
from companion_server.tips.query import Basis, Query, ScoredSentence, between, candidates_of, stems_of
from companion_server.tips.readings import readings_of

NEAREST_CLUSTERS = 3
NEAREST_LABELS = 5
RELATED_WORD = 0.6
"""What a WordNet neighbour counts for, beside 1 for the word itself."""
RARE_WORD_IDF = 7.0
FAINT_MATCH, CLOSE_MATCH = 0.62, 0.88
AS_A_SWITCH, AS_A_PLACE, WITHOUT_ASIDE = 0.96, 0.94, 0.82
"""The trust in the entry "Orders" for the labels "Enable orders", "View orders" and "Orders (last month)"."""
OTHERWISE_WORDED, ONE_OF_A_LIST = 0.88, 0.62
"""The trust in an entry whose label has another number or determiner; less where, as "Orders" does, it is a place."""

_SWITCHING_ON = (("enable",), ("turn", "on"), ("use",), ("activate",), ("toggle",))
_SWITCHING_OFF = (("disable",), ("turn", "off"))
_GOING_TO = (("view",), ("see",), ("open",), ("go", "to"))
# Such a sentence describes a page, a field or a choice, and not what happens while a feature is on.
_NO_FEATURE = re.compile(
    r"(?:Chooses|Controls|Covers|Decides|Defines|Describes|Explains|Gathers|Holds|Identifies|Is|Lists|Manages|Means"
    r"|Names|Opens|Picks|Says|Sets|Lets you (?:change|choose|manage|pick|set)"
    r"|Shows (?:figures|how|options|what|where|whether|who)) "
)
_WHOSE = word_set("all my the your")
# Embeddings put opposites side by side, so labels must agree on these, and on numbers.
_DECISIVE = word_set(
    "on off up down in out not no never don't all left right top bottom next previous first last to from"
)


class _Name(NamedTuple):
    words: list[str]
    trust: float
    fits: Callable[[Feature], bool] = lambda _: True
    """Which of the entries of this name the label can mean."""
    switches_off: bool = False


def named_candidates(query: Query) -> list[ScoredSentence]:
    """The entries that have this label, or that name the feature which it switches or the place that it leads to."""
    for name, trust, fits, switches_off in _names_in(query):
        listed = query.index.entries_by_key.get(entry_key(" ".join(name)), [])
        rows = [row for row in listed if fits(query.index.entries[row])]
        if key_of(query.label) in query.index.actions_by_word:
            # "Download" is a verb, where "Downloads" is a place.
            rows = [row for row in rows if _is_worded_as(query.index.entries[row], [query.label])]
        scored = sorted(((_score_of(query, row, name), row) for row in rows), key=lambda item: -item[0])
        candidates = []
        for place, (score, row) in enumerate(scored):
            entry = query.index.entries[row]
            says = [f"Turns off the feature that {text[0].lower()}{text[1:]}" for text in entry.says[:1]]
            weight = trust * (0.75 if place else 1)
            basis: Basis = "entry" if trust == 1 else "part of entry"
            candidates += candidates_of(says if switches_off else entry.says, score * weight, basis, entry)
        if candidates:
            return candidates
    return []


def _names_in(query: Query) -> Iterator[_Name]:
    """The label, then parts of it that may name an entry."""
    words = [token.lower() for token in query.tokens]
    yield _Name([query.label], 1.0)
    if (plain := without_aside(query.label)) != query.label:
        yield _Name([plain], WITHOUT_ASIDE)
    if len(words) > 1 and words[-1] in ("mode", "tool") and " ".join(words[:-1]) not in query.index.actions_by_word:
        yield _Name(words[:-1], 0.9)
    for verb in (*_SWITCHING_ON, *_SWITCHING_OFF):
        name = words[len(verb) :]
        # One common word is seldom a feature's name: "Use editor" is not the entry "Editor".
        if tuple(words[: len(verb)]) == verb and name not in ([], ["all"]) and not _is_common_word(name):
            yield _Name(name, AS_A_SWITCH, _is_a_feature, switches_off=verb in _SWITCHING_OFF)
    for verb in _GOING_TO:
        if tuple(words[: len(verb)]) == verb and (name := [word for word in words[len(verb) :] if word not in _WHOSE]):
            yield _Name(name, AS_A_PLACE, partial(_is_the_place, name))


def _is_worded_as(entry: Feature, name: list[str]) -> bool:
    return key_of(" ".join(name)) in map(key_of, entry.labels)


def _is_a_feature(entry: Feature) -> bool:
    return not _NO_FEATURE.match(entry.says[0])


def _is_the_place(name: list[str], entry: Feature) -> bool:
    return _is_worded_as(entry, name) and describes_a_place(entry.says[0])


def describes_a_place(sentence: str) -> bool:
    """Whether a sentence describes a place, and so also holds for "View" or "Go to" with that place's name."""
    return sentence.startswith(
        ("Shows ", "Lists ", "Opens ", "Gathers ", "Displays ", "Holds ", "Summarizes ", "Brings your ")
    )


def _is_common_word(name: list[str]) -> bool:
    words = _without_determiners(name)
    return len(words) == 1 and bool(kind_of(singular_of(words[0])) & Kind.MANY_SENSES)


def _without_determiners(name: list[str]) -> list[str]:
    return [word for word in words_of(" ".join(name)) if word not in DETERMINERS]


def _score_of(query: Query, row: int, name: list[str]) -> float:
    entry = query.index.entries[row]
    # "Terms" is not "Term", and "Our story" is not "Stories"; a longer name is the same thing however it is put.
    likeness = 1.0
    if len(_without_determiners(name)) == 1 and not _is_worded_as(entry, name):
        likeness = ONE_OF_A_LIST if describes_a_place(entry.says[0]) else OTHERWISE_WORDED
    elif entry.says[0].startswith("Lists ") and not _is_worded_as(entry, name) and _acts_on_one(query):
        # "Open ticket" is a command, where "Open tickets" is a list.
        likeness = ONE_OF_A_LIST
    if _is_the_noun_of(query, entry):
        likeness = OTHERWISE_WORDED
    if query.index.holds_everywhere(entry):
        return 0.88 * likeness
    # A common word means something else in every domain, and so does a label for which the library asks for context.
    doubts = _is_common_word(name) + bool(entry.context)
    is_grave = query.has_context or (entry.context and len(_without_determiners(name)) == 1)
    unsupported = 0.87 - doubts * (0.3 if is_grave else 0.2)
    support = query.support(entry, query.index.embeddings.entry_topics[row])
    return (unsupported + (0.98 - unsupported) * between(support, 0, 0.7)) * likeness


def _acts_on_one(query: Query) -> bool:
    return any(one.thing and not one.thing.plural for one in readings_of(query))


def _is_the_noun_of(query: Query, entry: Feature) -> bool:
    """The entry "Check-out" is a date, where the label "Check out" is a command."""
    spellings = [label for label in entry.labels if key_of(label) == key_of(query.label)]
    is_hyphenated = bool(spellings) and all("-" in label for label in spellings) and "-" not in query.label
    return is_hyphenated and any(not one.thing and not one.rest for one in readings_of(query))


def similar_candidates(query: Query) -> list[ScoredSentence]:
    """Entries under other words. They are offered, but never preselected. One word is too little to go on."""
    candidates = []
    for match, row in ranked_entries(query) if len(query.tokens) > 1 else ():
        entry = query.index.entries[row]
        score = 0.45 + 0.12 * between(match, FAINT_MATCH, CLOSE_MATCH) + 0.05 * query.context_fit(entry)
        if match > FAINT_MATCH:
            candidates.append(ScoredSentence(entry.says[0], score, "alike"))
    return candidates


def ranked_entries(query: Query) -> list[tuple[float, int]]:
    """How well the nearest entries match, from 0 to 1, with their rows. The best comes first."""
    index, words = query.index, words_of(query.label)
    wanted = {*index.stems_of(words), *(stem for word in words for stem in index.related_to(word))}
    rows = {
        row
        for row in _in_nearest_clusters(query, words)
        if any(not wanted.isdisjoint(stems_of(label)) for label in index.entries[row].labels)
    }
    meaning: dict[int, float] = {}
    if (vector := query.embedded(query.label)) is not None:
        cosines = index.embeddings.labels[:] @ vector
        nearest = np.argpartition(cosines, -10 * NEAREST_LABELS)[-10 * NEAREST_LABELS :]
        # From the least alike up, so that each entry keeps its closest label.
        for label in nearest[np.argsort(cosines[nearest])].tolist():
            meaning[index.embeddings.label_entries[label]] = float(cosines[label])
        rows.update(sorted(meaning, key=meaning.__getitem__)[-NEAREST_LABELS:])
    floor = min(meaning.values(), default=0.0)
    ranked = []
    for row in rows:
        labels = [words_of(label) for label in index.entries[row].labels]
        shared = max(_shared_words(query, words, label) for label in labels)
        match = 0.4 * shared + 0.6 * meaning.get(row, floor) if meaning else shared
        agrees = any(_decisive_in(label) == _decisive_in(words) for label in labels)
        # "Pack order" holds all of "Orders", and is about something else.
        is_whole = len(words) == 1 or any(len(label) > 1 for label in labels)
        ranked.append((match if agrees and is_whole else 0.7 * match, row))
    return sorted(ranked, reverse=True)[:NEAREST_LABELS]


def _decisive_in(words: list[str]) -> set[str]:
    return {word for word in words if word in _DECISIVE or word.isdigit()}


def _in_nearest_clusters(query: Query, words: list[str]) -> list[int]:
    if not query.stages.clusters:
        return []
    index = query.index
    weights = dict.fromkeys(features_of(index.stems_of(words), index.stems_of(words_of(query.menu))), 1.0)
    if query.stages.wordnet:
        unseen = (word for word in words if index.stem(word) not in index.clusters.centroids)
        weights = {stem: RELATED_WORD for word in unseen for stem in index.related_to(word)} | weights
    closeness: defaultdict[int, float] = defaultdict(float)
    for feature, weight in weights.items():
        for cluster, share in index.clusters.weights_of(feature):
            closeness[cluster] += weight * index.clusters.idf[feature] * share
    nearest = nlargest(NEAREST_CLUSTERS, closeness, key=closeness.__getitem__)
    return [row for cluster in nearest for row in index.clusters.members[cluster]]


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
