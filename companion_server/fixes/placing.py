"""Where a fixed icon goes: the square for new artwork, and the box for a layer that is resized or moved."""

from collections.abc import Sequence
from statistics import median

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.layout.records import Layout, PlacedIcon

SIDE_TO_INK = 24 / 20
"""Icon sets draw in 20 of their 24 units."""
LIKE_SIZES = 1.3
LOOSE_INK_PX = 1.5
ON_PIXEL_PX = 0.3
ON_LINE_PX = 1.5


def editable_layer(icon: PlacedIcon, layout: Layout) -> Layer | None:
    """Its layer, if a host can address that and it holds the whole drawing, rather than one of several loose parts."""
    layer = icon.layer
    if not layer or not layer.id or layout.scene.source not in ("svg", "figma"):
        return None
    return layer if layer.box.grown(LOOSE_INK_PX * layout.density).encloses(icon.appearance.extent) else None


def square_for(icon: PlacedIcon, layout: Layout) -> Box:
    """Its own frame, at its neighbours' size and on their line where it is nearly so: sets differ in their padding."""
    own = _frame_of(icon) or _square(icon.appearance.extent.centre, SIDE_TO_INK * icon.appearance.extent.long_side)
    side, centre, density = own.width, [*own.centre], layout.density
    for group in layout.groups_of.get(icon, ()):
        if frames := [frame for one in group.icons if one.drawing_id != icon.drawing_id and (frame := _frame_of(one))]:
            usual, across = median(frame.width for frame in frames), int(group.is_row)
            line = median(frame.centre[across] for frame in frames)
            side = usual if 1 / LIKE_SIZES < usual / own.width < LIKE_SIZES else side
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


def _frame_of(icon: PlacedIcon) -> Box | None:
    pose = icon.own or icon.match
    return icon.appearance.frame_as(pose.centre, pose.radius) if pose else None


def _square(centre: Sequence[float], side: float) -> Box:
    return Box(centre[0], centre[1], 0, 0).grown(side / 2)


def _on_pixels(box: Box, density: float) -> Box:
    return Box(*(_on_pixel(length, density) for length in box))


def _on_pixel(length: float, density: float) -> float:
    """What was measured on a picture is a little off, and designers work in whole pixels."""
    whole = round(length / density) * density
    return whole if abs(whole - length) <= ON_PIXEL_PX * density else length
