"""Labels as designers and programmers write them."""

import re

from companion_server.core.remembering import remembered
from companion_server.text.words import exact_key

UNREAD = "\ufffd\ufffd"
"""Stands for the words of a line that was seen in a picture, but not read."""

_SHORTCUT = re.compile(
    r"\s+\(?(?:(?:(?:ctrl|cmd|alt|shift|option|meta|super)\s?\+\s?){1,5}\S+|[⌘⌥⇧⌃]+\s?\S+|F\d\d?\))$", re.IGNORECASE
)
_KEYS = re.compile(
    r"\s+(?:[–—] [A-Z?](?: or \w)?|\([A-Z?]\)|(?:[–—] )?\(?(?i:(?:ctrl|cmd|alt|shift)-){1,3}\w+\)?|[–—])$"
)
"""Other ways to write a shortcut, and the dash that one leaves: "Line — L or 6", "Pen (P)", "Copy (Shift-Ctrl-C)"."""
_COUNT = re.compile(r"\s+\(\d+\)$")
_ARROW = re.compile(r"(?<=\D)\s+>+$|^<+\s+(?=[^\W\d_])")
_PARTICULARS = re.compile(
    r"(?: (?:for|from|at|[-–—·•|]))? \(?(?:[$€£¥₹] ?\d[\d.,]*|\d[\d.,]* ?[$€£¥₹])(?: ?/ ?\w+)?\)?$"
    r"| in (?:\d+ ?(?:s|sec|seconds)|\d+:\d\d)$"
    r"| \((?:optional|required|recommended|beta|new|free|experimental|advanced|default)\)$",
    re.IGNORECASE,
)
_ASIDE = re.compile(r" (?:\([^()]*\)|as well|too)$", re.IGNORECASE)
_MNEMONIC = re.compile(r"(?:^|(?<=\s))[&_~](?=[^\W\d_])|(?<=[a-z])[&~](?=[a-z])")
_ORNAMENTS = " .…:›»→‹«←▾▸•·*"


@remembered(4096)
def clean_label(label: str) -> str:
    """The label without its shortcut, count, mnemonic mark, arrows and trailing ellipsis."""
    text = _ARROW.sub("", _as_spoken(label))
    return text.strip(_ORNAMENTS) or text


@remembered(4096)
def label_key(label: str) -> str:
    """What wording for this label is stored under. It keeps the arrows, which tell "Move ←" from "Move →"."""
    return exact_key(_as_spoken(label))


def _as_spoken(label: str) -> str:
    return _MNEMONIC.sub("", _COUNT.sub("", _SHORTCUT.sub("", " ".join(label.split()))))


def clean_tooltip(tooltip: str) -> str:
    """A tooltip also loses a bare key. In a label, that is part of the name: "Grade (A)"."""
    return clean_label(_KEYS.sub("", _as_spoken(tooltip)))


def has_shortcut(label: str) -> bool:
    return bool(_SHORTCUT.search(label) or _KEYS.search(label))


def without_particulars(label: str) -> str:
    """The label without a price, a countdown or a remark that says nothing of what the control does: "Pay $24.99"."""
    return _PARTICULARS.sub("", label) or label


def without_aside(label: str) -> str:
    """The label without a last bracket or "as well". Unlike the particulars, these may narrow what it does."""
    return _ASIDE.sub("", label)


def is_sentence(text: str) -> bool:
    """Whether a tip explains, as an infotip does, or only names."""
    return len(text.split()) > 5 or (text.endswith(".") and not text.endswith("..") and len(text.split()) > 2)
