"""Turns the detector's candidates into icons: one each, tied to a layer, and seen close up by the encoder."""

from dataclasses import dataclass
from math import dist

import numpy as np
from numpy.typing import NDArray

from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Picture, Pixels
from companion_server.detection import shipped
from companion_server.detection.detector import Candidate
from companion_server.detection.layout import Layout, is_asked_for
from companion_server.detection.snapping import snap
from companion_server.vision.concepts import NOT_ICONS, concepts
from companion_server.vision.encoder import Codes, encode
from companion_server.vision.ink import Inks, inks_of
from companion_server.vision.vocabulary import class_of

CLOSE_UP_PX = 56
TITLED_ICON_PX = (8, 32)
USUAL_GAIN, MOST_GAIN = 1.3, 2.0
"""The paper's classes gain most: they are so common that a faint detection which reads as one is seldom wrong."""
_NO_ICON = ("lettering", "clutter", "circle", "toggle")
"""A bare circle is a radio button or a placeholder. A scribble is an icon, though a bad one."""
_LETTER_ICONS = frozenset("BIUSxXi")


@dataclass(slots=True)
class Sighting:
    candidate: Candidate
    box: Box
    layer: Layer | None
    confidence: float


@dataclass(frozen=True)
class Sightings:
    """In reading order. The rows of each field belong together."""

    each: list[Sighting]
    close_ups: list[Pixels]
    inks: Inks
    codes: Codes
    shares: NDArray[np.float32]


def close_ups_of(picture: Picture, boxes: list[Box], density: float) -> list[Pixels]:
    """With just enough margin to show the backdrop."""
    return picture.close_ups([box.grown(max(0.1 * box.long_side, 2 * density)) for box in boxes], CLOSE_UP_PX)


def sight(candidates: list[Candidate], layout: Layout) -> Sightings:
    candidates = candidates + _titled_but_missed(candidates, layout)
    found = [Sighting(candidate, *snap(candidate.box, layout), candidate.heat) for candidate in candidates]
    found = [one for one in found if is_asked_for(one.box, layout.scene)]
    found = [one for one in found if not (_is_dismissed(one) or _is_lettering(one, layout))]
    for one in found:
        one.confidence *= _support_of_layers(one, layout)
    found.sort(key=lambda one: -one.confidence)
    added = [layer for layer in layout.order if layer.marks.is_icon and is_asked_for(layer.box, layout.scene)]
    marked = [Sighting(Candidate(layer.box, 1), layer.box, layer, 1) for layer in added]
    found = _one_each(marked, [one for one in found if one.confidence * MOST_GAIN >= shipped.thresholds().found])

    close_ups = close_ups_of(layout.scene.picture, [one.box for one in found], layout.density)
    inks = inks_of(close_ups)
    codes = encode(inks)
    shares = concepts().shares(codes.meaning)
    for one, share in zip(found[len(marked) :], shares[len(marked) :], strict=True):
        one.confidence = min(one.confidence * _support_of_encoder(share), 1)

    kept = [row for row, one in enumerate(found) if one.confidence >= shipped.thresholds().found]
    kept.sort(key=lambda row: (found[row].box.centre[1] // (12 * layout.density), found[row].box.x))
    each, close_ups = [found[row] for row in kept], [close_ups[row] for row in kept]
    return Sightings(each, close_ups, inks[kept], codes.take(kept), shares[kept])


def _titled_but_missed(candidates: list[Candidate], layout: Layout) -> list[Candidate]:
    """Icons that nearly touch look like a word to the detector. A title says that one is a thing by itself."""
    detected = Boxes([candidate.box for candidate in candidates if candidate.heat >= shipped.thresholds().found])
    least, most = (side * layout.density for side in TITLED_ICON_PX)
    titled = (layer for layer in layout.order if layer.title and layer.kind == "group")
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


def _support_of_layers(one: Sighting, layout: Layout) -> float:
    """In a design file, an icon is a layer, some loose paths, or part of a bitmap."""
    if layout.scene.source not in ("svg", "figma") or not layout.order:
        return 1
    if one.layer:
        return 1.15
    around = one.box.grown(3 * layout.density)
    is_drawn = any(around.encloses(layer.box) for layer in layout.small_layers_near(one.box))
    return 1 if is_drawn or layout.bitmaps_near(one.box) else 0.5


def _is_dismissed(one: Sighting) -> bool:
    return one.layer is not None and any(layer.marks.is_icon is False for layer in (one.layer, *one.layer.ancestors()))


def _is_lettering(one: Sighting, layout: Layout) -> bool:
    """A letter or two of a text layer, or an avatar's initials. Android's text views hold icons too."""
    if layout.scene.source == "rico":
        return False
    for text in layout.texts_near(one.box):
        if text.text.strip() in _LETTER_ICONS:
            continue
        is_part_of_text = not one.layer and text.box.shared_area(one.box) > 0.7 * one.box.area
        is_centred_on_it = dist(text.box.centre, one.box.centre) < 0.15 * one.box.long_side
        if is_part_of_text or (is_centred_on_it and len(text.text.strip()) <= 2 and text.text.strip().isalpha()):
            return True
    return False


def _one_each(marked: list[Sighting], found: list[Sighting]) -> list[Sighting]:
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
