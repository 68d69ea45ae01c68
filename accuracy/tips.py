"""Do infotips have the right sense? This catches silence, echoes and stock phrases; it cannot tell a good sentence.

A case has a `label`, `menu` and `screen`, and two lists split by `|`: a tip of the right sense has a word that starts
as one in `must`, and a word in `never` shows a wrong one.
"""

import re
from collections import Counter
from pathlib import Path

from accuracy import command
from accuracy.command import Record
from accuracy.figures import Figures, share

MOST_WORDS = 22
LEAST_NEW_WORDS = 2
STEM_LETTERS = 5
PHRASE_WORDS = 3
MOST_USES_OF_A_PHRASE = 4
_EMPTY_WORD = re.compile(
    "a|an|and|at|by|click|for|from|here|in|it|its|of|on|or|tap|that|the|these|this|those|to|with|you|your"
)


def measure(cases_file: Path) -> Figures:
    cases = command.read_rows(cases_file)
    tips = [(answer.get("infotip") or "").lower() for answer in command.tip(cases)]
    openings = Counter(_words(tip)[:PHRASE_WORDS] for tip in tips)
    endings = Counter(_words(tip)[-PHRASE_WORDS:] for tip in tips)

    def is_stock(tip: str) -> bool:
        return max(openings[_words(tip)[:PHRASE_WORDS]], endings[_words(tip)[-PHRASE_WORDS:]]) > MOST_USES_OF_A_PHRASE

    answered = list(zip(cases, tips, strict=True))
    return {
        "well formed": share(_explains(case, tip) and not is_stock(tip) for case, tip in answered),
        "wrong sense": share((_has_wrong_sense(case, tip) for case, tip in answered), lower_is_better=True),
        "silent": share((not tip for tip in tips), lower_is_better=True),
    }


def _explains(case: Record, tip: str) -> bool:
    known = {word[:STEM_LETTERS] for column in ("label", "menu", "screen") for word in _words(case[column])}
    new = {word[:STEM_LETTERS] for word in _words(tip) if not _EMPTY_WORD.fullmatch(word)} - known
    on_topic = bool(re.search(rf"\b(?:{case['must']})", tip)) and not _has_wrong_sense(case, tip)
    return on_topic and len(new) >= LEAST_NEW_WORDS and len(_words(tip)) <= MOST_WORDS


def _has_wrong_sense(case: Record, tip: str) -> bool:
    return bool(case["never"] and re.search(rf"\b(?:{case['never']})s?\b", tip))


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall("[a-z]+", text.lower()))
