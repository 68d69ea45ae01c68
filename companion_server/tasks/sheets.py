"""Tells a file of one icon from a sheet or a mockup that holds many."""

from pathlib import Path

from companion_server.core.errors import InputError
from companion_server.core.scene import Pixels
from companion_server.detection.finding import find_icons
from companion_server.layout.laying_out import lay_out
from companion_server.library.icons import Library
from companion_server.rating.members import Member, members_of
from companion_server.readers import read_file
from companion_server.results.ratings import Unread
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from companion_server.tasks.left_out import left_out_of
from companion_server.vision.ink import VISIBLE_INK, coverage_of

MOST_PIECES_OF_ICON = 10
SMALLEST_DESIGN_PX = 128
FEWEST_ICONS_OF_DESIGN = 3


def ensure_one_icon(path: Path) -> None:
    """Shrunk to an icon's size, a mockup or a sheet would get scores that mean nothing."""
    scene = read_file(path)
    side = max(scene.width, scene.height)
    found = lay_out(find_icons(scene), Library()).icons if side > SMALLEST_DESIGN_PX else ()
    # The parts of one large icon can pass for icons too, but they are large.
    if sum(icon.drawing is not None and icon.box.long_side < side / 8 for icon in found) >= FEWEST_ICONS_OF_DESIGN:
        raise InputError(f"{path.name} holds {len(found)} icons, not one; `glyphwise check` rates each of them.")


def may_be_sheet(pixels: Pixels) -> bool:
    """Whether the picture falls into more separate pieces than icons do."""
    from scipy import ndimage

    return ndimage.label(coverage_of(pixels) > VISIBLE_INK)[1] > MOST_PIECES_OF_ICON


def members_on(sheet: Path, team: Team) -> tuple[list[Member], list[Unread]]:
    scene = read_file(sheet)
    members = members_of(analyse(scene, team))
    return members, left_out_of(scene, members)
