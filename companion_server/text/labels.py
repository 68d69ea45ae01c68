"""Labels as designers and programmers write them."""

import re

from companion_server.text.words import key_of

UNREAD = "\ufffd\ufffd"
"""Stands for the words of a line that was seen in a picture, but not read."""

_SHORTCUT = re.compile(
    r"\s+\(?(?:(?:(?:ctrl|cmd|alt|shift|option|meta|super)\s?\+\s?){1,5}\S+|[⌘⌥⇧⌃]+\s?\S+|F\d\d?\))$", re.IGNORECASE
)
_COUNT_OR_ARROW = re.compile(r"\s+(?:\(\d+\)|>+)$|^<+\s+")
_PARTICULARS = re.compile(
    r"(?: (?:for|from|at|[-–—·•|]))? \(?(?:[$€£¥₹] ?\d[\d.,]*|\d[\d.,]* ?[$€£¥₹])(?: ?/ ?\w+)?\)?$"
    r"| in (?:\d+ ?(?:s|sec|seconds)|\d+:\d\d)$"
    r"| \((?:optional|required|recommended|beta|new|free|experimental|advanced|default)\)$",
    re.IGNORECASE,
)
_ASIDE = re.compile(r" (?:\([^()]*\)|as well|too)$", re.IGNORECASE)
_MNEMONIC = re.compile(r"(?:^|(?<=\s))[&_~](?=[^\W\d_])|(?<=[a-z])[&~](?=[a-z])")
_ORNAMENTS = " .…:›»→‹«←▾▸•·*"
_PLACEHOLDER = re.compile(
    r"(?:(?:my|your|some|sample|example|dummy|this is an?|i'm an?|(?:plain|rich)(?= tooltip)) )*"
    r"(?:(?:tool ?tip|infotip|placeholder|label|title|subtitle|heading|headline|subhead|subheading|text|body|button"
    r"|caption|description|supporting|helper|content|(?:list |menu )?item|(?:page|screen|card) title|section|tab|hint"
    r"|line(?= text| \d)|tbd|xxx+|goes here|here)(?: \d\d?)?(?: |$))+"
)
_LOREM = re.compile(
    r"\b(?:lorem|ipsum|dolor sit|consectetur|adipiscing|is (?:just |only )?a test$|tooltip (?:text )?goes here)\b"
)


def clean_label(label: str) -> str:
    """Without its shortcut, count, mnemonic mark and trailing ellipsis."""
    text = _COUNT_OR_ARROW.sub("", _SHORTCUT.sub("", " ".join(label.split())))
    return _MNEMONIC.sub("", text).strip(_ORNAMENTS) or text


def without_particulars(label: str) -> str:
    """Without a price, a countdown or a remark that says nothing of what the control does: "Pay $24.99"."""
    return _PARTICULARS.sub("", label) or label


def without_aside(label: str) -> str:
    """Without a last bracket or "as well". Unlike the particulars, these may narrow what the control does."""
    return _ASIDE.sub("", label)


def is_placeholder(text: str) -> bool:
    """Whether it stands in for text that is yet to be written: "Tooltip", "Section title", lorem ipsum."""
    key = key_of(text)
    return text == UNREAD or bool(_LOREM.search(key) or (len(key) < 60 and _PLACEHOLDER.fullmatch(key)))


def is_sentence(text: str) -> bool:
    """Whether a tip explains, as an infotip does, or only names."""
    return len(text.split()) > 5 or (text.endswith(".") and not text.endswith("..") and len(text.split()) > 2)
