"""Reads a label by its form, such as "Ask before {event}" or "Default {object}". Settings are mostly worded so."""

from collections.abc import Iterator

from companion_server.text.lexicon import Kind, is_mostly_verb, kind_of, plural_of
from companion_server.text.words import PREPOSITIONS, word_set
from companion_server.tips.actions import ENDS_AS_LISTED
from companion_server.tips.index import Pattern, entry_key
from companion_server.tips.phrases import NounPhrase, fill, noun_phrase
from companion_server.tips.query import Query, ScoredSentence, candidates_of
from companion_server.tips.readings import ALWAYS_VERBS, has_several_parts

BY_OPENING, BY_ENDING, BY_LAST_NOUN = ENDS_AS_LISTED, 0.79, 0.7
"""Opening words outrank a sense that lists only the end of the object, and closing words yield to a general sense.
A last noun says least: stock options are no settings."""
PER_FIXED_WORD = 0.001

_TO_THE_READER = {"me": "you", "my": "your", "mine": "yours", "I": "you", "I'm": "you are", "am": "are"}
_IRREGULAR_VERBS = {"do": "does", "go": "goes", "have": "has", "be": "is"}
_NEGATIONS = word_set("never no not don't")

Slots = dict[str, list[str]]


def pattern_candidates(query: Query) -> list[ScoredSentence]:
    if has_several_parts(query.label):
        return []
    words = {token.lower() for token in query.tokens}
    rows = sorted({row for word in words for row in query.index.patterns_by_word.get(word, ())})
    return [candidate for row in rows for candidate in _candidates_from(query, query.index.patterns[row])]


def _candidates_from(query: Query, pattern: Pattern) -> list[ScoredSentence]:
    for form in map(str.split, pattern.forms):
        for slots in _matches(form, query.tokens):
            if sentences := _sentences(query, pattern, form, slots):
                return candidates_of(sentences, _score_of(form), "pattern")
    return []


def _matches(form: list[str], tokens: list[str]) -> Iterator[Slots]:
    """Each way to share the tokens out among the form's slots."""
    if not form or not tokens:
        if not form and not tokens:
            yield {}
    elif form[0].startswith("{"):
        for end in range(1, len(tokens) + 1):
            yield from ({form[0][1:-1]: tokens[:end], **later} for later in _matches(form[1:], tokens[end:]))
    elif tokens[0].lower() in form[0].split("|"):
        yield from _matches(form[1:], tokens[1:])


def _score_of(form: list[str]) -> float:
    base = {"{object}": BY_LAST_NOUN, "{action}": BY_ENDING}.get(form[0], BY_OPENING)
    return base + PER_FIXED_WORD * sum(not word.startswith("{") for word in form)


def _sentences(query: Query, pattern: Pattern, form: list[str], slots: Slots) -> list[str]:
    """The pattern's sentences, filled in. None unless each slot holds the kind of words that it stands for."""
    phrases = {"event": _to_the_reader(slots["event"])} if "event" in slots else {}
    if action := slots.get("action"):
        if not _is_verb(query, action[0]) or not _NEGATIONS.isdisjoint(action):
            return []
        verb, rest = action[0], _with_article(action[1:])
        phrases["action"] = _to_the_reader([verb, *rest])
        phrases["does"] = _to_the_reader([_IRREGULAR_VERBS.get(verb) or plural_of(verb), *rest])
    says = pattern.says
    for name, phrase in phrases.items():
        says = [text.replace(f"{{{name}}}", phrase) for text in says]
    if "object" in slots:
        if _splits_a_name(query, slots["object"]):
            return []
        thing = _thing_in(query, slots["object"], opens_label=form[0] == "{object}")
        says = [filled for text in says if thing and (filled := fill(text, thing))]
    return [text[0].upper() + text[1:] for text in says]


def _is_verb(query: Query, word: str) -> bool:
    return word in query.index.actions_by_word or is_mostly_verb(word)


def _thing_in(query: Query, words: list[str], *, opens_label: bool) -> NounPhrase | None:
    """In "Mute alert sound", the words before "sound" are a command and no thing."""
    first = words[0]
    may_be_verb = first in query.index.actions_by_word and not kind_of(first) & Kind.MOSTLY_NOUN
    if opens_label and (first in ALWAYS_VERBS or (may_be_verb and (len(words) > 1 or not kind_of(first) & Kind.NOUN))):
        return None
    thing = noun_phrase(words)
    if not thing or any(map(str.isdigit, words)) or first in _NEGATIONS:
        return None
    # "Upper threshold" and "Custom settings" say which one, not of what.
    is_adjective = len(words) == 1 and kind_of(first) & Kind.MODIFIER and not kind_of(first) & Kind.MOSTLY_NOUN
    return None if opens_label and (thing.named or is_adjective) else thing


def _splits_a_name(query: Query, words: list[str]) -> bool:
    """Whether the word before these belongs with them: read receipts are not receipts that were read."""
    start = query.tokens.index(words[0])
    name = noun_phrase([query.tokens[start - 1], *words]) if start > 1 else None
    if not name or query.tokens[start - 1] in ALWAYS_VERBS:
        return False
    return entry_key(name.text) in query.index.entries_by_key or entry_key(name.text) in query.index.glosses


def _with_article(words: list[str]) -> list[str]:
    """Labels drop the article that a sentence needs: "clear cache", but "clears the cache"."""
    end = next((at for at, word in enumerate(words) if word in PREPOSITIONS), len(words))
    thing = noun_phrase(words[:end])
    if not thing or thing.plural or thing.uncountable or kind_of(thing.head) & Kind.MODIFIER:
        return words
    return [*thing.definite.split(), *words[end:]]


def _to_the_reader(words: list[str]) -> str:
    return " ".join(_TO_THE_READER.get(word, word) for word in words)
