"""Icons from another set than the others in their row or column, or with other strokes or a fill."""

from collections import Counter
from collections.abc import Iterator
from math import log, nan
from statistics import median

from companion_server.layout.records import PlacedIcon
from companion_server.meaning.words import words
from companion_server.rules.craft import once_each
from companion_server.rules.evidence import agreement, factor
from companion_server.rules.library import altered_icon, not_in_library
from companion_server.rules.neighbours import FEWEST_NEIGHBOURS, AmongNeighbours, likely_matches
from companion_server.rules.rule import Design, Fault, rule
from companion_server.rules.size_and_line import odd_size
from companion_server.rules.wording import called, sentence
from companion_server.text.phrasing import compared
from companion_server.vision.identity import index
from companion_server.vision.set_names import style_of
from companion_server.wanted import OtherIcon

VISIBLY_OTHER_WEIGHT = 1.25
SOLID = 2.3
"""How many times thicker than a line a filled shape is."""
HEAVIEST_LINE = 1.85
"""The heaviest line, against the neighbours' lines. What is heavier still is a filled shape."""


@rule(
    "other-family",
    "From another icon set",
    "warning",
    "An icon is from another public set than the icons around it. Use the main set's own.",
    yields_to=[not_in_library, altered_icon],
    gather=once_each,
)
def other_family(design: Design) -> Iterator[Fault]:
    drawings = {icon.drawing_id: icon for icon in design.icons if icon.match and not icon.own}
    families = Counter(map(_family_of, drawings.values()))
    return filter(None, (_of_family(among, families) for among in design.neighbourhoods))


def _of_family(among: AmongNeighbours, families: Counter[str | None]) -> Fault | None:
    """Sets draw plain things much alike. How well the neighbours match their own set shows how sharp the picture is."""
    icon, match, family = among.icon, among.icon.match, among.family
    kin = {other: other.match for other in among.neighbours if other.match and _family_of(other) == family}
    if not match or icon.own or len(kin) < FEWEST_NEIGHBOURS or families[match.set.family] >= families[family]:
        return None
    no_copy = 2 * index().manifest.near_copy
    in_family = min((one.distance for one in icon.glyph.matches if one.set.family == family), default=no_copy)
    evidence = {
        **among.evidence,
        "drawings of their family": families[family],
        "share of their family": families[family] / families.total(),
        "drawings of its family": families[match.set.family],
        "its set is widely used": match.set.widely_used,
        "families that draw it so": len({one.set.family for one in likely_matches(icon)}),
        "their distance from their set": median(one.distance for one in kin.values()),
        "further from its set than they": match.distance - max(one.distance for one in kin.values()),
        "nearer to its set than to theirs": in_family - match.distance,
        "other weight": factor(icon.appearance.strokes.width / median(one.appearance.strokes.width for one in kin)),
    }
    ((main, _),) = Counter(one.set.title for one in kin.values()).most_common(1)
    message = (
        f"{called(icon)} is {match.name} of {match.set.title}, while {families[family]} of the {families.total()} "
        f"known icons here are from {main}. Use the one that {main} has."
    )
    return Fault(sentence(message), [icon], wanted=OtherIcon(like=[*kin]), evidence=evidence)


def _family_of(icon: PlacedIcon) -> str | None:
    return icon.match.set.family if icon.match else None


@rule(
    "odd-weight",
    "Odd weight",
    "warning",
    "An icon is filled, or has heavier or lighter strokes, among the line icons of its row or column. "
    "A selected or accented one passes. Draw it as the others are.",
    yields_to=[odd_size, other_family, not_in_library, altered_icon],
    gather=once_each,
)
def odd_weight(design: Design) -> Iterator[Fault]:
    return filter(None, (_of_weight(among) for among in design.neighbourhoods if not among.icon.own))


def _of_weight(among: AmongNeighbours) -> Fault | None:
    icon, ours = among.icon, among.icon.appearance.strokes
    theirs = [other.appearance.strokes for other in among.neighbours]
    widths = [one.width for one in theirs]
    width = median(widths)
    ratio, thickest = ours.width / width, ours.thickest / median(one.thickest for one in theirs)
    is_filled = thickest > SOLID and (ratio > HEAVIEST_LINE or ours.thickest > SOLID * ours.width)
    if not is_filled and factor(ratio) < factor(VISIBLY_OTHER_WEIGHT):
        return None
    way = 1 if is_filled or ratio > 1 else -1
    if way > 0 and (among.is_selected or (is_filled and _is_filled_when_on(among))):
        return None
    restroking = _restroking(among)
    evidence = {
        **among.evidence,
        "is heavier": way > 0,
        "is filled": is_filled,
        "is solid in any set": icon.drawing in words().solid_marks,
        "is a line in any set": icon.drawing in words().line_marks,
        "has their style": _share_in_its_style(among),
        "differs": way * log(ratio),
        "differs in pixels": nan if among.layout.scene.source == "svg" else min(abs(ours.width - width), 1.5),
        "differs where thickest": way * log(thickest),
        "differs from all": min(way * log(ours.width / other) for other in widths),
        "differs from its set": way * log(restroking) if restroking else nan,
        "its lines are uneven": ours.thickest / ours.width,
        "their lines are uneven": median(one.thickest / one.width for one in theirs),
        "their lines are wide": width / median(other.appearance.extent.long_side for other in among.neighbours),
        "neighbours agree": agreement(widths, 0.17 * width),
    }
    message = (
        f"{called(icon)} is filled, while {among.them} are outlines. Unless it is selected, use its outline."
        if is_filled
        else f"{called(icon)} has strokes {compared(ratio, 'heavier', 'lighter')} than {among.them}. "
        "Give it their stroke width."
    )
    return Fault(sentence(message), [icon], wanted=OtherIcon(like=among.neighbours), evidence=evidence)


def _is_filled_when_on(among: AmongNeighbours) -> bool:
    """Filling is how a star shows that it is on, and how a phone's tab bar shows where you are."""
    icon = among.icon
    is_in_tab_bar = icon.touch and among.is_row and icon.screen and (icon.label or icon.box.y > icon.screen.centre[1])
    return bool(is_in_tab_bar) or icon.drawing in words().toggles


def _restroking(among: AmongNeighbours) -> float | None:
    """How much heavier the icon is than its set draws it, against how much its neighbours of that set are."""
    icon = among.icon
    kin = [(one, one.match) for one in among.neighbours if one.match and _family_of(one) == _family_of(icon)]
    if not (icon.match and kin):
        return None
    usual = median(one.appearance.weight / match.weight for one, match in kin)
    own = (match for match in icon.glyph.matches if match.set == icon.match.set)
    return min((icon.appearance.weight / match.weight / usual for match in own), key=factor)


def _share_in_its_style(among: AmongNeighbours) -> float:
    """The share of the neighbours that one style of one set holds with the icon, whose differences are its own."""

    def styles_of(icon: PlacedIcon) -> set[object]:
        return {(match.set, style_of(match.name)) for match in likely_matches(icon)}

    theirs = Counter(style for other in among.neighbours for style in styles_of(other))
    return max((theirs[style] for style in styles_of(among.icon)), default=0) / len(among.neighbours)
