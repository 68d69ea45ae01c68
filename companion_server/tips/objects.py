"""Finds the object that a verb or an icon leaves unsaid."""

from dataclasses import replace

from companion_server.text.lexicon import Kind, kind_of
from companion_server.text.words import word_set, words_of
from companion_server.tips.actions import listed_fit
from companion_server.tips.phrases import NounPhrase, is_english, noun_phrase
from companion_server.tips.query import Query, tokens_of
from companion_server.tips.readings import readings_of

# These work on all the things of a screen, where other verbs work on one.
_COLLECTIVE = word_set("browse compare export filter group import manage merge refresh search shuffle sort sync")
# Titles that say where one is, not what is there.
_PLACES = word_set(
    """action builder center centre dashboard detail edit editor favorite favourite file format general help home main
    manager menu more option other overview player preference property recent review setting tool view viewer
    window"""
)
# On the screen "Profile", these do not make another profile.
_OF_ONE_AMONG_MANY = word_set("add choose create insert new pick select")
_ON_ANY_LIST = word_set("add archive create delete duplicate edit export filter import new refresh rename search sort")


def implied_object(query: Query) -> NounPhrase | None:
    """What a verb that stands alone works on: a thing that the menu, the title or the text beside it names."""
    actions = [reading.action for reading in readings_of(query) if not reading.thing and not reading.rest]
    if not any(action.objects for action in actions):
        return None
    verb, known_objects = query.label.lower(), query.index.embeddings.object_rows
    for text in (query.menu, query.screen, query.beside):
        tokens = tokens_of(text)
        thing = noun_phrase([token for token in tokens if token not in ("my", "your", "all")])
        if not thing or thing.named or thing.head in _PLACES or thing.complement or not is_english(words_of(text)):
            continue
        if text == query.screen and not thing.plural and verb in _OF_ONE_AMONG_MANY:
            continue
        if verb in _COLLECTIVE and not (thing.plural or thing.uncountable):
            continue
        is_title = text in (query.menu, query.screen)
        thing = replace(thing, modifiers=thing.modifiers if is_title and _is_compound(thing) else ())
        # A title in the plural names the things of a list, and a menu may be named after what it works on.
        names_things = thing.plural if text == query.screen else text == query.menu and thing.head in known_objects
        if any(listed_fit(action, thing) for action in actions) or (names_things and verb in _ON_ANY_LIST):
            return thing if verb in _COLLECTIVE else thing.as_one()
    return None


def _is_compound(thing: NounPhrase) -> bool:
    """Whether a thing's modifiers are part of its name, as in "purchase orders" and not in "recent orders"."""
    return all(kind_of(word) & Kind.MOSTLY_NOUN for word in thing.modifiers)
