"""A label in its context, and the evidence that the context gives for a sense."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from math import exp
from typing import NamedTuple

from companion_server import language
from companion_server.tips.casing import in_running_text
from companion_server.tips.index import Action, Index, PackedVectors, Sense, Vectors, shipped_index
from companion_server.tips.words import words_of

PRESELECTED, TRUSTWORTHY, WORTH_OFFERING = 0.81, 0.62, 0.45
"""The confidence from which a candidate is filled in unasked, shown as the infotip, and listed as an alternative.

The first lies just above a verb's general sense with an object that it does not list, which is where most of the
misleading sentences are.
"""
SETTLED = 0.75
"""From here on, no weaker kind of candidate is looked for."""

NEARBY_WEIGHT = 0.3
DOMAIN_WEIGHT = 0.7
OBJECT_WEIGHT = 0.6
BEST_BY_TOPIC = 0.6
UNRELATED_TOPIC, SAME_TOPIC = 0.25, 0.55
"""Cosines between a context and a sense's topic."""

_TOKEN = re.compile(r"[^\W_]+(?:['.&-][^\W_]+)*")


class Candidate(NamedTuple):
    text: str
    confidence: float
    familiar: bool = False


def candidates_of(sentences: Sequence[str], confidence: float, familiar: bool = False) -> list[Candidate]:
    """The library puts its best sentence first."""
    return [Candidate(text, confidence * (0.9 if rank else 1), familiar) for rank, text in enumerate(sentences)]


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
    stages: Stages = field(default_factory=Stages)
    index: Index = field(default_factory=shipped_index)

    @cached_property
    def tokens(self) -> list[str]:
        return tokens_of(self.label)

    @property
    def has_context(self) -> bool:
        return bool(self._context)

    @cached_property
    def _context(self) -> dict[str, float]:
        """How much each stem around the label counts."""
        weighted = [*((text, NEARBY_WEIGHT) for text in self.nearby), (self.menu, 1.0), (self.screen, 1.0)]
        return {stem: weight for text, weight in weighted for stem in stems_of(text)}

    def mentions(self, phrase: str) -> bool:
        return all(stem in self._context for stem in stems_of(phrase))

    def context_fit(self, sense: Sense, also: Sequence[str] = ()) -> float:
        """From 0 to 1, by the words that the sense shares with the context and with `also`, words of the label."""
        present = self._context | dict.fromkeys(self.index.stems_of(also), 1.0) if also else self._context
        if not present:
            return 0.0
        # A screen that repeats the label's object says nothing of which sense is meant.
        listed = sense.objects if isinstance(sense, Action) else []
        objects = [name for name in listed if not set(stems_of(name)) <= set(stems_of(self.label))]
        # A sense that names its own context is one that its domain alone does not pick out.
        domain_weight = DOMAIN_WEIGHT / 2 if sense.context else DOMAIN_WEIGHT
        cues = ((objects, OBJECT_WEIGHT), (self.index.domains[sense.domain], domain_weight), (sense.context, 1.0))
        found = {
            stems: weight * min(present[stem] for stem in stems)
            for phrases, weight in cues
            for stems in map(stems_of, phrases)
            if stems and stems[0] in present and all(stem in present for stem in stems)
        }
        return 1 - exp(-1.5 * sum(found.values()))

    def support(self, sense: Sense, topic: Vectors, also: Sequence[str] = ()) -> float:
        """As `context_fit`; where few words are shared, by how close the context is in meaning to the sense's topic."""
        shared = self.context_fit(sense, also)
        vector = self.embedded(", ".join(filter(None, (self.screen, self.menu)))) if shared < BEST_BY_TOPIC else None
        if vector is None:
            return shared
        return max(shared, BEST_BY_TOPIC * between(float(vector @ topic), UNRELATED_TOPIC, SAME_TOPIC))

    def embedded(self, text: str) -> Vectors | None:
        """In the space of the index's vectors. None when MiniLM is not there."""
        return _embedded(text, self.index.embeddings.projection) if text and self._can_embed else None

    @cached_property
    def _can_embed(self) -> bool:
        return self.stages.embeddings and language.ready()


def tokens_of(text: str) -> list[str]:
    """Its words, spelt as in running text."""
    return _TOKEN.findall(in_running_text(text.replace("’", "'").replace(" & ", " and ")))


def between(value: float, low: float, high: float) -> float:
    """0 at `low` and below, 1 at `high` and above."""
    return min(max((value - low) / (high - low), 0.0), 1.0)


@lru_cache(maxsize=16384)
def stems_of(text: str) -> tuple[str, ...]:
    return tuple(shipped_index().stems_of(words_of(text)))


@lru_cache(maxsize=1024)
def _embedded(text: str, projection: PackedVectors) -> Vectors:
    return language.embed([text])[0] @ projection[:]
