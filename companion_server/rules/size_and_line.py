"""Icons that are larger or smaller than the others in their row or column, or off their line."""

from collections.abc import Iterator
from math import log, nan
from statistics import median

from companion_server.layout.records import PlacedIcon
from companion_server.meaning.words import words
from companion_server.rules.chances import Evidence
from companion_server.rules.craft import once_each
from companion_server.rules.evidence import agreement, factor
from companion_server.rules.library import altered_icon
from companion_server.rules.neighbours import AmongNeighbours, common_measure
from companion_server.rules.rule import Design, Fault, rule
from companion_server.rules.wording import called, sentence
from companion_server.text.phrasing import compared
from companion_server.wanted import OtherPlace

VISIBLY_OTHER_SIZE = 1.15
VISIBLY_OFF_PX = 1.75
ON_LINE_PX = 0.8


@rule(
    "odd-size",
    "Odd size",
    "warning",
    "An icon is larger or smaller than the others in its row or column. Resize it to match them.",
    yields_to=[altered_icon],
    gather=once_each,
)
def odd_size(design: Design) -> Iterator[Fault]:
    return filter(None, map(_of_size, design.neighbourhoods))


def _of_size(among: AmongNeighbours) -> Fault | None:
    """A known icon's frame is exact. An unknown one has only its ink: an eye is wide, and a phone is tall."""
    icon = among.icon
    ink, inks = icon.appearance.extent, [other.appearance.extent for other in among.neighbours]
    sides, frames = [one.long_side for one in inks], [frame.width for frame in among.neighbours_frames]
    by_side, by_area = ink.long_side / median(sides), (ink.area / median(one.area for one in inks)) ** 0.5
    by_frame = min((frame.width / median(frames) for frame in among.frames), key=factor, default=None)
    ratio = by_frame or median((by_side, by_area, 1))
    is_main_button = ratio > 1 and icon.role == "control" and icon.drawing in words().emphasised
    if is_main_button or factor(ratio) < factor(VISIBLY_OTHER_SIZE):
        return None
    way = 1 if ratio > 1 else -1
    by_layer = among.beyond_theirs(lambda one: log(max(one.layer.box.long_side, 1)) if one.layer else None)
    evidence = {
        **among.evidence,
        **_of_frame(among),
        "is larger": ratio > 1,
        "differs": factor(ratio),
        "differs by side": way * log(by_side),
        "differs by area": way * log(by_area),
        "differs by its layer": way * by_layer,
        "differs from all": min(way * log(ink.long_side / side) for side in sides),
        "frames agree": agreement(frames, 0.05 * median(frames)) if by_frame else nan,
        "inks agree": agreement(sides, 0.14 * median(sides)),
    }
    message = f"{called(icon)} is {compared(ratio, 'larger', 'smaller')} than {among.them}. Resize it to match."
    return Fault(sentence(message), [icon], wanted=_resized(among, 1 / ratio), evidence=evidence)


def _of_frame(among: AmongNeighbours) -> Evidence:
    """Some sets give each icon a width of its own. And they space three dots in ways that a picture hardly shows."""
    icon = among.icon
    is_square = icon.own or (icon.match and icon.match.set.square and icon.drawing != "more")
    return {"has a frame": bool(among.frames), "has an exact frame": bool(among.frames and is_square)}


def _resized(among: AmongNeighbours, scale: float) -> OtherPlace:
    """The icon scaled about its middle, and moved onto its neighbours' line."""
    ink, across = among.icon.appearance.extent, int(among.is_row)
    theirs = among.neighbours_frames if among.frames else [other.appearance.extent for other in among.neighbours]
    usual = median(box.long_side for box in theirs)
    x, y = min(among.frames or [ink], key=lambda box: abs(box.long_side * scale - usual)).centre
    middle = [x, y]
    line = common_measure([box.centre[across] for box in theirs], ON_LINE_PX * among.layout.density)
    if line is not None and abs(line - middle[across]) < usual / 2:
        middle[across] = line
    sunk_px, _ = _sunk_by_its_label(among)
    if abs(sunk_px) >= 2 * VISIBLY_OFF_PX:
        middle[1] -= sunk_px * among.layout.density
    return OtherPlace({among.icon: ink.moved(-x, -y).scaled(scale).moved(*middle)}, among.neighbours)


@rule(
    "off-line",
    "Off its line",
    "warning",
    "An icon sits off the line that the others in its row or column share. Align it with them.",
    yields_to=[odd_size],
    gather=once_each,
)
def off_line(design: Design) -> Iterator[Fault]:
    return filter(None, (of(among) for among in design.neighbourhoods for of in (_off_their_line, _off_its_label)))


def _off_their_line(among: AmongNeighbours) -> Fault | None:
    """A lopsided drawing, or one that is aligned by an edge, has its centre off but not both its edges."""
    across, density = int(among.is_row), among.layout.density
    ink, inks = among.icon.appearance.extent, [other.appearance.extent for other in among.neighbours]
    ours, theirs = (among.frames, among.neighbours_frames) if among.frames else ([ink], inks)
    centres_px = [box.centre[across] / density for box in theirs]
    away_px = min((box.centre[across] / density - median(centres_px) for box in ours), key=abs)
    if abs(away_px) < VISIBLY_OFF_PX:
        return None
    shifts = [ink.edges[side] - median(one.edges[side] for one in inks) for side in (across, across + 2)]
    evidence = {"both edges are off": min(shift / density / away_px for shift in shifts), "is by its label": False}
    return _misplaced(among, across, away_px, centres_px, evidence)


def _off_its_label(among: AmongNeighbours) -> Fault | None:
    away_px, theirs = _sunk_by_its_label(among)
    if abs(away_px) < VISIBLY_OFF_PX:
        return None
    return _misplaced(among, 1, away_px, theirs, {"both edges are off": nan, "is by its label": True})


def _sunk_by_its_label(among: AmongNeighbours) -> tuple[float, list[float]]:
    """How much lower beside its label the icon is than those like it in its column, and their drops. Zero if unknown.

    A drop is from the label's top, as its centre is less steady.
    """
    if among.is_row or not (label := among.icon.label_box):
        return 0, []

    def drop_px(icon: PlacedIcon) -> float | None:
        if not (icon.label_box and 0.6 < icon.label_box.height / label.height < 1.6):
            return None
        return (icon.appearance.extent.centre[1] - icon.label_box.y) / among.layout.density

    drops = [drop for drop in map(drop_px, (among.icon, *among.neighbours)) if drop is not None]
    return (drops[0] - median(drops[1:]), drops[1:]) if len(drops) > 3 else (0, [])


def _misplaced(among: AmongNeighbours, across: int, away_px: float, theirs_px: list[float], more: Evidence) -> Fault:
    icon, density = among.icon, among.layout.density
    is_their_line = across == among.is_row
    by_layer = among.beyond_theirs(lambda one: one.layer.box.centre[across] if one.layer and is_their_line else None)
    evidence = {
        **among.evidence,
        **_of_frame(among),
        **more,
        "differs": abs(away_px),
        "differs by its layer": by_layer / density / away_px,
        "differs for its size": abs(away_px) * density / icon.box.long_side,
        "differs from all": min(abs(median(theirs_px) + away_px - other) for other in theirs_px),
        "neighbours agree": agreement(theirs_px, ON_LINE_PX),
        "other size": factor(icon.box.long_side / median(other.box.long_side for other in among.neighbours)),
    }
    way = (("to the left of", "to the right of"), ("higher than", "lower than"))[across][away_px > 0]
    message = f"{called(icon)} sits {abs(away_px):.0f} px {way} {among.them}. Align it with them."
    back = -away_px * density
    wanted = OtherPlace({icon: icon.appearance.extent.moved(back * (1 - across), back * across)})
    return Fault(sentence(message), [icon], wanted=wanted, evidence=evidence)
