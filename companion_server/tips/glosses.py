"""Explains the thing that a label names, where it has no verb or there is nothing particular to say about its verb."""

import re
from dataclasses import replace

from companion_server.text.lexicon import Kind, kind_of, singular_of
from companion_server.text.words import word_set
from companion_server.tips.casing import capitalised
from companion_server.tips.entries import named_candidates
from companion_server.tips.index import entry_key
from companion_server.tips.phrases import NounPhrase, fill, noun_phrase
from companion_server.tips.query import SETTLED, Query, ScoredSentence
from companion_server.tips.readings import ALWAYS_VERBS, readings_of

SUPPORTED = 0.4
BY_NAME = 0.77

_POSITIONS = word_set("bottom first last next previous top")
_IRREGULAR_VERBS = {"has": "have", "is": "are", "does": "do", "goes": "go"}
_NOT_NOUN_PLURALS = word_set("halves leaves lives shelves")
_OF_FEATURES = word_set("hide open show toggle view")
# An entry that says what a click does is no description of a thing, and one with two verbs has no easy plural.
_DESCRIBES = re.compile(
    r"(?:Shows|Lists|Holds|Keeps|Gathers|Records|Displays|Gives|Labels|Marks) (?!.*(?:,|\band \w+s\b))"
)


def gloss_candidates(query: Query) -> list[ScoredSentence]:
    """The gloss for a label that is only the name of a thing in the glossary."""
    if len(query.tokens) == 1 and kind_of(singular_of(query.tokens[0].lower())) & Kind.MANY_SENSES:
        return []
    thing = noun_phrase(query.tokens)
    is_listed = thing and entry_key(query.label) in query.index.glosses
    clause = _gloss_of(query, thing) if thing and is_listed and not _is_command(query) else None
    if not (thing and clause):
        return []
    if thing.plural:
        return [ScoredSentence(f"{capitalised(thing.text)} {_in_the_plural(clause)}.", BY_NAME, "gloss")]
    return [ScoredSentence(f"{capitalised(clause)}.", BY_NAME, "gloss")]


def _is_command(query: Query) -> bool:
    """Where the glossary has the whole label, as it has "commit graph", a first word that may be a noun is one."""
    first = query.tokens[0].lower()
    may_be_name = len(query.tokens) > 1 and first not in ALWAYS_VERBS and kind_of(first) & Kind.NOUN
    return bool(readings_of(query)) and not may_be_name


def explained(query: Query, verb: str, thing: NounPhrase) -> str | None:
    """A sentence that ends in a gloss: "Adds a webhook, which notifies another service when something happens"."""
    lead = query.index.leads.get(verb)
    thing = replace(thing, place="")  # Or "which" would seem to speak of the place.
    by_entry = verb in _OF_FEATURES and entry_key(thing.text) not in query.index.glosses
    clause = (_described_by_entry(query, thing) if by_entry else None) or _gloss_of(query, thing)
    opening = fill(lead, thing) if lead and clause else None
    if not (lead and clause and opening):
        return None
    if "{objects}" in lead:
        thing = thing.as_many()
    if thing.plural and "{object}" not in lead:
        clause = _in_the_plural(clause)
    return f"{opening}, which {clause}."


def _in_the_plural(clause: str) -> str:
    verb, _, rest = clause.partition(" ")
    plain = verb.removesuffix("s") if verb in _NOT_NOUN_PLURALS else _IRREGULAR_VERBS.get(verb) or singular_of(verb)
    return f"{plain} {rest}"


def _described_by_entry(query: Query, thing: NounPhrase) -> str | None:
    """The sentence of the entry "Layers" explains "Show layers" too."""
    found = named_candidates(replace(query, label=thing.text))
    if not found or found[0].score < SETTLED or not _DESCRIBES.match(found[0].text):
        return None
    is_common = not thing.modifiers and kind_of(thing.head) & Kind.MANY_SENSES
    return None if is_common or thing.head in found[0].text else found[0].text[0].lower() + found[0].text[1:-1]


def _gloss_of(query: Query, thing: NounPhrase) -> str | None:
    """The gloss for the longest end of the thing's name that has one. One whose context holds comes first."""
    words = thing.text.split() if thing.complement else [*thing.modifiers, thing.head]
    for start in range(1 if thing.complement else len(words)):
        glosses = query.index.glosses.get(entry_key(" ".join(words[start:])), [])
        fitting = [one for one in glosses if one.context and query.context_fit(one, words[:start]) >= SUPPORTED]
        # After another noun, a common word is seldom the plain thing: a paragraph tag is no tag.
        is_compound = start and start == len(words) - 1 and kind_of(words[start - 1]) & Kind.MOSTLY_NOUN
        if not fitting and is_compound and kind_of(thing.head) & Kind.MANY_SENSES:
            return None
        if not _POSITIONS.isdisjoint(words[:start]):
            return None
        if found := fitting or [one for one in glosses if not one.context]:
            return found[0].says[0]
    return None
