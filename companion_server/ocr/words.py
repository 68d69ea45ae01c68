"""Turns the letters that were recognised in a line into words that can be trusted."""

import re
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.ocr.recogniser import Letter

LEAST_CONFIDENCE = 0.85
ASCENDER_EM, X_HEIGHT_EM, DESCENDER_EM, LINE_EM = 0.76, 0.56, 0.2, 1.25
_SIGN = r"[^\w\s$€£¥₹#%+&(\"'“‘?!]"
_WORDS = re.compile(rf"(?!{_SIGN}+ |[©®•·●○□✓√×])\S(?:.*?\S)?(?=(?: *[^\x00-\x7f\w$€£¥₹…”’。！？）]| +{_SIGN})* *$)")
"""A line without signs at either end, which are what the recogniser makes of bullets, arrows and icons."""
_ELLIPSIS = re.compile(r"\.*(?:…|\.\.)[.…]*$")
_L_FOR_I = re.compile(r"\b(?:[A-Z]{1,3}l(?=s?\b)|l(?=[A-Z]{1,3}s?\b|[mn][a-z]))(?<!\b[EI]l)")
"""Most typefaces draw the two alike: "AI", "API", "ID", "Import"."""
_DESCENDS = re.compile(r"[gjpqyç(),@]")
_STAYS_LOW = re.compile(r"[acegmnopqrsuvwxyz\W]+(?<!\ufffd)")


class Words(NamedTuple):
    text: str
    box: Box


def words_in(letters: Sequence[Letter], line: Box) -> Words | None:
    """The line's words. None for a doubtful reading, or a lone sign or letter, which is likelier an icon."""
    read = "".join(letter.character for letter in letters)
    kept = _WORDS.search(read)
    if not kept or (sum(map(str.isalnum, kept[0])) < 2 and not kept[0].isdigit()):
        return None
    own = [letter for letter in letters[kept.start() : kept.end()] if letter.character != " "]
    if fmean(letter.confidence for letter in own) < LEAST_CONFIDENCE:
        return None
    # What stands further out than a letter is wide was cut off above, or was read as nothing.
    first, last = own[0].x, own[-1].x
    left = first - line.height / 3 if first - line.x > 0.9 * line.height else line.x
    right = last + line.height / 3 if line.right - last > 0.9 * line.height else line.right
    text = _ELLIPSIS.sub("...", " ".join(kept[0].split()))
    text = _L_FOR_I.sub(lambda word: word[0].replace("l", "I"), text)
    return Words(text, line._replace(x=left, width=right - left))


def may_continue(above: Box, below: Box) -> bool:
    """Whether two lines are set as those of one wrapped label are."""
    height = max(above.height, below.height)
    is_next = 0 <= below.y - above.bottom <= 0.8 * height and min(above.height, below.height) >= 0.6 * height
    is_flush = abs(above.x - below.x) <= 0.2 * height and below.width <= 1.5 * above.width
    return is_next and (is_flush or abs(above.centre[0] - below.centre[0]) <= 0.2 * height)


def unwrapped(lines: Sequence[Words]) -> list[Words]:
    """The lines, with each wrapped label's joined. A second line that starts afresh is a subtitle, or the next row."""
    lines = sorted(lines, key=lambda line: line.box.y)
    boxes, labels = Boxes([line.box for line in lines]), []
    ending_in: dict[int, list[Words]] = {}
    for row, line in enumerate(lines):
        near = (other for other in boxes.near(line.box, line.box.height) if other in ending_in)
        label = ending_in.pop(next((other for other in near if _continues(lines[other], line)), row), [])
        if not label:
            labels.append(label)
        label.append(line)
        ending_in[row] = label
    return [Words("\n".join(one.text for one in label), Box.around(one.box for one in label)) for label in labels]


def _continues(above: Words, below: Words) -> bool:
    if not may_continue(above.box, below.box) or not 0.8 <= font_size_of(above) / font_size_of(below) <= 1.25:
        return False
    is_centred = abs(above.box.x - below.box.x) > 0.2 * above.box.height
    is_tight = below.box.y - above.box.y <= 1.35 * font_size_of(above)
    return below.text[0].islower() or above.text.endswith("&") or (is_centred and is_tight and below.text[0].isalpha())


def font_size_of(words: Words) -> float:
    """The font size, from the height of the words' ink, and whether they have tall letters and descenders."""
    above = X_HEIGHT_EM if _STAYS_LOW.fullmatch(words.text) else ASCENDER_EM
    lines = words.text.split("\n")
    return words.box.height / (LINE_EM * (len(lines) - 1) + above + DESCENDER_EM * bool(_DESCENDS.search(lines[-1])))
