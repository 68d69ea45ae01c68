"""Looks harder at the drawings that are in no public set and that the encoder is unsure of."""

from collections.abc import Sequence
from dataclasses import replace

from companion_server.detection.found import Detection, FoundIcon
from companion_server.vision import second_opinion
from companion_server.vision.glyph import seen_again, seen_among_lookalikes, shares_of
from companion_server.vision.weights import shipped_weights
from companion_server.vision.witnesses import by_name

MOST_ASKED = 6
"""The most second opinions for a design. Remembered ones count too, so that it always gets the same names."""
ASKED_PX = (11, 64)
"""Smaller drawings are carets and dots, and larger ones artwork."""


def with_doubts(detection: Detection) -> Detection:
    """The detection with the hints that are quick to get, and with a note of the drawings that stay doubtful."""
    icons = [
        replace(icon, glyph=seen_among_lookalikes(icon.glyph)) if not icon.glyph.matches else icon
        for icon in detection.icons
    ]
    asked = worth_asking(icons, detection.index.density)[:MOST_ASKED]
    doubts = asked if asked and second_opinion.DOWNLOAD.ready() else ()
    return replace(detection, icons=tuple(icons), doubts=tuple(doubts))


def with_second_opinions(detection: Detection) -> Detection:
    """The same icons in the same order, with no doubt left to ask about."""
    if not detection.doubts:
        return detection
    icons, doubts = [*detection.icons], detection.doubts
    for repeats, seen in zip(doubts, seen_again([icons[rows[0]].glyph for rows in doubts]), strict=True):
        for row in repeats:
            icons[row] = replace(icons[row], glyph=replace(icons[row].glyph, shares=seen.shares, subject=seen.subject))
    return replace(detection, icons=tuple(icons), doubts=())


def worth_asking(icons: Sequence[FoundIcon], density: float) -> list[list[int]]:
    """The rows of each distinct drawing that is too doubtful to be named. On others, an opinion gains nothing."""
    least, most = (side * density for side in ASKED_PX)
    best = by_name(shares_of([icon.glyph for icon in icons]))[:, :-1].max(axis=1)
    named = shipped_weights().named
    unknown = (row for row, icon in enumerate(icons) if best[row] < named and not icon.glyph.is_identified)
    rows = [row for row in unknown if least <= icons[row].box.long_side <= most]
    drawings: list[list[int]] = []
    for row in sorted(rows, key=lambda row: -icons[row].confidence):
        if same := next((seen for seen in drawings if icons[row].glyph.repeats(icons[seen[0]].glyph)), None):
            same.append(row)
        else:
            drawings.append([row])
    return drawings
