"""Understands a label, or a function that a designer typed, as the drawings that would stand for it."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from companion_server.core.remembering import remembered
from companion_server.meaning.dictionary import dictionary, log_sum_exp
from companion_server.meaning.spelling import content_words, known_form
from companion_server.meaning.words import words
from companion_server.text import language
from companion_server.text.lexicon import forms_of, kind_of
from companion_server.vision.encoder import Vectors
from companion_server.vision.set_names import base_of
from companion_server.vision.vocabulary import vocabulary

LONGEST_FUNCTION_WORDS = 24
MOST_USUAL = 3
USUAL_SHARE = 0.08
"""The share of all the icons that would be drawn for a label from which a subject is usual."""
USUAL_EVIDENCE = 1.5
"""A plus is drawn beside one label in twenty, whatever they say, so a share alone makes nothing usual."""


@dataclass(frozen=True, eq=False)
class Intent:
    """A function, understood."""

    phrase: str
    """The words that the function is judged by."""
    senses: Vectors
    weights: Vectors

    def evidence(self, icons: Vectors) -> Vectors:
        """The logarithm of how many times likelier each icon is beside this label than beside any."""
        # NumPy reduces many short rows far more slowly than a few long ones.
        return log_sum_exp(self.senses @ icons.T + self.weights[:, None], axis=0)

    @property
    def spread(self) -> Vectors:
        """The share that each of the dictionary's subjects has of the icons that would be drawn for this function."""
        return np.exp(self.evidence(dictionary().examples) + dictionary().priors)

    @cached_property
    def usual(self) -> list[str]:
        """The subjects that stand for the function, the most usual first. Empty when it has no usual icon."""
        names, groups = _plain_names()
        shares, priors = (np.bincount(groups, of) for of in (self.spread, np.exp(dictionary().priors)))
        rows = np.flatnonzero((shares >= USUAL_SHARE) & (shares >= np.exp(USUAL_EVIDENCE) * priors))
        return names[rows[np.argsort(-shares[rows])][:MOST_USUAL]].tolist()

    def overlap(self, other: "Intent") -> float:
        """How alike two functions are drawn, from 0 for never to 1 for synonyms."""
        return float(np.sqrt(self.spread * other.spread).sum())


def known_functions() -> list[str]:
    meanings = {meaning for term in vocabulary().values() if not term.decoration for meaning in term.means}
    return sorted(meanings | words().actions | words().destinations)


def understand(function: str) -> Intent | None:
    """The function as an Intent. None unless it is English, and at least half of its words are known."""
    said = content_words(function)[:LONGEST_FUNCTION_WORDS]
    return _understand(tuple(said), language.ready()) if said else None


@remembered(2048)
def _understand(said: tuple[str, ...], with_sentence: bool) -> Intent | None:
    def is_known(word: str) -> bool:
        return bool(known_form(word, dictionary().words)) or (with_sentence and any(map(kind_of, forms_of(word))))

    known = [*filter(is_known, said)]
    if 2 * len(known) < len(said):
        return None
    text = " ".join(said)
    sentence = language.embed([text])[0] if with_sentence else np.zeros(language.DIMENSIONS, np.float32)
    return Intent(" ".join(known), *dictionary().senses_of(text, sentence))


@cache
def _plain_names() -> tuple[NDArray[np.str_], NDArray[np.intp]]:
    """The subjects without their variants, and the row of each subject among them: "calendar clock" is a calendar."""
    plain = (subject if subject in vocabulary() else base_of(subject) or subject for subject in dictionary().subjects)
    return np.unique([*plain], return_inverse=True)
