"""The kinds of word that rating tells apart, and the key under which a phrase is looked up."""

import re
import tomllib
from functools import cache
from pathlib import Path

import msgspec

from companion_server.text.layer_names import split_name
from companion_server.text.lexicon import singular_of
from companion_server.text.words import words_of

_BRITISH = re.compile(r"(?<=[a-z]{3})(?:our|ise$)")


class WordLists(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`words.toml`, which explains the fields."""

    actions: frozenset[str]
    mild_actions: frozenset[str]
    destinations: frozenset[str]
    name_noise: frozenset[str]
    drawn_parts: frozenset[str]
    name_prefixes: frozenset[str]
    states: frozenset[str]
    levels: frozenset[str]
    denials: frozenset[str]
    opposites: frozenset[frozenset[str]]
    affordances: frozenset[str]
    beside_content: frozenset[str]
    openers: frozenset[str]
    explainers: frozenset[str]
    samples: frozenset[str]
    kinds_of_content: frozenset[str]
    siblings: frozenset[frozenset[str]]
    plain_marks: frozenset[str]
    solid_marks: frozenset[str]
    line_marks: frozenset[str]
    emphasised: frozenset[str]
    often_disabled: frozenset[str]
    sometimes_disabled: frozenset[str]
    toggles: frozenset[str]
    look_alikes: dict[str, frozenset[str]]
    theme_names: dict[str, str]


@cache
def words() -> WordLists:
    return msgspec.convert(tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8")), WordLists)


def phrase_key(phrase: str) -> str:
    """A key that is the same for "Log-in" and "login", and for "Favourites" and "favorite"."""
    return "".join(map(_word_key, words_of(phrase)))


def _word_key(word: str) -> str:
    return _BRITISH.sub(lambda ending: "or" if ending[0] == "our" else "ize", singular_of(word))


def leading(phrase: str, choices: frozenset[str]) -> str | None:
    """The choice, of one or two words, with which a phrase starts."""
    start = words_of(phrase)[:2]
    return next((choice for choice in (" ".join(start), *start[:1]) if choice in choices), None)


def are_opposites(one: str, other: str) -> bool:
    """Whether two names are a pair such as "undo" and "redo", or differ by one, as "zoom in" and "zoom out" do."""
    differing = frozenset(one.split()) ^ frozenset(other.split())
    return frozenset((one, other)) in words().opposites or differing in words().opposites


def are_states(one: str, other: str) -> bool:
    """Whether two names differ only as "home" and "home-active", or "volume" and "volume x", do."""
    differing = set(split_name(one)) ^ set(split_name(other))
    return bool(differing) and differing <= words().states | words().levels | words().denials
