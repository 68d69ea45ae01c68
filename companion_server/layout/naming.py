"""Names an icon from its drawing, with the detector's class and the words around it as lesser witnesses."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion_server.core.scene import Layer
from companion_server.detection import shipped
from companion_server.detection.found import FoundIcon
from companion_server.text.layer_names import split_name
from companion_server.vision.concepts import NOT_ICONS, concepts
from companion_server.vision.set_names import base_of
from companion_server.vision.vocabulary import names_by_alias, paper_classes, vocabulary

# Words multiply the odds by a bounded factor, so they settle a doubt but never overturn a clear drawing.
LAYER_NAME_WEIGHT = 12.0
LABEL_WEIGHT = 4.0
CLASS_TRUST = 0.35
VARIANT_WEIGHT = 0.6
"""How much a reading such as "battery check" counts for its subject, "battery"."""
OUTWEIGHS_SET = 0.45
"""From this share on, a plain name of ours is preferred to what the icon's own set calls it."""
LARGEST_CARET_PX = 11
LONGEST_PHRASE = 4
_DEFAULT_WORDS = frozenset(
    {"group", "vector", "image", "layer", "rectangle", "ellipse", "circle", "shape", "text", "view"}
)
"""Editors give these names to layers of any look."""


class Naming(NamedTuple):
    drawing: str | None
    """One of the vocabulary's names."""
    name: str | None
    """The same or, for a known icon that the vocabulary has no name for, its set's name."""
    confidence: float


def name_of(found: FoundIcon, label: Layer | None, density: float) -> Naming:
    if found.layer and (corrected := found.layer.marks.name):
        return Naming(names_by_alias().get(corrected.lower()), corrected, 1)
    size_px, words = found.box.long_side / density, label.text if label else ""
    drawing, share = read_drawing(found.shares, size_px, found.candidate.classes, _names_of(found.layer), words)
    subject = found.glyph.subject
    if len(subject) > 2 and subject not in vocabulary() and share < OUTWEIGHS_SET:
        return Naming(None, subject, 1 - share)
    return Naming(drawing, drawing, share) if share >= shipped.thresholds().named else Naming(None, None, 0)


def read_drawing(
    shares: NDArray[np.float32],
    size_px: float,
    classes: NDArray[np.float32] | None = None,
    layer_names: Iterable[str] = (),
    label: str = "",
) -> tuple[str, float]:
    """The vocabulary's likeliest name for the drawing, and its share of the evidence."""
    named, subjects = len(vocabulary()), _subjects_of_variants()
    variants = np.bincount(subjects, shares[named : -len(NOT_ICONS)], named + 1)
    # The last place stands for everything that the vocabulary has no name for.
    odds = np.append(shares[:named] + VARIANT_WEIGHT * variants[:named], variants[named])
    odds[named] += (1 - VARIANT_WEIGHT) * variants[:named].sum() + shares[-len(NOT_ICONS) :].sum()
    if classes is not None:
        odds *= (classes[_class_numbers()] + 0.02) ** CLASS_TRUST
    odds[list({row for name in layer_names for row in _rows_called(name)})] *= LAYER_NAME_WEIGHT
    odds[_rows_called(label)] *= LABEL_WEIGHT
    # A solid triangle is a caret or a play button. Ink maps have no size, and size is what tells them apart.
    odds[concepts().rows["play"]] *= 6 if size_px > LARGEST_CARET_PX else 0.5
    best = int(odds[:named].argmax())
    return concepts().names[best], float(odds[best] / odds.sum())


def _names_of(layer: Layer | None) -> list[str]:
    """An icon font's ligature is a name too, and so is that of the one vector inside a wrapper."""
    if layer is None:
        return []
    inner = layer.children if len(layer.children) == 1 else []
    return [name for own in (layer, *inner) for name in (own.name, own.component, own.text, own.title) if name]


def _rows_called(text: str) -> list[int]:
    """The drawings that the longest known phrase in the text stands for."""
    words = split_name(text)[:12]
    for length in range(min(LONGEST_PHRASE, len(words)), 0, -1):
        phrases = (" ".join(words[start : start + length]) for start in range(len(words) - length + 1))
        if rows := [row for phrase in phrases for row in _rows_by_phrase().get(phrase, ())]:
            return rows
    return []


@cache
def _subjects_of_variants() -> NDArray[np.intp]:
    """For each concept outside the vocabulary, the row of the drawing that its name starts with, if any."""
    bases = map(base_of, concepts().names[len(vocabulary()) : -len(NOT_ICONS)])
    return np.array([concepts().rows[base] if base else len(vocabulary()) for base in bases])


@cache
def _class_numbers() -> NDArray[np.intp]:
    classes = [*paper_classes(), None]
    return np.array([classes.index(class_) for class_ in (*(term.class_ for term in vocabulary().values()), None)])


@cache
def _rows_by_phrase() -> dict[str, set[int]]:
    row_of, rows = concepts().rows, defaultdict(set)
    for alias, name in names_by_alias().items():
        rows[alias].add(row_of[name])
    for name, term in vocabulary().items():
        for function in term.means:
            rows[function].add(row_of[name])
    return {phrase: found for phrase, found in rows.items() if phrase not in _DEFAULT_WORDS}
