"""A label in its context, and the evidence that the context gives for a sense."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from math import exp, sqrt
from typing import Literal, NamedTuple

from companion_server.core.remembering import remembered
from companion_server.text import language
from companion_server.text.lexicon import singular_of
from companion_server.text.words import STOP_WORDS, word_set, words_of
from companion_server.tips.casing import in_running_text
from companion_server.tips.index import Action, PackedVectors, Sense, TipIndex, Vectors, shipped_index

TRUSTWORTHY, WORTH_OFFERING = 0.62, 0.45
"""The score from which a candidate is shown as the infotip, and listed as an alternative."""
SETTLED = 0.75
"""From this score on, no weaker kind of candidate is looked for."""

NEARBY_WEIGHT = 0.3
DOMAIN_WEIGHT = 0.7
OBJECT_WEIGHT = 0.6
BEST_BY_TOPIC = 0.6
UNRELATED_TOPIC, SAME_TOPIC = 0.25, 0.55
"""Cosines between a context and a sense's topic."""

# These share a stem with a word on another subject: accounting is not about an account, nor a listing about a list.
_NOT_THEIR_STEM = word_set(
    """accessibility accountant accounting activation activity animal applicant assistive author authenticator boarding
    booking building capitalization classifier controller conversion customer dating dependency dependent directive
    direction driving edition equalizer experiment fabrication filing generation heading hospitality income
    installment landing listing locale localization manager marketing navigator objective opening operator organizer
    personalization production profiler profiling projection publication rating receivable saving screening setting
    staging staking training transition"""
)
_SAYS_NOTHING = word_set("home main")
"""Words that say nothing as a whole title. Every product has a home screen, and few are about homes."""
_TOKEN = re.compile(r"[^\W_]+(?:['.&-][^\W_]+)*")


Basis = Literal[
    "entry", "part of entry", "listed object", "near object", "bare verb", "general", "pattern", "gloss", "alike"
]
"""How a sentence was found."""
OF_A_VERB: tuple[Basis, ...] = ("listed object", "near object", "bare verb", "general")


class ScoredSentence(NamedTuple):
    text: str
    score: float
    """The rank among one label's sentences. `confidence.py` says how likely the first is to be right."""
    basis: Basis
    sense: Sense | None = None


def candidates_of(
    sentences: Sequence[str], score: float, basis: Basis, sense: Sense | None = None
) -> list[ScoredSentence]:
    """The library puts its best sentence first."""
    return [ScoredSentence(text, score * (0.9 if rank else 1), basis, sense) for rank, text in enumerate(sentences)]


@dataclass(frozen=True)
class Stages:
    """What a lookup may use. The benchmark leaves stages out to measure them."""

    clusters: bool = True
    wordnet: bool = True
    embeddings: bool = True


@dataclass
class Query:
    label: str
    menu: str = ""
    screen: str = ""
    nearby: Sequence[str] = ()
    beside: str = ""
    """The text that the control belongs to. Other text nearby may be a neighbour's."""
    stages: Stages = field(default_factory=Stages)
    index: TipIndex = field(default_factory=shipped_index)
    implied: str = ""
    """The object that was taken from the context, for a verb that stands alone."""

    @cached_property
    def tokens(self) -> list[str]:
        return tokens_of(self.label)

    @property
    def has_context(self) -> bool:
        return bool(self._context)

    @cached_property
    def _context(self) -> dict[str, float]:
        """How much each word around the label counts."""
        weighted = [*((text, NEARBY_WEIGHT) for text in self.nearby), *((text, 1.0) for text in self._titles)]
        return {cue: weight for text, weight in weighted for cue in _cues_in(text)}

    @cached_property
    def _titles(self) -> list[str]:
        return [text for text in (self.screen, self.menu) if text and text.lower() not in _SAYS_NOTHING]

    def mentions(self, phrase: str) -> bool:
        return all(cue in self._context for cue in _cues_in(phrase))

    def context_fit(self, sense: Sense, also: Sequence[str] = ()) -> float:
        """How well a sense fits, from 0 to 1, by the words that it shares with the context and with `also`."""
        present = self._context | dict.fromkeys(_cues_in(" ".join(also)), 1.0) if also else self._context
        if not present:
            return 0.0
        # A screen that repeats the label's object, or supplies it, says nothing of which sense is meant.
        spent = {*_cues_in(self.label), *_cues_in(self.implied)}
        listed = sense.objects if isinstance(sense, Action) else []
        weights = {cues: OBJECT_WEIGHT for cues in map(_cues_in, listed) if not spent.issuperset(cues)}
        # A sense that names its own context is one that its domain alone does not pick out.
        domain_weight = DOMAIN_WEIGHT / 2 if sense.context else DOMAIN_WEIGHT
        weights |= {cues: domain_weight * share for cues, share in _domain_cues(self.index)[sense.domain].items()}
        weights |= dict.fromkeys(map(_cues_in, sense.context), 1.0)
        found = (
            weight * min(present[cue] for cue in cues)
            for cues, weight in weights.items()
            if cues and cues[0] in present and all(cue in present for cue in cues)
        )
        return 1 - exp(-1.5 * sum(found))

    def support(self, sense: Sense, topic: Vectors, also: Sequence[str] = ()) -> float:
        """As `context_fit`; where few words are shared, by how close the context is in meaning to the sense's topic."""
        shared = self.context_fit(sense, also)
        vector = self.embedded(", ".join(self._titles)) if shared < BEST_BY_TOPIC else None
        if vector is None:
            return shared
        return max(shared, BEST_BY_TOPIC * between(float(vector @ topic), UNRELATED_TOPIC, SAME_TOPIC))

    def embedded(self, text: str) -> Vectors | None:
        """The text's vector in the index's space. None when MiniLM is not there."""
        return _embedded(text, self.index.embeddings.projection) if text and self._can_embed else None

    @cached_property
    def _can_embed(self) -> bool:
        return self.stages.embeddings and language.ready()


def tokens_of(text: str) -> list[str]:
    """The text's words, spelt as in running text."""
    return _TOKEN.findall(in_running_text(text.replace("’", "'").replace(" & ", " and ")))


def between(value: float, low: float, high: float) -> float:
    """How far the value has come from `low` to `high`, from 0 to 1."""
    return min(max((value - low) / (high - low), 0.0), 1.0)


@remembered(16384)
def stems_of(text: str) -> tuple[str, ...]:
    return tuple(shipped_index().stems_of(words_of(text)))


@remembered(16384)
def _cues_in(text: str) -> tuple[str, ...]:
    """The text's words as evidence of a subject, for which "print" and "printing" are one."""
    words = (word for word in words_of(text) if word not in STOP_WORDS)
    return tuple(
        singular_of(word) if singular_of(word) in _NOT_THEIR_STEM else shipped_index().stem(word) for word in words
    )


@lru_cache(maxsize=2)
def _domain_cues(index: TipIndex) -> dict[str, dict[tuple[str, ...], float]]:
    """What each of a domain's words is worth: less, the more domains list it."""
    cues = {name: set(map(_cues_in, words)) for name, words in index.domains.items()}
    counts = Counter(one for listed in cues.values() for one in listed)
    return {name: {one: 1 / sqrt(counts[one]) for one in listed} for name, listed in cues.items()}


@remembered(1024)
def _embedded(text: str, projection: PackedVectors) -> Vectors:
    return language.embed([text])[0] @ projection[:]
