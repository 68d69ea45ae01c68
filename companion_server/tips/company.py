"""The icons that stand in one row with an icon."""

from companion_server.core.boxes import Boxes
from companion_server.layout.records import Layout, PlacedIcon

ROW_REACH_PX = 260
LEVEL_PX = 6


def company_of(layout: Layout) -> dict[PlacedIcon, list[str]]:
    """For each icon, the names of the others in its row, or level with it and near, as a pager's are."""
    controls = [icon for icon in layout.icons if icon.role == "control" and icon.name]
    boxes = Boxes([icon.box for icon in controls])

    def beside(icon: PlacedIcon) -> list[str]:
        near = (controls[row] for row in boxes.near(icon.box, ROW_REACH_PX * layout.density))
        level = (one for one in near if abs(one.box.centre[1] - icon.box.centre[1]) <= LEVEL_PX * layout.density)
        row = (one for group in layout.groups_of.get(icon, ()) if group.is_row for one in group.icons)
        return [
            one.name
            for one in dict.fromkeys((*row, *level))
            if one.name and one is not icon and one.screen == icon.screen
        ]

    return {icon: beside(icon) for icon in layout.icons if icon.role != "decoration"}
