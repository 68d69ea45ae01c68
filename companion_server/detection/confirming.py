"""Turns the detector's candidates into icons: one each, tied to a layer, and seen close up by the encoder."""

from dataclasses import dataclass, replace
from math import dist

import numpy as np
from numpy.typing import NDArray

from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Picture, Pixels
from companion_server.detection import shipped
from companion_server.detection.detector import Candidate
from companion_server.detection.found import FoundIcon
from companion_server.detection.layer_index import LayerIndex, is_asked_for
from companion_server.detection.snapping import snap
from companion_server.vision.concepts import NOT_ICONS, concepts
from companion_server.vision.glyph import glyphs_of
from companion_server.vision.ink import inks_of
from companion_server.vision.vocabulary import class_of

CLOSE_UP_PX = 56
TITLED_ICON_PX = (8, 32)
USUAL_GAIN, MOST_GAIN = 1.3, 2.0
"""The paper's classes gain most: they are so common that a faint detection which reads as one is seldom wrong."""
_NO_ICON = ("lettering", "clutter", "circle", "toggle")
"""A bare circle is a radio button or a placeholder. A scribble is an icon, though a bad one."""
_LETTER_ICONS = frozenset("BIUSxXi")


@dataclass(frozen=True, slots=True)
class _Snapped:
    """A candidate with the layer that draws it, before the encoder has seen it."""

    candidate: Candidate
    box: Box
    layer: Layer | None
    confidence: float


def close_up_region(box: Box, density: float) -> Box:
    """The box with just enough margin to show the backdrop."""
    return box.grown(max(0.1 * box.long_side, 2 * density))


def close_ups_of(picture: Picture, boxes: list[Box], density: float) -> list[Pixels]:
    return picture.close_ups([close_up_region(box, density) for box in boxes], CLOSE_UP_PX)


def confirm(candidates: list[Candidate], index: LayerIndex) -> list[FoundIcon]:
    """The candidates that turn out to be icons, and those that the designer marked, in reading order."""
    least = shipped.thresholds().found
    candidates = candidates + _titled_but_missed(candidates, index)
    snapped = (_Snapped(candidate, *snap(candidate.box, index), candidate.heat) for candidate in candidates)
    finds = [
        replace(one, confidence=one.confidence * _support_of_layers(one, index))
        for one in snapped
        if is_asked_for(one.box, index.scene) and not (_is_dismissed(one) or _is_lettering(one, index))
    ]
    finds.sort(key=lambda one: -one.confidence)
    added = [layer for layer in index.order if layer.marks.is_icon and is_asked_for(layer.box, index.scene)]
    marked = [_Snapped(Candidate(layer.box, 1), layer.box, layer, 1) for layer in added]
    finds = _one_each(marked, [one for one in finds if one.confidence * MOST_GAIN >= least])

    close_ups = close_ups_of(index.scene.picture, [one.box for one in finds], index.density)
    glyphs = glyphs_of(inks_of(close_ups))
    found = (
        FoundIcon(
            box=one.box,
            layer=one.layer,
            confidence=1 if row < len(marked) else min(one.confidence * _support_of_encoder(glyph.shares), 1),
            candidate=one.candidate,
            close_up=close_up,
            glyph=glyph,
        )
        for row, (one, close_up, glyph) in enumerate(zip(finds, close_ups, glyphs, strict=True))
    )
    kept = (icon for icon in found if icon.confidence >= least)
    return sorted(kept, key=lambda icon: (icon.box.centre[1] // (12 * index.density), icon.box.x))


def _titled_but_missed(candidates: list[Candidate], index: LayerIndex) -> list[Candidate]:
    """Icons that nearly touch look like a word to the detector. A title says that one is a thing by itself."""
    detected = Boxes([candidate.box for candidate in candidates if candidate.heat >= shipped.thresholds().found])
    least, most = (side * index.density for side in TITLED_ICON_PX)
    titled = (layer for layer in index.order if layer.title and layer.kind == "group")
    return [
        Candidate(layer.box, shipped.thresholds().found)
        for layer in titled
        if least <= layer.box.long_side <= most
        and not any(inner.text for inner in layer.walk())
        and not detected.near(Box(*layer.box.centre, 0, 0), 0)
    ]


def _support_of_encoder(shares: NDArray[np.float32]) -> float:
    """A second opinion: a clear reading raises the detector's heat, and "not an icon" lowers it."""
    no_icon = float(sum(shares[concepts().rows[name]] for name in _NO_ICON))
    clearest = int(shares[: -len(NOT_ICONS)].argmax())
    gain = MOST_GAIN if class_of(concepts().names[clearest]) else USUAL_GAIN
    return max(1 - no_icon, 0) ** 0.5 * (0.75 + (gain - 0.75) * float(shares[clearest]))


def _support_of_layers(one: _Snapped, index: LayerIndex) -> float:
    """In a design file, an icon is a layer, some loose paths, or part of a bitmap."""
    if index.scene.source not in ("svg", "figma") or not index.order:
        return 1
    if one.layer:
        return 1.15
    around = one.box.grown(3 * index.density)
    is_drawn = any(around.encloses(layer.box) for layer in index.small_layers_near(one.box))
    return 1 if is_drawn or index.bitmaps_near(one.box) else 0.5


def _is_dismissed(one: _Snapped) -> bool:
    return one.layer is not None and any(layer.marks.is_icon is False for layer in (one.layer, *one.layer.ancestors()))


def _is_lettering(one: _Snapped, index: LayerIndex) -> bool:
    """Whether the find is a letter or two of a text layer, or an avatar's initials.

    Android's text views hold icons too.
    """
    if index.scene.source == "rico":
        return False
    for text in index.texts_near(one.box):
        if text.text.strip() in _LETTER_ICONS:
            continue
        is_part_of_text = not one.layer and text.box.shared_area(one.box) > 0.7 * one.box.area
        is_centred_on_it = dist(text.box.centre, one.box.centre) < 0.15 * one.box.long_side
        if is_part_of_text or (is_centred_on_it and len(text.text.strip()) <= 2 and text.text.strip().isalpha()):
            return True
    return False


def _one_each(marked: list[_Snapped], found: list[_Snapped]) -> list[_Snapped]:
    """All that the designer marked, then the first of any detections that share most of the smaller one's area."""
    every = [*marked, *found]
    boxes, dropped = Boxes([one.box for one in every]), set()
    for place, one in enumerate(every):
        if place in dropped:
            continue
        for other in boxes.near(one.box, 0):
            rival = every[other].box
            if other > max(place, len(marked) - 1) and one.box.shared_area(rival) >= min(one.box.area, rival.area) / 2:
                dropped.add(other)
    return [one for place, one in enumerate(every) if place not in dropped]
