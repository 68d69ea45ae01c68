"""Swaps a rated icon for one of its references, or inserts that reference below the page."""

from msgspec.structs import replace

from companion_server.core.errors import InputError
from companion_server.core.geometry import Box
from companion_server.core.scene import Scene
from companion_server.edits.canvas import artwork_of
from companion_server.edits.cards import label_of
from companion_server.fixes.editing import NO_LAYER, swaps
from companion_server.fixes.placing import square_for
from companion_server.layout.records import Layout, PlacedIcon
from companion_server.protocol.designs import SvgDesign
from companion_server.protocol.edits import Artwork, Edit
from companion_server.protocol.menu import ReferenceEntry
from companion_server.rating.references import references_for
from companion_server.readers.svg import read_svg
from companion_server.store.team import Team
from companion_server.tasks.check import layout_of
from companion_server.tasks.selected_icons import icon_to_rate
from companion_server.text.phrasing import counted


def use_reference(
    scene: Scene, design: SvgDesign, entry: ReferenceEntry, team: Team
) -> tuple[list[Edit], Artwork | None, list[str]]:
    """The swaps or the artwork to insert, and an account of them."""
    _, box, function = icon_to_rate(scene, design, team)
    listed = references_for(function, team, audience=entry.audience) if function else []
    reference = next((one for one in listed if label_of(one) == entry.reference), None)
    if not reference:
        raise InputError("The icon's function has changed since its references were listed; rate it again.")
    if not design.selection and entry.action != "insert":
        raise InputError("The whole page was rated; select the icon and rate that, or insert the reference.")
    layout, icon = _in_whole_design(design, box, team) if design.selection else (None, None)
    if entry.action == "insert":
        square = square_for(icon, layout) if icon and layout else box
        return [], Artwork(name=entry.reference, box=_free_below(square, scene, entry.covered), svg=reference.svg), []
    if not (icon and layout):
        raise InputError(NO_LAYER)
    copies = [one for one in layout.icons if one.drawing_id == icon.drawing_id]
    chosen = copies if entry.action == "swap-copies" else [icon]
    outcomes = swaps(chosen, layout, reference.name, reference.svg, own=reference.own)
    edits = [one for one in outcomes if not isinstance(one, str)]
    if not edits:
        raise InputError(NO_LAYER)
    licence = f" Its licence is {reference.licence}." if reference.licence else ""
    done = f"Swapped {counted(len(edits), 'icon')} for {entry.reference}.{licence}"
    return edits, None, [done, NO_LAYER] if len(edits) < len(outcomes) else [done]


def _in_whole_design(design: SvgDesign, box: Box, team: Team) -> tuple[Layout, PlacedIcon | None]:
    """The whole design's layout, as copies and neighbours lie outside the selection, and the rated icon in it.

    What was rated counts as an icon, even an undetected one.
    """
    scene = read_svg(design.data, design.name)
    selected = scene.by_id[design.selection[0]]
    rated = next((layer for layer in selected.walk() if layer.box == box), selected)
    rated.marks = replace(rated.marks, is_icon=True)
    layout = layout_of(scene, team)
    inside = [icon for icon in layout.icons if box.holds(*icon.box.centre)]
    return layout, max(inside, key=lambda icon: icon.box.iou(box), default=None)


def _free_below(square: Box, scene: Scene, covered: list[Box]) -> Box:
    page = min(scene.pages_shown, key=square.gap)
    place, taken = square._replace(y=page.bottom + square.height), [*artwork_of(scene), *covered]
    while any(place.shared_area(box) for box in taken):
        place = place.moved(-1.5 * square.width, 0)
    return place
