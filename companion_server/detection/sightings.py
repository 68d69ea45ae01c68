"""Turns the detector's candidates into icons: one each, tied to a layer, and seen close up by the encoder."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from companion_server.boxes import Boxes
from companion_server.detection import shipped
from companion_server.detection.detector import Candidate
from companion_server.detection.layout import Layout
from companion_server.detection.snapping import snap
from companion_server.geometry import Box
from companion_server.scene import Layer, Picture, Pixels
from companion_server.vision.concepts import NOT_ICONS, concepts
from companion_server.vision.encoder import Codes, encode
from companion_server.vision.ink import Inks, inks_of

CLOSE_UP_PX = 56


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
    marked = [Sighting(Candidate(layer.box, 1), layer.box, layer, 1) for layer in layout.order if layer.marks.is_icon]
    found = [Sighting(candidate, *snap(candidate.box, layout), candidate.heat) for candidate in candidates]
    found = _one_each([*marked, *(one for one in found if not _is_dismissed(one) and not _is_in_text(one, layout))])

    close_ups = close_ups_of(layout.scene.picture, [one.box for one in found], layout.density)
    inks = inks_of(close_ups)
    codes = encode(inks)
    shares = concepts().shares(codes.meaning)
    for one, share in zip(found[len(marked) :], shares[len(marked) :], strict=True):
        one.confidence = confidence_of(one.candidate.heat, share)

    kept = [row for row, one in enumerate(found) if one.confidence >= shipped.thresholds().found]
    kept.sort(key=lambda row: (found[row].box.centre[1] // (12 * layout.density), found[row].box.x))
    return Sightings(
        [found[row] for row in kept], [close_ups[row] for row in kept], inks[kept], codes.take(kept), shares[kept]
    )


def confidence_of(heat: float, shares: NDArray[np.float32]) -> float:
    """The encoder gets a second opinion: a clear reading raises the detector's heat, and "not an icon" lowers it."""
    not_icon = float(shares[1 - len(NOT_ICONS) :].sum())
    clearest = float(shares[: -len(NOT_ICONS)].max())
    return min(heat * (1 - not_icon) ** 0.5 * (0.8 + 0.5 * clearest), 1)


def _is_dismissed(one: Sighting) -> bool:
    return bool(one.layer) and any(layer.marks.is_icon is False for layer in (one.layer, *one.layer.ancestors()))


def _is_in_text(one: Sighting, layout: Layout) -> bool:
    """A letter or two of a text layer. Android's text views hold icons too, so they say nothing."""
    if one.layer or layout.scene.source == "rico":
        return False
    return any(text.box.shared_area(one.box) > 0.7 * one.box.area for text in layout.texts_near(one.box))


def _one_each(found: list[Sighting]) -> list[Sighting]:
    """Of detections that share most of the smaller one's area, the first."""
    boxes, dropped = Boxes([one.box for one in found]), set()
    for place, one in enumerate(found):
        if place not in dropped:
            for other in boxes.near(one.box, 0):
                rival = found[other]
                same = one.box.shared_area(rival.box) >= 0.5 * min(one.box.area, rival.box.area)
                if (
                    other > place
                    and same
                    and not (rival.layer and rival.layer.marks.is_icon and rival.layer is not one.layer)
                ):
                    dropped.add(other)
    return [one for place, one in enumerate(found) if place not in dropped]
