"""The words of a layer's name, and the names that editors give, which say nothing about what is drawn."""

import re
import unicodedata

_CAPITAL = "[A-ZÀ-ÖØ-Þ]"
_OTHER_LETTER = r"[^\W\d_A-ZÀ-ÖØ-Þ]"
_WORD = re.compile(f"{_CAPITAL}+(?!{_OTHER_LETTER})|{_CAPITAL}?{_OTHER_LETTER}+")
_DEFAULT_NAME = re.compile(
    r"(vector|path|g|group|mask group|clip path group|frame|rect|rectangle|circle|ellipse|oval|line|polygon|polyline"
    r"|star(?=[ \d])|use|image|shape|combined shape|union|subtract|intersect|exclude|layer|text|svg"
    r"|component|artboard)?( \(stroke\))?( copy)?[\d\s_-]*",
    re.IGNORECASE,
)


def is_default_name(name: str) -> bool:
    return bool(_DEFAULT_NAME.fullmatch(name))


def split_name(name: str) -> list[str]:
    """A layer's name as lower-case words, split on case and punctuation: `icNavBack_24` is ic, nav, back."""
    return [word.lower() for word in _WORD.findall(unicodedata.normalize("NFC", name))]
