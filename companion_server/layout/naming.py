"""Names icons from their drawings, with the detector's class, their words and their rows as lesser witnesses."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion_server.core.boxes import Boxes
from companion_server.core.scene import Layer
from companion_server.detection.found import FoundIcon
from companion_server.layout.kits import TURNED, expected_beside
from companion_server.text.layer_names import is_default_name, split_name
from companion_server.vision.concepts import NOT_ICONS, concepts
from companion_server.vision.encoder import Vectors
from companion_server.vision.glyph import Glyph, shares_of
from companion_server.vision.set_names import concept_of
from companion_server.vision.vocabulary import names_by_alias, paper_classes, vocabulary
from companion_server.vision.weights import Weights, shipped_weights
from companion_server.vision.witnesses import by_name

LARGEST_CARET_PX = 11
ROW_REACH_PX = 120
SURE = 0.8
"""From this probability on, an icon is evidence about the others in its row."""
LONGEST_PHRASE = 4
_DEFAULT_WORDS = frozenset(
    {"group", "vector", "image", "layer", "rectangle", "ellipse", "circle", "shape", "text", "view"}
)
"""Editors give these names to layers of any look."""


class Naming(NamedTuple):
    drawing: str | None
    """One of the vocabulary's names."""
    name: str | None
    """The same as `drawing` or, for a known icon that the vocabulary has no name for, its set's name."""
    confidence: float


class NameEvidence(NamedTuple):
    """What speaks for each name: a row for each icon, and a column for each of the vocabulary's names and for none.

    The columns of `shares` alone are the concepts.
    """

    shares: Vectors
    by_size: Vectors
    by_class: Vectors
    by_layer: Vectors
    by_words: Vectors


def names_of(icons: Sequence[FoundIcon], labels: Sequence[Layer | None], density: float) -> list[Naming]:
    if not icons:
        return []
    weights = shipped_weights()
    evidence = evidence_of(icons, [label.text if label else "" for label in labels], density)
    alone = likeliest(name_shares(evidence, weights), weights)
    # A row of icons that belong together says as much as a label does.
    by_row = _marked([*_expected_by_rows(icons, alone, density)])
    evidence = evidence._replace(by_words=np.maximum(evidence.by_words, by_row))
    readings = likeliest(name_shares(evidence, weights), weights)
    return [_naming(icon, *reading, weights) for icon, reading in zip(icons, readings, strict=True)]


def evidence_of(icons: Sequence[FoundIcon], labels: Sequence[str], density: float) -> NameEvidence:
    by_size, by_class = np.zeros((2, len(icons), len(vocabulary()) + 1), np.float32)
    for row, icon in enumerate(icons):
        # A solid triangle is a caret or a play button. Ink maps have no size, and size is what tells them apart.
        by_size[row, concepts().rows["play"]] = np.log(6 if icon.box.long_side > LARGEST_CARET_PX * density else 0.5)
        if icon.candidate.classes is not None:
            by_class[row] = np.log(icon.candidate.classes[_class_numbers()] + 0.02)
    layer_names = [_names_of(icon.layer) for icon in icons]
    titles = [icon.layer.title if icon.layer else "" for icon in icons]
    by_layer = _marked([_any_way_round({*filter(None, map(_drawing_named, own))}) for own in layer_names])
    mentioned = [_any_way_round(set().union(*map(_drawings_called, own))) for own in layer_names]
    by_words = _marked([*map(set.union, mentioned, map(_drawings_called, titles), map(_drawings_called, labels))])
    doubts = np.array([[doubt_of(icon.glyph)] for icon in icons], np.float32)
    return NameEvidence(shares_of([icon.glyph for icon in icons]), by_size, by_class, by_layer * doubts, by_words)


def doubt_of(glyph: Glyph) -> float:
    """How far a layer's name is heeded. It may be stale, so it has no say against a known or a clear drawing."""
    return 0 if glyph.is_identified else 1 - float(glyph.shares[: -len(NOT_ICONS)].max())


def name_shares(evidence: NameEvidence, weights: Weights) -> Vectors:
    """Words multiply the odds by a bounded factor, so they settle a doubt but do not overturn a clear drawing."""
    odds = by_name(evidence.shares)
    of_variants = (1 - weights.variant) * (odds[:, :-1] - evidence.shares[:, : len(vocabulary())])
    odds[:, :-1] -= of_variants
    odds[:, -1] += of_variants.sum(axis=1)
    words = weights.layer_name * evidence.by_layer + weights.words * evidence.by_words
    odds *= np.exp(evidence.by_size + weights.detector_class * evidence.by_class + words)
    return odds / odds.sum(axis=1, keepdims=True)


def likeliest(shares: Vectors, weights: Weights) -> list[tuple[str, float]]:
    """Each icon's best name, with the probability that it is right."""
    best = shares[:, :-1].max(axis=1).clip(1e-6, 1 - 1e-6)
    right = 1 / (1 + np.exp(-weights.sharpness * np.log(best / (1 - best)) - weights.bias))
    return list(zip((concepts().names[row] for row in shares[:, :-1].argmax(axis=1)), right.tolist(), strict=True))


def _naming(icon: FoundIcon, drawing: str, probability: float, weights: Weights) -> Naming:
    if icon.layer and (corrected := icon.layer.marks.name):
        return Naming(names_by_alias().get(corrected.lower()), corrected, 1)
    if probability >= weights.named:
        return Naming(drawing, drawing, probability)
    subject = icon.glyph.subject
    is_sets_own = len(subject) > 2 and subject not in vocabulary()
    return Naming(None, subject, 1 - probability) if is_sets_own else Naming(None, None, 0)


def _expected_by_rows(
    icons: Sequence[FoundIcon], readings: Sequence[tuple[str, float]], density: float
) -> Iterator[set[str]]:
    boxes = Boxes([icon.box for icon in icons])
    for row, icon in enumerate(icons):
        near = (other for other in boxes.near(icon.box, ROW_REACH_PX * density) if other != row)
        level = (other for other in near if icons[other].box.y <= icon.box.centre[1] <= icons[other].box.bottom)
        yield expected_beside({readings[other][0] for other in level if readings[other][1] >= SURE})


def _marked(names: Sequence[set[str]]) -> Vectors:
    marks = np.zeros((len(names), len(vocabulary()) + 1), np.float32)
    for row, own in enumerate(names):
        marks[row, [concepts().rows[name] for name in own]] = 1
    return marks


def _any_way_round(drawings: set[str]) -> set[str]:
    """Designers flip and turn a layer and keep its name, so only the pixels say which way it points."""
    return drawings.union(*(family for family in TURNED if family & drawings))


def _drawing_named(layer_name: str) -> str | None:
    """The drawing that a layer is called, if its name is an icon's and nothing more, such as `link_2_line` or
    `Icons/ic_delete`.
    """
    words = [word for word in split_name(layer_name.rpartition("/")[2].rpartition(":")[2]) if word != "ic"]
    drawing = concept_of("-".join(words)) if set(words) - _DEFAULT_WORDS else None
    return drawing if drawing in vocabulary() else None


def _names_of(layer: Layer | None) -> list[str]:
    """An icon font's ligature is a name too, and so is that of the one vector inside a wrapper."""
    if layer is None:
        return []
    inner = layer.children if len(layer.children) == 1 else []
    names = (name for own in (layer, *inner) for name in (own.name, own.component, own.text))
    return [name for name in names if name and not is_default_name(name)]


def _drawings_called(text: str) -> set[str]:
    """The drawings that the longest known phrase in the text stands for."""
    words = split_name(text)[:12]
    for length in range(min(LONGEST_PHRASE, len(words)), 0, -1):
        phrases = (" ".join(words[start : start + length]) for start in range(len(words) - length + 1))
        if names := {name for phrase in phrases for name in _drawings_by_phrase().get(phrase, ())}:
            return names
    return set()


@cache
def _class_numbers() -> NDArray[np.intp]:
    classes = [*paper_classes(), None]
    return np.array([classes.index(class_) for class_ in (*(term.class_ for term in vocabulary().values()), None)])


@cache
def _drawings_by_phrase() -> dict[str, set[str]]:
    drawings = defaultdict(set)
    for alias, name in names_by_alias().items():
        drawings[alias].add(name)
    for name, term in vocabulary().items():
        for function in term.means:
            drawings[function].add(name)
    return {phrase: found for phrase, found in drawings.items() if phrase not in _DEFAULT_WORDS}
