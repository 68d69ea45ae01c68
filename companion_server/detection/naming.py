"""Names an icon from its drawing, with the detector's class and the words around it as lesser witnesses."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from companion_server.detection import shipped
from companion_server.vision.concepts import NOT_ICONS
from companion_server.vision.vocabulary import names_by_alias, paper_classes, split_name, vocabulary

# Words multiply the odds by a bounded factor, so they settle a doubt but never overturn a clear drawing.
LAYER_NAME_WEIGHT = 12.0
LABEL_WEIGHT = 4.0
CLASS_TRUST = 0.35
LONGEST_PHRASE = 4


def name_drawing(
    shares: NDArray[np.float32], classes: NDArray[np.float32] | None, layer_names: Iterable[str], label: str | None
) -> str | None:
    """The vocabulary's name for the drawing, or None below the threshold."""
    odds = shares[: -len(NOT_ICONS)].copy()
    if classes is not None:
        class_of = np.full(len(odds), len(paper_classes()))
        class_of[: len(vocabulary())] = _class_numbers()
        odds *= (classes[class_of] + 0.02) ** CLASS_TRUST
    odds[list({row for name in layer_names for row in _rows_called(name)})] *= LAYER_NAME_WEIGHT
    odds[_rows_called(label or "")] *= LABEL_WEIGHT
    best = int(odds[: len(vocabulary())].argmax())
    return _names()[best] if odds[best] >= shipped.thresholds().named * odds.sum() > 0 else None


def _rows_called(text: str) -> list[int]:
    """The drawings that the longest known phrase in the text stands for."""
    words = split_name(text)[:12]
    for length in range(min(LONGEST_PHRASE, len(words)), 0, -1):
        phrases = (" ".join(words[start : start + length]) for start in range(len(words) - length + 1))
        if rows := [row for phrase in phrases for row in _rows_by_phrase().get(phrase, ())]:
            return rows
    return []


@cache
def _names() -> list[str]:
    return list(vocabulary())


@cache
def _class_numbers() -> NDArray[np.intp]:
    classes = [*paper_classes(), None]
    return np.array([classes.index(term.class_) for term in vocabulary().values()])


@cache
def _rows_by_phrase() -> dict[str, set[int]]:
    row_of, rows = {name: row for row, name in enumerate(vocabulary())}, defaultdict(set)
    for alias, name in names_by_alias().items():
        rows[alias].add(row_of[name])
    for name, term in vocabulary().items():
        for function in term.means:
            rows[function].add(row_of[name])
    # Editors give these names to layers of any look.
    return {phrase: found for phrase, found in rows.items() if phrase not in _DEFAULT_WORDS}


_DEFAULT_WORDS = (
    "group",
    "vector",
    "image",
    "layer",
    "rectangle",
    "ellipse",
    "circle",
    "shape",
    "text",
    "view",
    "subtract",
)
