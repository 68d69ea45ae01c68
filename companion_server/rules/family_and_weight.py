"""Icons from another set than the others in their row or column, or with other strokes or a fill."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import inf
from statistics import median

from companion_server.layout.records import PlacedIcon
from companion_server.meaning.words import words
from companion_server.rules.craft import once_each
from companion_server.rules.library import altered_icon, not_in_library
from companion_server.rules.neighbours import (
    AGREEING,
    FEWEST_NEIGHBOURS,
    AmongNeighbours,
    common_measure,
    likely_matches,
)
from companion_server.rules.rule import Design, Fault, rule
from companion_server.rules.size_and_line import odd_size
from companion_server.rules.wording import called, sentence
from companion_server.text.phrasing import compared
from companion_server.vision.identity import Match
from companion_server.vision.set_names import style_of
from companion_server.vision.vocabulary import vocabulary
from companion_server.wanted import OtherIcon

STROKES_DIFFER, RESTROKED = 1.42, 1.28
SOLID = 2.3
"""How many times thicker than its neighbours' lines a filled icon is, where it is most solid."""
HEAVIEST_LINE = 1.85
"""The heaviest line, against the neighbours' lines. What is heavier still is a filled shape."""
EVEN_LINES = 1.6
"""The most that the joints of a drawing of even lines are thicker than those lines."""
WIDEST_LINE = 0.16
"""The widest line, as a share of an icon's size. A set with wider ones draws solid shapes of no common weight."""
SHOWS_AS_OTHER = 1.2
FEWEST_OF_A_FAMILY, FEWEST_OUTLINES = 4, 3
CLEAR_LEAD = 2.5
"""The difference in cost from which one match is clearly better than another."""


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
        # Lesser sets copy the well-known ones, older versions included, so a match in one proves little.
        if not match.set.widely_used:
            return None
        ratio = icon.appearance.strokes.width / median(other.appearance.strokes.width for other in kin)
        shows = not 1 / SHOWS_AS_OTHER < ratio < SHOWS_AS_OTHER
        if not shows and any(_is_as_likely(other, match) for other in icon.glyph.matches):
            return None  # What several families draw so, an older version of the main one may too.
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


def _is_as_likely(other: Match, match: Match) -> bool:
    return other.set.family != match.set.family and other.cost < match.cost + CLEAR_LEAD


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
    if icon.own or len({other.drawing_id for other in among.neighbours}) < FEWEST_NEIGHBOURS:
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
        return None if _has_their_style(among) else _measured_stroke_fault(among, width)
    is_heavy = strokes.width > STROKES_DIFFER * width or strokes.thickest > SOLID * max(one.thickest for one in lines)
    if not is_heavy or icon.drawing in words().solid_marks or among.stands_out_on_purpose or _has_their_style(among):
        return None
    if strokes.width < HEAVIEST_LINE * width and strokes.thickest < SOLID * strokes.width:
        return _measured_stroke_fault(among, width)
    outlines = [other for other in among.neighbours if other.drawing not in words().plain_marks | words().line_marks]
    if len(outlines) < FEWEST_OUTLINES:
        return None  # Sets of filled icons draw a plus and a magnifier as lines too.
    if not (icon.drawing or icon.match):
        return None  # Such as a brand's mark.
    if icon.drawing in words().toggles or _is_in_tab_bar(among):
        return None  # Filling is how these show that they are on, and how a phone's tab bar shows where you are.
    message = f"{called(icon)} is filled, while {among.them} are outlines. Unless it is selected, use its outline."
    return Fault(sentence(message), [icon], doubtful=not icon.match, wanted=OtherIcon(like=among.neighbours))


def _is_in_tab_bar(among: AmongNeighbours) -> bool:
    icon = among.icon
    return bool(icon.touch and among.is_row and icon.screen and (icon.label or icon.box.y > icon.screen.centre[1]))


def _restroking(among: AmongNeighbours) -> float | None:
    """How much heavier the icon is than its set draws it, against how much its neighbours of that set are.

    Sets redraw their icons, and an older one has more or less ink. So its lines must differ from theirs as well.
    """
    icon = among.icon
    kin = [(one, one.match) for one in among.neighbours if one.match and _family_of(one) == _family_of(icon)]
    usual = common_measure([one.appearance.weight / match.weight for one, match in kin], 0.1) if len(kin) > 1 else None
    if not (usual and icon.match):
        return None
    own = (match for match in icon.glyph.matches if match.set == icon.match.set)
    ratio = min((icon.appearance.weight / match.weight / usual for match in own), key=lambda one: abs(one - 1))
    lines = icon.appearance.strokes.width / median(one.appearance.strokes.width for one, _ in kin)
    return ratio if (lines - 1) * (ratio - 1) >= (ratio - 1) ** 2 / 2 else None


def _has_their_style(among: AmongNeighbours) -> bool:
    """Whether one style of one set holds the icon and its neighbours, so that any difference is that style's own."""

    def styles_of(icon: PlacedIcon) -> set[object]:
        return {(match.set, style_of(match.name)) for match in likely_matches(icon)}

    theirs = Counter(style for other in among.neighbours for style in styles_of(other))
    known = sum(other.match is not None for other in among.neighbours)
    return any(theirs[style] >= max(AGREEING * known, 1) for style in styles_of(among.icon))


def _measured_stroke_fault(among: AmongNeighbours, their_width: float) -> Fault | None:
    """An unknown set may mean its heavy parts as shapes, so there only even lines of a vector have a width.

    A bitmap does not show less than a pixel.
    """
    strokes, is_vector = among.icon.appearance.strokes, among.layout.scene.source == "svg"
    if among.are_of_one_family:
        is_measured = is_vector or abs(strokes.width - their_width) >= 1
    else:
        is_measured = is_vector and strokes.thickest < EVEN_LINES * strokes.width
    return _stroke_fault(among, strokes.width / their_width) if is_measured else None


def _stroke_fault(among: AmongNeighbours, ratio: float) -> Fault:
    message = (
        f"{called(among.icon)} has strokes {compared(ratio, 'heavier', 'lighter')} than {among.them}. "
        "Give it their stroke width."
    )
    is_unknown = not any(other.match for other in among.neighbours)
    may_be_current = ratio > 1 and not among.is_row and among.icon.role == "control"  # As a rail marks its page.
    return Fault(
        sentence(message), [among.icon], doubtful=is_unknown or may_be_current, wanted=OtherIcon(like=among.neighbours)
    )
