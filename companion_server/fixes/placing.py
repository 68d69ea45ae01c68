"""Where a fixed icon goes: the square for new artwork, and the box for a layer that is resized or moved."""

from collections.abc import Sequence
from statistics import median

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.layout.records import Layout, PlacedIcon
from companion_server.library.sheets import FRAME_PER_INK

LIKE_SIZES = 1.3
LOOSE_INK_PX = 1.5
ON_PIXEL_PX = 0.3
ON_LINE_PX = 1.5


def editable_layer(icon: PlacedIcon, layout: Layout) -> Layer | None:
    """The icon's layer, if a host can address it and it holds the whole drawing, not one of several loose parts."""
    layer = icon.layer
    if not layer or not layer.id or layout.scene.source not in ("svg", "figma"):
        return None
    return layer if layer.box.grown(LOOSE_INK_PX * layout.density).encloses(icon.appearance.extent) else None


def square_for(icon: PlacedIcon, layout: Layout) -> Box:
    """The square for new artwork: the icon's frame, at its neighbours' size and on their line where it nearly is.

    Sets differ in their padding, so the frame alone would not do.
    """
    frame = _frame_of(icon, layout)
    own = frame or _around_ink(icon)
    side, centre, density = own.width, [*own.centre], layout.density
    for group in layout.groups_of.get(icon, ()):
        others = [other for other in group.icons if other.drawing_id != icon.drawing_id]
        known = [square for other in others if (square := _frame_of(other, layout))]
        if squares := known if 2 * len(known) > len(others) else [*map(_around_ink, others)]:
            usual, across = median(square.width for square in squares), int(group.is_row)
            line = median(square.centre[across] for square in squares)
            is_alike = 1 / LIKE_SIZES < usual / own.width < LIKE_SIZES
            side = usual if (squares is known and is_alike) or (not frame and len(squares) > 1) else side
            centre[across] = line if abs(line - centre[across]) <= ON_LINE_PX * density else centre[across]
    return _on_pixels(_square(centre, _on_pixel(side, density)), density)


def carried(box: Box, ink: Box, wanted_ink: Box, density: float) -> Box:
    """Where a layer's box goes when the ink in it goes to the wanted place."""
    factor = wanted_ink.long_side / ink.long_side
    moved = box.moved(-ink.x, -ink.y).scaled(factor).moved(wanted_ink.x, wanted_ink.y)
    # A layer that lay on the pixel grid stays on it.
    if any(length % 1 for length in box.scaled(1 / density).rounded()):
        return moved
    snapped = _on_pixels(moved, density)
    return snapped if abs(snapped.width * box.height - snapped.height * box.width) < 1e-6 else moved


def stroke_scale(icon: PlacedIcon, factor: float, like: Sequence[PlacedIcon]) -> float:
    """An icon that was resized with its strokes left alone must get them back after it is scaled."""
    if not like:
        return 1
    ratio = icon.appearance.strokes.width / median(other.appearance.strokes.width for other in like)
    return 1 / factor if abs(ratio - 1) < abs(ratio * factor - 1) else 1


def _frame_of(icon: PlacedIcon, layout: Layout) -> Box | None:
    """The square that a known icon was drawn in.

    A home-made plus matches some set's by chance, so a wide padding needs that set to be in use.
    """
    if icon.own:
        return icon.appearance.frame_as(icon.own.centre, icon.own.radius)
    if not (match := icon.match):
        return None
    frame = icon.appearance.frame_as(match.centre, match.radius)
    kin = (other.drawing_id for other in layout.icons if other.match and other.match.set == match.set)
    is_plausible = frame.width < LIKE_SIZES * _around_ink(icon).width or any(one != icon.drawing_id for one in kin)
    return frame if is_plausible else None


def _around_ink(icon: PlacedIcon) -> Box:
    return _square(icon.appearance.extent.centre, FRAME_PER_INK * icon.appearance.extent.long_side)


def _square(centre: Sequence[float], side: float) -> Box:
    return Box(centre[0], centre[1], 0, 0).grown(side / 2)


def _on_pixels(box: Box, density: float) -> Box:
    return Box(*(_on_pixel(length, density) for length in box))


def _on_pixel(length: float, density: float) -> float:
    """What was measured on a picture is a little off, and designers work in whole pixels."""
    whole = round(length / density) * density
    return whole if abs(whole - length) <= ON_PIXEL_PX * density else length
