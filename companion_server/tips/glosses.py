"""Explains a label's object, where there is nothing particular to say about its verb."""

from companion_server.tips.index import entry_key
from companion_server.tips.lexicon import Kind, kind_of, singular_of
from companion_server.tips.phrases import NounPhrase, fill
from companion_server.tips.query import Query
from companion_server.tips.words import word_set

SUPPORTED = 0.4

_POSITIONS = word_set("bottom first last next previous top")
_IRREGULAR_VERBS = {"has": "have", "is": "are", "does": "do", "goes": "go"}


def explained(query: Query, verb: str, thing: NounPhrase) -> str | None:
    """Such as "Adds a webhook, which notifies another service when something happens here."."""
    lead, clause = query.index.leads.get(verb), _gloss_of(query, thing)
    opening = fill(lead, thing) if lead and clause and not thing.place else None
    if not (lead and clause and opening):
        return None
    if "{objects}" in lead:
        thing = thing.as_many()
    if thing.plural and "{object}" not in lead:
        first, _, rest = clause.partition(" ")
        clause = f"{_IRREGULAR_VERBS.get(first) or singular_of(first)} {rest}"
    return f"{opening}, which {clause}."


def _gloss_of(query: Query, thing: NounPhrase) -> str | None:
    """For the longest end of its name that the glossary has; a gloss whose context holds comes before a plain one."""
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
