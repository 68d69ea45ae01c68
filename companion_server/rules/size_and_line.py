"""Icons that are larger or smaller than the others in their row or column, or off their line."""

from collections.abc import Iterable
from statistics import median

from companion_server.core.geometry import Box
from companion_server.layout.records import PlacedIcon
from companion_server.meaning.words import words
from companion_server.rules.craft import once_each
from companion_server.rules.library import altered_icon
from companion_server.rules.neighbours import AmongNeighbours, common_measure
from companion_server.rules.rule import Design, Fault, rule
from companion_server.rules.wording import called, sentence
from companion_server.text.phrasing import compared
from companion_server.wanted import OtherPlace

# A known icon's frame is exact. An unknown one has only its ink, whose size and centre differ between subjects.
FRAMES_DIFFER, INKS_DIFFER = 1.16, 1.35
UNEVEN_FRAMES_DIFFER = 1.3
SMALLER_INK = 1.5
"""No subject outgrows its frame, but many leave much of it empty."""
OF_ANOTHER_KIND = 1.65
"""An unknown drawing that is this much larger is a logo or an avatar."""
FRAME_OFF_LINE_PX, INK_OFF_LINE_PX, OFF_LABEL_PX = 1.75, 2.75, 3.5
ON_LINE_PX = 0.8
LEAST_EDGE_SHIFT = 0.4


@rule(
    "odd-size",
    "Odd size",
    "warning",
    "An icon is larger or smaller than the others in its row or column. Resize it to match them.",
    yields_to=[altered_icon],
)
def odd_size(design: Design) -> Iterable[Fault]:
    return once_each(design, _of_size)


def _of_size(among: AmongNeighbours) -> Fault | None:
    icon = among.icon
    if among.frames:
        sides = [frame.width for frame in among.neighbours_frames]
        usual = common_measure(sides, 0.05 * median(sides))
        ratio = usual and min((frame.width / usual for frame in among.frames), key=lambda ratio: abs(ratio - 1))
        limit = FRAMES_DIFFER if _has_exact_frame(among) else UNEVEN_FRAMES_DIFFER
    else:
        ratio = _ratio_of_inks(among) or 1
        limit = INKS_DIFFER if ratio > 1 else SMALLER_INK
        is_small_anyway = ratio < 1 and icon.drawing in words().plain_marks
        is_of_another_kind = ratio > OF_ANOTHER_KIND or among.stands_out_on_purpose
        if not icon.drawing or is_small_anyway or is_of_another_kind:
            return None
    if not ratio or 1 / limit < ratio < limit:
        return None
    if ratio > 1 and icon.role == "control" and icon.drawing in words().emphasised:
        return None
    message = f"{called(icon)} is {compared(ratio, 'larger', 'smaller')} than {among.them}. Resize it to match."
    return Fault(sentence(message), [icon], doubtful=not among.frames, wanted=_resized(among, 1 / ratio))


def _has_exact_frame(among: AmongNeighbours) -> bool:
    """Some sets give each icon a width of its own. And they space three dots in ways that a picture hardly shows."""
    icon = among.icon
    return bool(among.frames and (icon.own or (icon.match and icon.match.set.square and icon.drawing != "more")))


def _ratio_of_inks(among: AmongNeighbours) -> float | None:
    """An eye is wide and a phone is tall. Only a drawing that is larger or smaller by area too has another size."""
    inks, ours = [other.appearance.extent for other in among.neighbours], among.icon.appearance.extent
    sides = [ink.long_side for ink in inks]
    usual = common_measure(sides, 0.14 * median(sides)) if len(sides) > 2 else None
    if not usual:
        return None
    by_area = (ours.area / median(ink.area for ink in inks)) ** 0.5
    return median((ours.long_side / usual, by_area, 1))


def _resized(among: AmongNeighbours, factor: float) -> OtherPlace:
    """The icon scaled about its middle, and moved onto its neighbours' line."""
    ink, across = among.icon.appearance.extent, int(among.is_row)
    theirs = among.neighbours_frames if among.frames else [other.appearance.extent for other in among.neighbours]
    usual = median(box.long_side for box in theirs)
    x, y = min(among.frames or [ink], key=lambda box: abs(box.long_side * factor - usual)).centre
    middle = [x, y - _off_its_label_px(among) * among.layout.density]
    line = common_measure([box.centre[across] for box in theirs], ON_LINE_PX * among.layout.density)
    if line is not None and abs(line - middle[across]) < usual / 2:
        middle[across] = line
    return OtherPlace({among.icon: ink.moved(-x, -y).scaled(factor).moved(*middle)}, among.neighbours)


@rule(
    "off-line",
    "Off its line",
    "warning",
    "An icon sits off the line that the others in its row or column share. Align it with them.",
    yields_to=[odd_size],
)
def off_line(design: Design) -> Iterable[Fault]:
    return once_each(design, _of_alignment)


def _of_alignment(among: AmongNeighbours) -> Fault | None:
    if not (among.frames or among.icon.drawing):
        return None  # Such as the logo above a sidebar.
    across = 1 if among.is_row else 0
    away_px = _off_the_line_px(among, across)
    if not away_px and among.icon.label_box:
        across, away_px = 1, _off_its_label_px(among)
    if not away_px:
        return None
    way = (("to the left of", "to the right of"), ("higher than", "lower than"))[across][away_px > 0]
    message = f"{called(among.icon)} sits {abs(away_px):.0f} px {way} {among.them}. Align it with them."
    back = -away_px * among.layout.density
    wanted = OtherPlace({among.icon: among.icon.appearance.extent.moved(back * (1 - across), back * across)})
    return Fault(sentence(message), [among.icon], doubtful=not among.frames, wanted=wanted)


def _off_the_line_px(among: AmongNeighbours, across: int) -> float:
    """How far the icon is off its neighbours' line. 0 if it is only lopsided, or is indented with its label."""
    icon, density = among.icon, among.layout.density
    inks = [other.appearance.extent for other in among.neighbours]
    ours, theirs = (among.frames, among.neighbours_frames) if among.frames else ([icon.appearance.extent], inks)
    line = common_measure([box.centre[across] for box in theirs], ON_LINE_PX * density)
    if line is None or (not among.frames and len(inks) < 3):
        return 0
    away = min((box.centre[across] - line for box in ours), key=abs)
    if abs(away) < (FRAME_OFF_LINE_PX if among.frames else INK_OFF_LINE_PX) * density:
        return 0
    if not _has_exact_frame(among) and not _is_shifted_whole(icon.appearance.extent, inks, across, away):
        return 0
    labels = [other.label_box.edges[across] for other in among.neighbours if other.label_box]
    is_indented = icon.label_box and labels and not among.is_row and (icon.label_box.x - median(labels)) / away > 0.5
    return 0 if is_indented else away / density


def _is_shifted_whole(ink: Box, others: list[Box], across: int, away: float) -> bool:
    """Whether both edges are off. A lopsided drawing, or one that is aligned by an edge, has only its centre off."""
    shifts = (ink.edges[side] - median(other.edges[side] for other in others) for side in (across, across + 2))
    return all(shift / away > LEAST_EDGE_SHIFT for shift in shifts)


def _off_its_label_px(among: AmongNeighbours) -> float:
    """How far an icon in a column is off its label's line, measured from the top, which is steadier than the centre."""

    def drop_px(icon: PlacedIcon) -> float:
        return (icon.appearance.extent.centre[1] - (icon.label_box or icon.box).y) / among.layout.density

    label = among.icon.label_box
    alike = [
        one for one in among.neighbours if label and one.label_box and 0.6 < one.label_box.height / label.height < 1.6
    ]
    usual = common_measure([*map(drop_px, alike)], 1.5) if len(alike) > 2 and not among.is_row else None
    away_px = 0 if usual is None else drop_px(among.icon) - usual
    return away_px if abs(away_px) >= OFF_LABEL_PX else 0
