"""The rows and columns of icons that a designer drew as a set: a toolbar, a menu, a sidebar."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion_server.core.geometry import Box
from companion_server.layout.records import Group, PlacedIcon

OFF_LINE = 0.55
"""How far an icon may stray from a line and still belong to it, as a share of the usual icon's size."""
LIKE_SIZES = 2.0
WIDEST_GAP_PX = {"control": 72, "labelled": 110}
WIDEST_GAP_ALONG_LABELS_PX = 190
FEWEST_OF_A_MENU, MOST_OF_A_MENU = 4, 0.7


def find_groups(icons: Sequence[PlacedIcon], density: float) -> list[Group]:
    """The rows and columns of icons. An icon may be in one of each, as in a table."""
    alike: defaultdict[object, list[PlacedIcon]] = defaultdict(list)
    for icon in icons:
        if icon.role != "decoration":
            alike[icon.screen, icon.role].append(icon)
    return [
        Group(is_row=is_row, icons=tuple(run))
        for members in alike.values()
        for is_row in (True, False)
        for run in _runs(members, is_row, density)
        if len(run) > 1
    ]


def in_menus(icons: Sequence[PlacedIcon], labels: Sequence[Box | None], density: float) -> set[int]:
    """The indices of the icons in columns where most stand before a label, and each depicts its own.

    There a tick or an arrow is one more item's icon, whatever it would be by itself.
    """
    rows = {
        replace(icon, role="labelled"): row
        for row, (icon, label) in enumerate(zip(icons, labels, strict=True))
        if label and label.x > icon.box.centre[0] and label.y < icon.box.bottom
    }
    columns = (group.icons for group in find_groups([*rows], density) if not group.is_row)
    return {
        rows[icon]
        for column in columns
        if len({icon.drawing_id for icon in column}) >= max(FEWEST_OF_A_MENU, MOST_OF_A_MENU * len(column))
        and sum(icons[rows[icon]].role == "labelled" for icon in column) >= MOST_OF_A_MENU * len(column)
        for icon in column
    }


def _runs(icons: Sequence[PlacedIcon], is_row: bool, density: float) -> Iterator[list[PlacedIcon]]:
    """Each icon joins the run that it continues most nearly."""
    along, across = (0, 1) if is_row else (1, 0)
    role = icons[0].role
    widest = (WIDEST_GAP_ALONG_LABELS_PX if is_row and role == "labelled" else WIDEST_GAP_PX[role]) * density
    waiting: list[list[PlacedIcon]] = []

    def stray(icon: PlacedIcon, run: list[PlacedIcon]) -> float:
        """How far the icon is off the line of the nearer of the run's last two, since the last may be the stray one."""
        return min(
            abs(icon.box.centre[across] - other.box.centre[across]) / max(icon.box.long_side, other.box.long_side)
            for other in run[-2:]
        )

    for icon in sorted(icons, key=lambda icon: icon.box.centre[along]):
        ended = [run for run in waiting if icon.box.centre[along] - run[-1].box.centre[along] > widest]
        yield from ended
        waiting = [run for run in waiting if run not in ended]
        fitting = [run for run in waiting if stray(icon, run) <= OFF_LINE and _are_like_sized(icon, run[-1])]
        if fitting:
            min(fitting, key=lambda run: stray(icon, run)).append(icon)
        else:
            waiting.append([icon])
    yield from waiting


def _are_like_sized(one: PlacedIcon, other: PlacedIcon) -> bool:
    return 1 / LIKE_SIZES < one.box.long_side / other.box.long_side < LIKE_SIZES
