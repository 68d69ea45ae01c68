"""Splits a label into a verb of the library and its object."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion_server.core.remembering import remembered
from companion_server.text.labels import without_aside
from companion_server.text.lexicon import singular_of
from companion_server.text.words import DETERMINERS, PREPOSITIONS, word_set
from companion_server.tips.index import Action, TipIndex, entry_key
from companion_server.tips.phrases import NounPhrase, noun_phrase
from companion_server.tips.query import Query, tokens_of

ALWAYS_VERBS = word_set(
    """add change check choose clear close copy create edit enter find get hide insert lock manage new next open pick
    previous remove reset restore save select set share show switch toggle update use view"""
)

_AFTERTHOUGHTS = word_set("again anyway equally evenly here immediately manually now once")
_LEADING_ON = word_set("as by for from into to with")
_OCCASIONS = word_set(
    "advance background boot change click close demand error exit hover launch load login open order save start startup"
)
_SHOWING = word_set("display show view")
_MAKING = word_set("add create make start insert")
_ONE_WAY = "(?:show|hide|enable|disable|activate|deactivate)"
_BOTH_WAYS = re.compile(rf"^{_ONE_WAY}(?: ?/ ?| or ){_ONE_WAY}\b", re.IGNORECASE)
_AUTOMATIC = re.compile(r"^auto(?:matically |[- ])(.+)", re.IGNORECASE)
_MARKED = re.compile(r"^mark (?=(?:\w+ed|done|paid|read|unread)$)", re.IGNORECASE)
_SEVERAL_PARTS = re.compile(r"[/:,;?(+%°\"“{<]| [-–—] ")


@dataclass(frozen=True)
class VerbReading:
    """A label as one sense of a verb, with its object."""

    row: int
    action: Action
    verb: tuple[str, ...]
    thing: NounPhrase | None
    rest: tuple[str, ...] = ()
    """Words that the sense knows nothing of, such as "from Google"."""
    by_synonym: bool = False
    moved: NounPhrase | None = None
    """The song of "Add song to playlist", where the object is the playlist."""


def readings_of(query: Query) -> tuple[VerbReading, ...]:
    """The label's readings with the longest verb: "Sign up for news" is not about signing."""
    return _readings_of(query.label, query.index)


@remembered(64)
def _readings_of(label: str, index: TipIndex) -> tuple[VerbReading, ...]:
    label = _BOTH_WAYS.sub("Toggle", without_aside(label.replace("(s)", "s")))
    label = _AUTOMATIC.sub(r"\1 automatically", label)
    tokens = tokens_of(_MARKED.sub("Mark as ", label))
    if not tokens or has_several_parts(label) or _is_hyphenated_name(tokens[0], index):
        return ()
    if len(tokens) > 1 and tokens[-1] in _AFTERTHOUGHTS:
        tokens.pop()
    joined = tokens[0].replace("-", "")
    tokens[:1] = [joined] if joined in index.actions_by_word else tokens[0].split("-")
    readings = [
        reading
        for row in index.actions_by_word.get(tokens[0].lower(), [])
        for reading in _read_as(row, index.actions[row], tokens)
    ]
    longest = max((len(reading.verb) for reading in readings), default=0)
    # Two spellings of one verb are one reading.
    return tuple({one.row: one for one in reversed(readings) if len(one.verb) == longest}.values())[::-1]


def has_several_parts(label: str) -> bool:
    """Whether its punctuation carries meaning that its words alone would lose: "Mode: Normal", "Zoom 1:2"."""
    return bool(_SEVERAL_PARTS.search(label))


def _is_hyphenated_name(word: str, index: TipIndex) -> bool:
    """Whether the word is a name such as "Add-ons". "Check-in" may be the verb "check in"."""
    return "-" in word and singular_of(word) != word and entry_key(word) in index.glosses


def _read_as(row: int, action: Action, tokens: list[str]) -> Iterator[VerbReading]:
    first = tokens[0].lower()
    for name in (action.verb, *action.synonyms):
        verb = name.replace("-", " ").split()
        if verb[0] != first or not (parts := _around_particles(verb, tokens)):
            continue
        inside, after = parts
        # A verb that ends in a preposition speaks of what follows it, as in "Export table as PDF".
        leads_on = verb[-1] in _LEADING_ON or (after and verb[-1] in PREPOSITIONS)
        if inside and (not noun_phrase(inside) or (after and not leads_on)):
            continue
        # "Show in folder" leads somewhere, but "Show titles in sidebar" is a setting.
        if inside and action.general and verb[0] in _SHOWING and verb[-1] in ("in", "on"):
            continue
        words = after if leads_on else after or inside
        if verb[-1] == "as":
            words = [word for word in words if word not in DETERMINERS]
        if verb[0] in _MAKING and "new" in words[:2]:
            words = words[words.index("new") + 1 :]
        # What follows "as" is a state or a format, and what the sense lists may be no plain noun: "time off".
        listed = " ".join(words) in action.objects
        end = len(words) if listed else next((at for at, word in enumerate(words) if word in PREPOSITIONS), len(words))
        thing = None if verb[-1] == "as" else noun_phrase(words[:end])
        if not thing and end and (listed or verb[-1] == "as"):
            thing = NounPhrase(tuple(words[: end - 1]), words[end - 1], named=True)
        rest = words[end:]
        if thing and action.general and (place := _place_in(rest)):
            thing, rest = replace(thing, place=place), []
        if thing or not end:
            moved = noun_phrase(inside) if leads_on else None
            yield VerbReading(row, action, tuple(verb), thing, tuple(rest), name != action.verb, moved)


def _place_in(words: list[str]) -> str:
    """The words as a place, such as "in the sidebar", if they say where the object is. "On exit" says when."""
    place = noun_phrase(words[1:]) if words[:1] in (["in"], ["on"], ["for"]) else None
    if not place or place.head in _OCCASIONS:
        return ""
    return f"{words[0]} {place.text if place.plural and not place.determiner else place.definite}"


def _around_particles(verb: list[str], tokens: list[str]) -> tuple[list[str], list[str]] | None:
    """The words before and after the verb's particles, as in "Turn Wi-Fi off". None when the label lacks them."""
    if len(verb) == 1:
        return [], tokens[1:]
    lower, particles = [token.lower() for token in tokens], verb[1:]
    at = next((at for at in range(1, len(lower) + 1) if lower[at : at + len(particles)] == particles), None)
    return None if at is None else (tokens[1:at], tokens[at + len(particles) :])
