"""Self-training: the shipped models name the boxes of a real screen, and add the icons that its labellers skipped."""

import numpy as np

from companion_server.core.geometry import Box
from companion_server.detection.confirming import close_ups_of
from companion_server.detection.detector import detect_in
from companion_server.vision.concepts import NOT_ICONS, concepts
from companion_server.vision.encoder import Vectors, encode
from companion_server.vision.ink import inks_of
from companion_server.vision.vocabulary import vocabulary
from model_export.screens.screen import KnownIcon, Screen

SURE_OF_NAME = 0.6
SURE_OF_PLACE = 0.35
LARGEST_BADGE_PX = 12


def complete(screen: Screen) -> None:
    """A detection is added only where the encoder agrees, and ignored where the two models are in doubt."""
    labels = screen.labels
    for icon, shares in zip(labels.icons, _shares(screen, [icon.box for icon in labels.icons]), strict=True):
        icon.concept = _sure_name(shares)
    taken = [*labels.ignored, *(icon.box for icon in labels.icons)]
    unboxed = [one for one in detect_in(screen.pixels, [], []) if not any(box.shared_area(one.box) for box in taken)]
    unboxed.sort(key=lambda one: -one.heat)
    added: list[Box] = []
    for one, shares in zip(unboxed, _shares(screen, [one.box for one in unboxed]), strict=True):
        if any(box.shared_area(one.box) > 0.3 * one.box.area for box in added):
            continue
        name, hot = _sure_name(shares), one.heat >= SURE_OF_PLACE
        # An advert's badge is a tiny triangle, and a store's logo a large one: the two models agree, and are wrong.
        is_logo = name == "play" and (one.box.long_side <= LARGEST_BADGE_PX or _is_many_coloured(screen, one.box))
        if is_logo:
            continue
        if name and (hot or vocabulary()[name].class_) and not vocabulary()[name].decoration:
            labels.icons.append(KnownIcon(one.box, name))
            added.append(one.box)
        elif shares[-len(NOT_ICONS) :].sum() < 0.3 and (name or hot):
            labels.ignored.append(one.box)


def _is_many_coloured(screen: Screen, box: Box) -> bool:
    pixels = screen.picture().render(box, 1).reshape(-1, 3)
    vivid = pixels[np.ptp(pixels, axis=1) > 80]
    return bool((np.bincount(vivid.argmax(axis=1), minlength=3) > 0.03 * len(pixels)).all())


def _shares(screen: Screen, boxes: list[Box]) -> Vectors:
    return concepts().shares(encode(inks_of(close_ups_of(screen.picture(), boxes, 1))).meaning)


def _sure_name(shares: Vectors) -> str | None:
    best = int(shares[: len(vocabulary())].argmax())
    return concepts().names[best] if shares[best] >= SURE_OF_NAME else None
