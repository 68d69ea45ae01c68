"""Tells the designer's own text from what only stands in for it."""

import re

from companion_server.core.remembering import remembered
from companion_server.text.labels import UNREAD
from companion_server.text.layer_names import is_default_name, split_name
from companion_server.text.words import key_of, word_set

_PLACEHOLDER = re.compile(
    r"(?:(?:my|your|some|sample|example|dummy|this is an?|i'm an?|(?:plain|rich)(?= tooltip)) )*"
    r"(?:(?:tool ?tip|infotip|placeholder|label|title|subtitle|heading|headline|subhead|subheading|text|body|button"
    r"|caption|description|supporting|helper|content|(?:list |menu )?item|(?:page|screen|card) title|section|tab|hint"
    r"|line(?= text| \d)|tbd|xxx+|goes here|here)(?: \d\d?)?(?: |$))+"
)
_GIVES_ITSELF_AWAY = re.compile(
    r"\b(?:tool ?tip|infotip|placeholder|supporting|helper|dummy|tbd|xxx+|here|this is|i'm|(?:some|sample|your) text)\b"
)
_FILLER = re.compile(
    r"\b(?:lorem|ipsum|dolor sit|consectetur|adipiscing|is (?:just |only )?a test$|tooltip (?:text )?goes here)\b"
)
_ABOUT_FILLER = re.compile(r"(?:(?!lorem|ipsum)\w+ ){1,3}lorem ipsum(?: \w+)?|lorem ipsum (?:generator|tool)")

_UUID = re.compile(r"\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b", re.IGNORECASE)
_COPY = re.compile(r" copy\b", re.IGNORECASE)
_FILE_NAME = re.compile(r"[a-z\d]+(?:[-_./:][a-z\d]+)+|\w+_[\w-]+|\S+\.(?:svg|png)|\S+@\dx")
_HYPHENATED_WORD = re.compile(r"(?!ic-)[a-z]{1,2}-[a-z]+|(?:sign|log|check|add|follow|pop)-(?:in|out|on|up)s?")
_ASSET_WORDS = word_set("ic icn ico icon icons btn glyph outlined filled px")
_ASSET_NAME = re.compile(r"[^\s/]*[a-z][A-Z\d][^\s/]*|[^/]+(?:/[^/]+)+|\S+-\S+")
_EXPORTERS_NOTE = re.compile(r"(?:Created|Generated|Made) (?:with|using|by) \w+(?: \w+)?[\d. ]*")


@remembered(4096)
def is_placeholder(text: str) -> bool:
    """Whether a label or a heading may stand in for text that is yet to be written: "Section title", lorem ipsum."""
    key = key_of(text)
    return text == UNREAD or bool(_FILLER.search(key) or (len(key) < 60 and _PLACEHOLDER.fullmatch(key)))


def is_placeholder_tooltip(text: str) -> bool:
    """Whether a tooltip is only a stand-in.

    Filling overwrites it, so nothing that a control is called counts: an editor has "Heading 1" and "Insert lorem
    ipsum".
    """
    key = key_of(text)
    if _GIVES_ITSELF_AWAY.search(key):
        return is_placeholder(text)
    return bool(_FILLER.search(key)) and not _ABOUT_FILLER.fullmatch(key)


def is_exporters_text(text: str) -> bool:
    """What a tool leaves as a title or description: "Group 7", `ic_delete_24`, "IconBinSmall", a UUID, its own name."""
    if _UUID.search(text) or _EXPORTERS_NOTE.fullmatch(text):
        return True
    if is_default_name(_COPY.sub("", text)):
        # Without a number, "Text" and "Rectangle" are the tooltips of a drawing program.
        return any(map(str.isdigit, text)) and any(map(str.isalpha, text))
    if _FILE_NAME.fullmatch(text):
        return any(map(str.isalpha, text)) and not _HYPHENATED_WORD.fullmatch(text)
    words = split_name(text)
    is_run_together = text.isalnum() and len(words) > 2
    return is_run_together or (bool(_ASSET_NAME.fullmatch(text)) and not _ASSET_WORDS.isdisjoint(words))


@remembered(4096)
def is_written(text: str) -> bool:
    """Whether a title or a description is a person's words for its control. When in doubt, it is."""
    return bool(text.strip()) and not is_placeholder_tooltip(text) and not is_exporters_text(text)
