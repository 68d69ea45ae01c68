"""What a panel can show of a design before its second opinions and tips are there.

A finding that was shown must stay, so all that a second opinion could undo is held back.
"""

from collections.abc import Iterator
from dataclasses import replace

from companion_server.analysis import Analysis
from companion_server.core.boxes import Boxes
from companion_server.detection.found import Detection
from companion_server.layout.groups import OFF_LINE, WIDEST_GAP_ALONG_LABELS_PX
from companion_server.layout.naming import ROW_REACH_PX
from companion_server.layout.place import reach_px
from companion_server.layout.records import AnyControl, DrawnTooltip, Layout, PlacedIcon
from companion_server.rating.likeness import SAME_PIXELS, pixel_correlation
from companion_server.rules import RULES
from companion_server.rules.access import LEAST_TARGET_PX
from companion_server.rules.contrast import is_pale
from companion_server.rules.judging import judge
from companion_server.rules.rule import Rule
from companion_server.store.team import Team

WEIGH_THE_WHOLE_DESIGN = frozenset({"other-family", "one-function-two-icons", "inconsistent-tooltip"})
"""The rules in which one icon's name or role can tip the verdict on another, however far away that is."""
WEIGH_IT_WITH_A_LIBRARY = frozenset({"not-in-library", "wrong-library-icon", "altered-icon"})
AXES = (0, 1)


def first_answer(detection: Detection, rated: Analysis, team: Team) -> Analysis:
    """The analysis of this detection, with the verdicts that hold whatever its doubtful drawings turn out to be."""
    judged = judge(rated, team)
    if not detection.doubts:
        return judged
    layout = rated.layout
    unsettled = _unsettled([layout.icons[row] for repeats in detection.doubts for row in repeats], layout)
    waiting: set[AnyControl | DrawnTooltip] = {*unsettled, *(one for icon in unsettled for one in icon.tooltips)}
    wide = WEIGH_THE_WHOLE_DESIGN | WEIGH_IT_WITH_A_LIBRARY if layout.library else WEIGH_THE_WHOLE_DESIGN
    firm = (one for one in judged.verdicts if waiting.isdisjoint(one.subjects) and _is_local(RULES[one.rule], wide))
    return replace(judged, verdicts=tuple(firm))


def _is_local(rule: Rule, wide: frozenset[str]) -> bool:
    return rule.id not in wide and all(_is_local(other, wide) for other in rule.yields_to)


def _unsettled(doubtful: list[PlacedIcon], layout: Layout) -> set[PlacedIcon]:
    """The icons whose verdicts may change.

    A name bears on the roles of the icons that are next in line, and a role on the whole of its row and its column.
    """
    icons, boxes, density = layout.icons, Boxes([icon.box for icon in layout.icons]), layout.density

    def in_line(icon: PlacedIcon, axis: int, within_px: float) -> Iterator[PlacedIcon]:
        for other in (icons[row] for row in boxes.near(icon.box, within_px * density)):
            side = max(icon.box.long_side, other.box.long_side)
            if abs(icon.box.centre[axis] - other.box.centre[axis]) <= OFF_LINE * side:
                yield other

    inks = {one.drawing_id: one.glyph.ink for one in doubtful}.values()
    renamed = {icon for icon in icons if any(pixel_correlation(icon.glyph.ink, ink) >= SAME_PIXELS for ink in inks)}
    renamed.update(doubtful)
    recast = {
        icon
        for icon in icons
        if any(not renamed.isdisjoint(in_line(icon, axis, max(reach_px(icon.drawing), ROW_REACH_PX))) for axis in AXES)
    }
    found = set(recast)
    for axis in AXES:
        waiting, line = [*recast], set()
        while waiting:
            if (icon := waiting.pop()) not in line:
                line.add(icon)
                waiting += in_line(icon, axis, WIDEST_GAP_ALONG_LABELS_PX)
        found |= line
    found.update(icons[row] for icon in recast for row in boxes.near(icon.box, LEAST_TARGET_PX * density))
    if any(map(is_pale, found)):  # One that may be disabled turns the warning for its whole colour into a doubt.
        found.update(filter(is_pale, icons))
    drawings = {icon.drawing_id for icon in found}
    return {icon for icon in icons if icon.drawing_id in drawings}
