"""What WordNet knows of English words, exported so that a lookup needs no NLTK."""

from collections.abc import Iterator
from enum import IntFlag, auto
from functools import cache

from companion_server.core.home import SHIPPED_MODELS
from companion_server.core.packing import unpack
from companion_server.core.remembering import remembered
from companion_server.text.words import word_set

LEXICON_PATH = SHIPPED_MODELS / "tips-lexicon.msgpack.gz"

_IRREGULAR_PLURALS = {
    **{"person": "people", "child": "children", "man": "men", "woman": "women", "foot": "feet", "mouse": "mice"},
    **{"shelf": "shelves", "half": "halves", "leaf": "leaves", "life": "lives", "knife": "knives", "quiz": "quizzes"},
    **{"analysis": "analyses", "diagnosis": "diagnoses", "axis": "axes", "criterion": "criteria", "hero": "heroes"},
    **{"vertex": "vertices", "matrix": "matrices", "series": "series", "species": "species", "echo": "echoes"},
}
_IRREGULAR_SINGULARS = {plural: singular for singular, plural in _IRREGULAR_PLURALS.items()}
_NOT_PLURAL = word_set(
    "news analytics mathematics physics lens canvas alias bias atlas gas ios macos sms gps dns https cms rss"
)
_PLURAL_ENDINGS = (("s", ""), ("ies", "y"), ("es", ""))
_OTHER_ENDINGS = (("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""), ("er", ""), ("er", "e"), ("est", ""), ("'s", ""))


class Kind(IntFlag):
    NOUN = auto()
    VERB = auto()
    MODIFIER = auto()
    """An adjective, an adverb or a function word."""
    MOSTLY_NOUN = auto()
    PERSON = auto()
    """The word's commonest sense is a kind of person."""
    MANY_SENSES = auto()
    NAME = auto()
    """A word that is only ever written with a capital."""


@cache
def _kinds() -> dict[str, int]:
    return unpack(LEXICON_PATH, dict[str, int])


def kind_of(word: str) -> Kind:
    """The kinds of a lower-case word in its dictionary form."""
    return Kind(_kinds().get(word, 0))


def forms_of(word: str) -> Iterator[str]:
    """The word, then what its dictionary form may be."""
    yield word
    yield singular_of(word)
    yield from (word.removesuffix(ending) + base for ending, base in _OTHER_ENDINGS if word.endswith(ending))


@remembered(8192)
def singular_of(word: str) -> str:
    if "-" in word.strip("-") and word not in _kinds():
        start, _, last = word.rpartition("-")
        return f"{start}-{singular_of(last)}"
    if word in _IRREGULAR_SINGULARS:
        return _IRREGULAR_SINGULARS[word]
    if len(word) < 3 or word in _NOT_PLURAL or not word.endswith("s") or word.endswith(("ss", "'s")):
        return word
    if word.endswith(("us", "is")) and word in _kinds():
        return word
    guesses = [word.removesuffix(ending) + base for ending, base in _PLURAL_ENDINGS if word.endswith(ending)]
    if word.endswith(("sses", "xes", "ches", "shes")):
        guesses.reverse()
    return next((guess for guess in guesses if guess in _kinds() and plural_of(guess) == word), guesses[0])


def plural_of(word: str) -> str:
    if word in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[word]
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return word + "es"
    return word[:-1] + "ies" if word.endswith("y") and word[-2:-1] not in "aeiou" else word + "s"


def is_mostly_verb(word: str) -> bool:
    kind = kind_of(word)
    return Kind.VERB in kind and Kind.MOSTLY_NOUN not in kind
