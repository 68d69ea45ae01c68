"""Turns the letters that were recognised in a line into words that can be trusted."""

import re
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from companion_server.core.geometry import Box
from companion_server.ocr.recogniser import Letter

LEAST_CONFIDENCE = 0.85
ASCENDER_EM, X_HEIGHT_EM, DESCENDER_EM = 0.76, 0.56, 0.2
_DESCENDS = re.compile(r"[gjpqyç(),@]")
_STAYS_LOW = re.compile(r"[acegmnopqrsuvwxyz\W]+(?<!\ufffd)")


class Words(NamedTuple):
    text: str
    box: Box


def words_in(letters: Sequence[Letter], line: Box) -> Iterator[Words]:
    """Nothing for a doubtful reading, or for a lone sign or letter, which is likelier an icon than a word."""
    text = " ".join("".join(letter.character for letter in letters).split())
    if sum(map(str.isalnum, text)) < 2 and not text.isdigit():
        return
    if fmean(letter.confidence for letter in letters if letter.character != " ") >= LEAST_CONFIDENCE:
        yield Words(text, line)


def font_size_of(words: Words) -> float:
    """From the height of their ink, and whether they have tall letters and descenders."""
    above = X_HEIGHT_EM if _STAYS_LOW.fullmatch(words.text) else ASCENDER_EM
    return words.box.height / (above + DESCENDER_EM * bool(_DESCENDS.search(words.text)))
