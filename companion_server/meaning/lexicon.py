"""Which drawings stand for which words."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from companion_server.meaning.stored import WORDS_FILE, stored_arrays, unit
from companion_server.meaning.words import phrase_key, words
from companion_server.text import language
from companion_server.vision.concepts import NOT_ICONS, concepts
from companion_server.vision.encoder import Vectors
from companion_server.vision.vocabulary import vocabulary

# How well a drawing fits a phrase that is...
OWN_NAME = 1.0
ALIAS = 0.97
FIRST_MEANING, EACH_LATER_MEANING, LAST_MEANING = 0.9, 0.04, 0.6
START_OF_NAME = 0.5  # "calendar" for "calendar check"
REST_OF_NAME = 0.3  # "check" for the same
DENIED = 0.05  # "calendar" for "calendar off"
OTHER_NUMBER = 0.9  # "user" for "users"
SECOND_HAND = 0.4  # a synonym of what it means

# They say where a thing points. "Align left" is no kind of "left".
_DIRECTIONS = {"left", "right", "up", "down", "north", "south", "east", "west", "x", "back", "forward"}

Fit = Vectors
"""For each concept, from 0 to 1: how well an icon that is read as it stands for some function."""


class Sense(NamedTuple):
    phrase: str
    row: int
    """Of the concept."""
    weight: float


def _senses_of(name: str, row: int) -> Iterator[Sense]:
    yield Sense(name, row, OWN_NAME)
    if term := vocabulary().get(name):
        yield from (Sense(alias, row, ALIAS) for alias in term.drawn_as)
        for place, meaning in enumerate(term.means):
            yield Sense(meaning, row, max(FIRST_MEANING - place * EACH_LATER_MEANING, LAST_MEANING))


@cache
def senses() -> dict[str, list[Sense]]:
    """By `phrase_key`."""
    by_key = defaultdict(list)
    for row, name in enumerate(concepts().names):
        if name not in NOT_ICONS:
            for sense in _senses_of(name, row):
                by_key[phrase_key(sense.phrase)].append(sense)
    return dict(by_key)


@cache
def _compounds() -> dict[str, list[tuple[int, float]]]:
    """For one or two words, the concepts outside the vocabulary whose names hold them."""
    by_part = defaultdict(list)
    for row, name in enumerate(concepts().names):
        parts = name.split()
        if name in vocabulary():
            continue
        for length in range(1, min(len(parts), 3)):
            for start in range(len(parts) - length + 1):
                denied = words().denials.intersection(parts[start + length :])
                weight = DENIED if denied else REST_OF_NAME if start else START_OF_NAME
                by_part[" ".join(parts[start : start + length])].append((row, weight))
    return {part: compounds for part, compounds in by_part.items() if part not in _DIRECTIONS}


def no_fit() -> Fit:
    return np.zeros(len(concepts().names), np.float32)


def is_known(phrase: str) -> bool:
    return phrase_key(phrase) in senses()


def is_curated(phrase: str) -> bool:
    """Whether the vocabulary holds it, and not only some icon set."""
    return any(sense.row < len(vocabulary()) for sense in senses().get(phrase_key(phrase), ()))


def fit_of(phrase: str) -> Fit:
    """The drawings that are called so or conventionally mean it, and their compounds."""
    fit = _direct_fit(phrase)
    if fit.any():
        # "New message" is drawn as "compose", which a pencil means too.
        fit = np.maximum(fit, _direct_fit(concepts().names[fit.argmax()]) * fit.max() * SECOND_HAND)
    return fit


def _direct_fit(phrase: str) -> Fit:
    fit = no_fit()
    for sense in senses().get(phrase_key(phrase), ()):
        weight = sense.weight * (1 if sense.phrase.endswith("s") == phrase.endswith("s") else OTHER_NUMBER)
        name = concepts().names[sense.row]
        aliases = vocabulary()[name].drawn_as if name in vocabulary() else ()
        kin = [compound for part in (name, *aliases) for compound in _compounds().get(part, ())]
        for row, closeness in [(sense.row, 1.0), *kin]:
            fit[row] = max(fit[row], weight * closeness)
    return fit


@cache
def _tags() -> dict[str, str]:
    keys, names = stored_arrays(WORDS_FILE, "tags", "tagged")
    return dict(zip(keys.tolist(), names.item().decode().splitlines(), strict=True))


def tagged_with(phrase: str) -> list[str]:
    """The concepts that icon sets list under this search word."""
    return [name for name in _tags().get(phrase_key(phrase), "").split(",") if name in concepts().rows]


@cache
def well_known() -> Fit:
    """1 for the concepts that enough icon families draw for a failure to read one to be the icon's fault."""
    (names,) = stored_arrays(WORDS_FILE, "well_known")
    return np.isin(concepts().names, names).astype(np.float32)


@cache
def _phrase_vectors() -> tuple[list[str], Vectors]:
    phrases, vectors = stored_arrays(WORDS_FILE, "phrases", "vectors")
    return phrases.tolist(), unit(vectors)


def nearest_phrases(text: str, count: int) -> list[tuple[str, float]]:
    """Known phrases with their cosine, nearest in meaning first. It needs the language model."""
    phrases, vectors = _phrase_vectors()
    cosines = vectors @ language.embed([text])[0]
    return [(phrases[row], float(cosines[row])) for row in np.argsort(-cosines)[:count]]
