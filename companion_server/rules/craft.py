"""Icons that break the pattern of their own row or column."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import inf
from statistics import median

from companion_server.core.geometry import Box
from companion_server.layout.records import PlacedIcon
from companion_server.meaning.words import words
from companion_server.rules.library import altered_icon, not_in_library
from companion_server.rules.neighbours import AGREEING, AmongNeighbours, common_measure, likely_matches, once_each
from companion_server.rules.rule import Design, Fault, rule
from companion_server.rules.wording import called, sentence
from companion_server.text.phrasing import compared
from companion_server.vision.set_names import style_of
from companion_server.vision.vocabulary import vocabulary
from companion_server.wanted import OtherIcon, OtherPlace

# A known icon's frame is exact. An unknown one has only its ink, whose size and centre differ between subjects.
FRAMES_DIFFER, INKS_DIFFER = 1.16, 1.35
UNEVEN_FRAMES_DIFFER = 1.3
OF_ANOTHER_KIND = 1.65
"""An unknown drawing that is this much larger is a logo or an avatar."""
FRAME_OFF_LINE_PX, INK_OFF_LINE_PX, OFF_LABEL_PX = 1.75, 2.75, 3.5
ON_LINE_PX = 0.8

STROKES_DIFFER, RESTROKED = 1.42, 1.24
SOLID = 2.3
"""How many times thicker than its neighbours' lines a filled icon is, where it is most solid."""
HEAVIEST_LINE = 1.85
"""The heaviest line, against the neighbours' lines. What is heavier still is a filled shape."""
WIDEST_LINE = 0.16
"""The widest line, as a share of an icon's size. A set with wider ones draws solid shapes of no common weight."""
SHOWS_AS_OTHER = 1.2
FEWEST_OF_A_FAMILY, FEWEST_OUTLINES = 4, 3
CLEAR_LEAD = 2.5
"""The difference in cost from which one match is clearly better than another."""


@rule(
    "odd-size",
    "Odd size",
    "warning",
    "An icon is larger or smaller than the others in its row or column. Resize it to match them.",
)
def odd_size(design: Design) -> Iterable[Fault]:
    return once_each(design, _of_size)


def _of_size(among: AmongNeighbours) -> Fault | None:
    icon = among.icon
    if icon.drawing in words().emphasised:
        return None
    if among.frames:
        sides = [frame.width for frame in among.neighbours_frames]
        usual = common_measure(sides, 0.05 * median(sides))
        ratio = usual and min((frame.width / usual for frame in among.frames), key=lambda ratio: abs(ratio - 1))
        # Sets space three dots in many ways, which a picture hardly tells apart.
        is_exact = icon.own or (icon.match and icon.match.set.square and icon.drawing != "more")
        limit = FRAMES_DIFFER if is_exact else UNEVEN_FRAMES_DIFFER
    else:
        sides = [other.appearance.extent.long_side for other in among.neighbours]
        usual = common_measure(sides, 0.14 * median(sides)) if len(sides) > 2 else None
        ratio, limit = usual and icon.appearance.extent.long_side / usual, INKS_DIFFER
        is_small_anyway = ratio and ratio < 1 and icon.drawing in words().plain_marks
        if not icon.drawing or is_small_anyway or (ratio and ratio > OF_ANOTHER_KIND):
            return None
    if not ratio or 1 / limit < ratio < limit:
        return None
    message = f"{called(icon)} is {compared(ratio, 'larger', 'smaller')} than {among.them}. Resize it to match."
    return Fault(sentence(message), [icon], doubtful=not among.frames, wanted=_resized(among, 1 / ratio))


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
    """How far the icon is off its neighbours' line. 0 if it shares an edge, or is indented with its label."""
    icon, density = among.icon, among.layout.density
    inks = [other.appearance.extent for other in among.neighbours]
    ours, theirs = (among.frames, among.neighbours_frames) if among.frames else ([icon.appearance.extent], inks)
    line = common_measure([box.centre[across] for box in theirs], ON_LINE_PX * density)
    if line is None or (not among.frames and len(inks) < 3):
        return 0
    away = min((box.centre[across] - line for box in ours), key=abs)
    if abs(away) < (FRAME_OFF_LINE_PX if among.frames else INK_OFF_LINE_PX) * density:
        return 0
    if not among.frames and any(_share_edge(ours[0], inks, side, density) for side in (across, across + 2)):
        return 0
    labels = [other.label_box.edges[across] for other in among.neighbours if other.label_box]
    is_indented = icon.label_box and labels and not among.is_row and (icon.label_box.x - median(labels)) / away > 0.5
    return 0 if is_indented else away / density


def _share_edge(box: Box, others: list[Box], side: int, density: float) -> bool:
    edge = common_measure([other.edges[side] for other in others], ON_LINE_PX * density)
    return edge is not None and abs(box.edges[side] - edge) <= ON_LINE_PX * density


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


@rule(
    "other-family",
    "From another icon set",
    "warning",
    "An icon is from another public set than the icons around it. Use the main set's own.",
    yields_to=[not_in_library, altered_icon],
)
def other_family(design: Design) -> Iterator[Fault]:
    drawings = {icon.drawing_id: icon for icon in design.icons if icon.match and not icon.own}.values()
    sets = Counter(icon.match.set for icon in drawings if icon.match)
    counts = Counter(_family_of(icon) for icon in drawings)
    family, count = max(counts.items(), key=lambda item: item[1], default=(None, 0))
    if count < max(FEWEST_OF_A_FAMILY, AGREEING * len(drawings)):
        return
    main = next(one.title for one, _ in sets.most_common() if one.family == family)

    def fault_of(among: AmongNeighbours) -> Fault | None:
        icon, match = among.icon, among.icon.match
        kin = [other for other in among.neighbours if _family_of(other) == family]
        if not match or icon.own or match.set.family == family or 2 * len(kin) <= len(among.neighbours):
            return None
        is_ambiguous = icon.drawing in words().plain_marks and design.layout.scene.source != "svg"
        if is_ambiguous or not _is_surely_not_of(family, icon, kin):
            return None
        ratio = icon.appearance.strokes.width / median(other.appearance.strokes.width for other in kin)
        shows = not 1 / SHOWS_AS_OTHER < ratio < SHOWS_AS_OTHER
        # Lesser sets copy the well-known ones, older versions included, so a match in one proves little alone.
        if not (shows or match.set.widely_used):
            return None
        message = (
            f"{called(icon)} is {match.name} of {match.set.title}, while {count} of the {len(drawings)} known icons "
            f"here are from {main}. Use the one that {main} has."
        )
        return Fault(sentence(message), [icon], doubtful=not shows, wanted=OtherIcon(like=kin))

    yield from once_each(design, fault_of)


def _is_surely_not_of(family: str | None, icon: PlacedIcon, kin: list[PlacedIcon]) -> bool:
    """Whether the icon is surely of another family, though sets draw plain things much alike.

    How well its kin match their own set shows how sharp this picture is.
    """
    if icon.drawing and vocabulary()[icon.drawing].decoration:
        return False  # A bare square, or a logo.
    loosest = max(other.match.cost for other in kin if other.match)
    nearest = min((match.cost for match in icon.glyph.matches if match.set.family == family), default=inf)
    return icon.glyph.matches[0].cost <= loosest + CLEAR_LEAD and nearest >= loosest + CLEAR_LEAD


def _family_of(icon: PlacedIcon) -> str | None:
    return icon.match.set.family if icon.match else None


@rule(
    "odd-weight",
    "Odd weight",
    "warning",
    "An icon is filled, or has heavier or lighter strokes, among the line icons of its row or column. "
    "A selected or accented one passes. Draw it as the others are.",
    yields_to=[odd_size, other_family, not_in_library, altered_icon],
)
def odd_weight(design: Design) -> Iterable[Fault]:
    return once_each(design, _of_weight)


def _of_weight(among: AmongNeighbours) -> Fault | None:
    icon, strokes = among.icon, among.icon.appearance.strokes
    if icon.own:
        return None
    restroking = _restroking(among)
    if restroking and not 1 / RESTROKED < restroking < RESTROKED:
        return _stroke_fault(among, restroking)
    lines = [other.appearance.strokes for other in among.neighbours if other.drawing not in words().solid_marks]
    widths = [one.width for one in lines]
    width = common_measure(widths, 0.17 * median(widths)) if len(widths) > 2 else None
    size = median(other.appearance.extent.long_side for other in among.neighbours)
    if not width or width > WIDEST_LINE * size or sum(one.thickest >= SOLID * width for one in lines) > len(lines) // 7:
        return None
    if strokes.width * STROKES_DIFFER < width:
        return None if _has_their_style(among) else _stroke_fault(among, strokes.width / width)
    is_heavy = strokes.width > STROKES_DIFFER * width or strokes.thickest > SOLID * max(one.thickest for one in lines)
    if not is_heavy or icon.drawing in words().solid_marks or among.stands_out_on_purpose or _has_their_style(among):
        return None
    if strokes.width < HEAVIEST_LINE * width and strokes.thickest < SOLID * strokes.width:
        return _stroke_fault(among, strokes.width / width)
    outlines = [other for other in among.neighbours if other.drawing not in words().plain_marks | words().line_marks]
    if len(outlines) < FEWEST_OUTLINES:
        return None  # Sets of filled icons draw a plus and a magnifier as lines too.
    if icon.drawing in words().toggles or _is_in_tab_bar(among):
        return None  # Filling is how these show that they are on, and how a phone's tab bar shows where you are.
    message = f"{called(icon)} is filled, while {among.them} are outlines. Unless it is selected, use its outline."
    return Fault(sentence(message), [icon], doubtful=not icon.match, wanted=OtherIcon(like=among.neighbours))


def _is_in_tab_bar(among: AmongNeighbours) -> bool:
    icon = among.icon
    return bool(icon.touch and among.is_row and icon.screen and (icon.label or icon.box.y > icon.screen.centre[1]))


def _restroking(among: AmongNeighbours) -> float | None:
    """How much heavier the icon is than its set draws it, against how much its neighbours are."""
    ratios = [other.appearance.weight / other.match.weight for other in among.neighbours if other.match]
    usual = common_measure(ratios, 0.1) if len(ratios) > 1 else None
    if not (usual and among.icon.match):
        return None
    own = (match for match in among.icon.glyph.matches if match.set == among.icon.match.set)
    return min((among.icon.appearance.weight / match.weight / usual for match in own), key=lambda one: abs(one - 1))


def _has_their_style(among: AmongNeighbours) -> bool:
    """Whether one style of one set holds the icon and its neighbours, so that any difference is that style's own."""

    def styles_of(icon: PlacedIcon) -> set[object]:
        return {(match.set, style_of(match.name)) for match in likely_matches(icon)}

    theirs = Counter(style for other in among.neighbours for style in styles_of(other))
    known = sum(other.match is not None for other in among.neighbours)
    return any(theirs[style] >= max(AGREEING * known, 1) for style in styles_of(among.icon))


def _stroke_fault(among: AmongNeighbours, ratio: float) -> Fault:
    message = (
        f"{called(among.icon)} has strokes {compared(ratio, 'heavier', 'lighter')} than {among.them}. "
        "Give it their stroke width."
    )
    is_unknown = not any(other.match for other in among.neighbours)
    return Fault(sentence(message), [among.icon], doubtful=is_unknown, wanted=OtherIcon(like=among.neighbours))
