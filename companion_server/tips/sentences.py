"""Words the sentences of a verb's sense for the label's own object."""

import re
from dataclasses import replace

from companion_server.text.words import word_set, words_of
from companion_server.tips.glosses import explained
from companion_server.tips.index import Action
from companion_server.tips.phrases import NounPhrase, fill, noun_phrase
from companion_server.tips.query import Query
from companion_server.tips.readings import VerbReading

OBJECTS_OF_BROAD_SENSE = 7

_SWITCHES = word_set("allow disable enable enforce toggle")
_STAND_IN = re.compile(
    r"\b(?:this|the selection|your work)\b"
    r"(?= (?:along|and|as|at|for|from|in|inside|into|on|out|over|so|to|up|with)\b|[,.])"
)
_COPY = re.compile(r"\ba (?:copy|duplicate)(?= (?:from|in|to)\b)")


def sentences_of(query: Query, reading: VerbReading, implied: NounPhrase | None) -> list[str]:
    sentences = _filled(query, reading, implied)
    moved = reading.moved
    if not moved:
        return sentences
    return [text if moved.plural and "it" in words_of(text) else _naming(moved, text) for text in sentences]


def _naming(moved: NounPhrase, sentence: str) -> str:
    named = _STAND_IN.sub(lambda _: moved.definite, sentence, 1)
    return named if named != sentence else _COPY.sub(lambda copy: f"{copy[0]} of {moved.definite}", sentence, 1)


def _filled(query: Query, reading: VerbReading, implied: NounPhrase | None) -> list[str]:
    action, thing = reading.action, reading.thing or implied
    if not thing and not action.alone and not action.general:
        in_context = (name for name in action.objects if query.mentions(name))
        thing = noun_phrase(next(in_context, "").split())
    if not thing:
        return [action.alone] if action.alone else [sentence for sentence in action.says if "{" not in sentence]
    if thing.named and acts_on_people(action):
        thing = replace(thing, person=True)
    is_abstract = thing.head.endswith(("tion", "sion", "ment", "ity", "ance")) or thing.text.isupper()
    if action.verb in _SWITCHES and not thing.plural and is_abstract:
        thing = replace(thing, named=True)
    is_broad = query.index.holds_everywhere(action) and len(action.objects) >= OBJECTS_OF_BROAD_SENSE
    says_little = action.general or (is_broad and speaks_of_object(action))
    gloss = explained(query, action.verb, thing) if says_little else None
    filled = [text for text in (gloss, *(fill(sentence, thing) for sentence in action.says)) if text]
    return filled or ([action.alone] if action.alone and not reading.thing else [])


def speaks_of_object(action: Action) -> bool:
    return "object" in action.says[0] and "{" in action.says[0]


def acts_on_people(action: Action) -> bool:
    return any((thing := noun_phrase(name.split())) and thing.person for name in action.objects[:2])
