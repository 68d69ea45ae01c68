"""Tells the labels and names that state a function from placeholders, users' content and names of shapes."""

import re
from functools import cache

from companion_server.meaning.functions import known_functions, understand
from companion_server.meaning.words import leading, phrase_key, words
from companion_server.text.labels import clean_label, clean_tooltip
from companion_server.text.layer_names import is_default_name, split_name
from companion_server.text.lexicon import Kind, kind_of, singular_of
from companion_server.text.placeholders import is_placeholder
from companion_server.text.words import STOP_WORDS, words_of

LONGEST_LABEL_WORDS = 8
LONGEST_NAME_WORDS = 3

# What tools add to a name: the "copy 2" of a duplicate, and the class of an Android view.
_ADDED = re.compile(r"(?<=\S)\s+(?:- )?[Cc]opy(?: \(?\d+\)?)?$|^\w*(?:Image|Item|Action)(?:View|Button) ")


@cache
def _function_names() -> dict[str, str]:
    """Of two spellings, the first in the alphabet stands: "log out" for "logout" too."""
    return {phrase_key(phrase): phrase for phrase in sorted(words().actions | words().destinations, reverse=True)}


@cache
def _function_keys() -> set[str]:
    return set(map(phrase_key, known_functions()))


def is_everyday_function(text: str) -> bool:
    """Whether the text is an action, or a place that most products have. "Shows" or "Performance" may be anything."""
    return bool(leading(text, words().actions)) or phrase_key(text) in _function_names()


def function_in_label(label: str) -> str | None:
    """The label, if it may say what its control does: "Delete invoice" or "Reports", but not "Label" or "Priyanka"."""
    text = clean_label(label)
    is_phrase = len(text) > 1 and len(words_of(text)) <= LONGEST_LABEL_WORDS and not text.endswith("?")
    return text if is_phrase and not is_placeholder(text) and understand(text) else None


def function_in_tooltip(tooltip: str) -> str | None:
    """The function that a tooltip states. Exporters fill titles with layer names, which state none: "Group 5"."""
    text = clean_tooltip(tooltip)
    is_written = text[:1].isupper() or " " in text or is_everyday_function(text)
    return function_in_label(text) if is_written and not is_default_name(text) else None


def function_in_name(name: str) -> str | None:
    """What a layer's, component's or file's name says it does: "delete" for `ic_delete_24`, nothing for `stars`."""
    noise = words().name_noise | words().states
    for segment in reversed(re.split(r"[/:=,]", _ADDED.sub("", name))):
        parts = split_name(segment)
        if "off" in parts:
            return None
        parts = [part for part in parts if part not in noise]
        if function := words().theme_names.get(" ".join(parts)) or _function_in_words(parts):
            return function
    return None


def _function_in_words(parts: list[str]) -> str | None:
    """Prefixes come off first, as `edit-delete` deletes and does not edit."""
    if len(parts) > 1 and parts[0] in words().name_prefixes:
        inner = _function_in_words(parts[1:])
        if inner and (parts[0] != "edit" or inner in words().actions):
            return inner
    phrase = " ".join(parts)
    if known := _function_names().get(phrase_key(phrase)):
        return known
    verb = leading(phrase, words().actions) if len(parts) <= LONGEST_NAME_WORDS else None
    if not verb:
        return None
    rest = parts[len(verb.split()) :]
    if phrase_key(phrase) in _function_keys() or all(map(_is_object, rest)):
        return phrase
    return verb if verb not in words().name_prefixes or words().drawn_parts.issuperset(rest) else None


def _is_object(word: str) -> bool:
    """Icon sets add a style or a part of the drawing to the verb: `search-lg`, `upload-simple`, `edit-pencil`."""
    kind = kind_of(singular_of(word))
    is_noun = kind & Kind.MOSTLY_NOUN or (kind & Kind.NOUN and not kind & Kind.MODIFIER)
    return word in STOP_WORDS | {"all"} or (bool(is_noun) and len(word) > 2 and word not in words().drawn_parts)
