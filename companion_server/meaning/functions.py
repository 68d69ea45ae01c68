"""Understands the function that a designer typed as the drawings that would stand for it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from companion_server.meaning import lexicon
from companion_server.meaning.lexicon import Fit
from companion_server.meaning.words import are_opposites, leading, phrase_key, words
from companion_server.store.team import Team
from companion_server.text import language
from companion_server.text.labels import clean_label
from companion_server.text.words import STOP_WORDS, words_of
from companion_server.vision.concepts import concepts
from companion_server.vision.vocabulary import names_by_alias, vocabulary

LONGEST_PHRASE_WORDS = 4
LONGEST_FUNCTION_WORDS = 24

# How much a part of a function counts, where the whole is not a phrase that we know.
MAIN_PART = 0.95
NOUN = 0.7
PICTURED_OBJECT = 0.55
SIDE_PART = 0.15
PART_OF_PHRASE = 0.6

TAG_OF_CURATED = 0.08
TAG_OF_OTHER = 0.6
TEAM_MEANING = 0.8
SYNONYM_COSINE = 0.68
CLEAR_FIT = 0.55

# "Move to trash" may be drawn as the trash.
_PREPOSITIONS = frozenset({"to", "as", "by", "via", "with"})


class Intent(NamedTuple):
    """A function, understood."""

    phrase: str
    """The words that it is mainly judged by."""
    fit: Fit
    thorough: bool
    """Whether we know its usual drawings. If not, an icon that reads as none of ours may still be a good one."""

    @property
    def drawings(self) -> set[str]:
        """The concepts that conventionally stand for it."""
        return {concepts().names[row] for row in np.flatnonzero(self.fit >= CLEAR_FIT)}


def known_functions() -> list[str]:
    meanings = {meaning for term in vocabulary().values() if not term.decoration for meaning in term.means}
    return sorted(meanings | words().actions | words().destinations)


def understand(function: str, team: Team) -> Intent | None:
    """None when we know nothing of it."""
    text = " ".join(words_of(clean_label(function))[:LONGEST_FUNCTION_WORDS])
    if not text:
        return None
    intent = _by_words(text)
    if not (intent and intent.thorough) and language.ready():
        intent = _merged(intent, _by_synonyms(text))
    agreed = [name for name, meaning in team.meanings.items() if phrase_key(meaning) == phrase_key(text)]
    rows = [concepts().rows[drawn] for name in agreed if (drawn := names_by_alias().get(name, name)) in concepts().rows]
    if not rows:
        return intent
    fit = intent.fit.copy() if intent else lexicon.no_fit()
    fit[rows] = np.maximum(fit[rows], TEAM_MEANING)
    return Intent(text, fit, thorough=bool(intent and intent.thorough))


@lru_cache(maxsize=512)
def _by_words(text: str) -> Intent | None:
    whole = _as_known(text)
    parts = _by_parts(text)
    if whole and lexicon.is_curated(whole):
        # "New folder" has a drawing of its own, but a plus will do.
        divisible = parts and leading(text, words().actions) not in (None, text)
        parts = parts._replace(fit=parts.fit * PART_OF_PHRASE) if parts and divisible else None
    return _merged(_as_phrase(whole or text), parts)


def _merged(*guesses: Intent | None) -> Intent | None:
    found = [guess for guess in guesses if guess]
    if not found:
        return None
    return max(found, key=lambda guess: (guess.thorough, guess.fit.max()))._replace(fit=_best_of(found))


def _as_known(text: str) -> str | None:
    """The known phrase that it is, or is a form of: "sharing" is "share"."""
    stem = text.removesuffix("ing").removesuffix("ed")
    forms = (text, stem + "e", stem, stem[:-1]) if stem != text and len(stem) > 3 else (text,)
    return next(filter(lexicon.is_known, forms), None)


def _as_phrase(phrase: str) -> Intent | None:
    fit = lexicon.fit_of(phrase)
    intent = Intent(phrase, fit, thorough=bool((fit * lexicon.well_known()).max() >= CLEAR_FIT))
    weight, usual = TAG_OF_CURATED if lexicon.is_curated(phrase) else TAG_OF_OTHER, intent.drawings
    for name in lexicon.tagged_with(phrase):
        # Sets tag all their arrows alike, so "next" also finds the one that points back.
        if not any(are_opposites(name, drawing) for drawing in usual):
            fit[concepts().rows[name]] = max(fit[concepts().rows[name]], weight)
    return intent if fit.any() else None


def _known_parts(text: str) -> tuple[list[Intent], bool]:
    """The longest known phrases of a text, and whether they cover it."""
    waiting, parts, covered = text.split(), [], True
    while waiting:
        lengths = range(min(len(waiting), LONGEST_PHRASE_WORDS), 1, -1)
        length = next((length for length in lengths if lexicon.is_known(" ".join(waiting[:length]))), 1)
        phrase, waiting = " ".join(waiting[:length]), waiting[length:]
        if phrase in STOP_WORDS:
            continue
        if part := _as_phrase(_as_known(phrase) or phrase):
            parts.append(part)
        covered &= bool(part and part.thorough)
    return parts, covered


def _by_parts(text: str) -> Intent | None:
    if " " not in text:
        return None
    action = leading(text, words().actions)
    switching_off = leading(text, words().switching_off)
    verb = action or switching_off or leading(text, words().light_verbs) or ""
    objects, covered = _known_parts(text.removeprefix(verb))
    doing = _as_phrase(verb) if verb else None

    if action and doing:
        pictured = action in words().mild_actions or _PREPOSITIONS.intersection(text.removeprefix(verb).split())
        main, thorough = doing, doing.thorough
        fit = doing.fit * MAIN_PART + _best_of(objects) * (PICTURED_OBJECT if pictured else SIDE_PART)
    elif objects:
        # The last noun of a compound is its head: "account settings" are settings.
        main, thorough = objects[-1], covered and bool(verb or len(objects) == 1)
        fit = np.maximum(_best_of(objects) * NOUN, main.fit * (MAIN_PART if covered else NOUN))
        fit = fit + _best_of([doing] if doing else []) * SIDE_PART
    elif doing:
        main, thorough, fit = doing, False, doing.fit * NOUN
    else:
        return None

    if text.endswith(" later"):
        fit = np.maximum(fit, lexicon.fit_of("schedule") * MAIN_PART)
    if switching_off:
        for drawing in (drawing for part in objects for drawing in part.drawings):
            fit = np.maximum(fit, lexicon.fit_of(f"{drawing} off"))
    return Intent(main.phrase, np.minimum(fit, 1), thorough)


def _best_of(parts: list[Intent]) -> Fit:
    return np.max([lexicon.no_fit(), *(part.fit for part in parts)], axis=0)


@lru_cache(maxsize=512)
def _by_synonyms(text: str) -> Intent | None:
    """Never thorough: a sentence embedding puts opposites and mere relatives as near as synonyms."""
    near = [(phrase, cosine) for phrase, cosine in lexicon.nearest_phrases(text, 3) if cosine >= SYNONYM_COSINE]
    if not near:
        return None
    fit = np.max([lexicon.fit_of(phrase) * cosine for phrase, cosine in near], axis=0)
    return Intent(near[0][0], fit, thorough=False)
