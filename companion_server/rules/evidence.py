"""What bears on any verdict about an icon: how well it was seen, and what kind of thing it is."""

from collections.abc import Sequence
from math import log, nan
from statistics import median

from companion_server.layout.records import Layout, PlacedIcon
from companion_server.meaning.words import words
from companion_server.rules.chances import Evidence

AS_SHARP_AS_A_VECTOR_PX = 56


def of_icon(icon: PlacedIcon, layout: Layout) -> Evidence:
    is_vector = layout.scene.source == "svg"
    return {
        "pixels": AS_SHARP_AS_A_VECTOR_PX if is_vector else min(icon.box.long_side, AS_SHARP_AS_A_VECTOR_PX),
        "is an icon": icon.confidence,
        "is labelled": icon.role == "labelled",
        "is in its role": icon.role_confidence,
        "is named": icon.name_confidence if icon.drawing else 0,
        "distance from its set": 0 if icon.own else icon.match.distance if icon.match else nan,
        "is of one ink": icon.appearance.is_glyph,
        "is a plain mark": icon.drawing in words().plain_marks,
        "is an affordance": icon.drawing in words().affordances,
    }


def factor(ratio: float | None) -> float:
    """How far a ratio is from 1, either way."""
    return abs(log(ratio)) if ratio else nan


def agreement(values: Sequence[float], tolerance: float) -> float:
    """The share of the values that lie within the tolerance of their median."""
    middle = median(values)
    return sum(abs(value - middle) <= tolerance for value in values) / len(values)
