"""What the designer means by a selection, when they rate one icon or compare several."""

from pathlib import PurePath
from typing import NamedTuple

from msgspec.structs import replace

from companion_server.analysis import Analysis
from companion_server.core.errors import InputError
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Scene
from companion_server.edits.canvas import artwork_of
from companion_server.layout.functions import function_of_layer
from companion_server.meaning.stated import function_in_name
from companion_server.protocol.designs import SvgDesign
from companion_server.readers.icon import layer_as_svg
from companion_server.store.team import Team
from companion_server.tasks.check import analyse, layout_of

_LONGEST_ASPECT = 2
_LARGEST_GRID_PX = 512
_MOST_OF_A_HOLDER = 0.6
"""An icon whose side is a smaller share of the selection's is only held by it."""


class ChosenIcon(NamedTuple):
    svg: bytes
    box: Box
    """What the SVG shows."""
    function: str | None


def icon_to_rate(scene: Scene, design: SvgDesign, team: Team) -> ChosenIcon:
    """A click may select the icon's whole button, or its invisible square. In a file of one icon, none is needed."""
    if not design.selection:
        return _whole_page(scene, design)
    selected = scene.by_id.get(design.selection[0])
    if not selected or not selected.visible:
        raise InputError("The selected object is hidden; show it, or select another icon.")
    found = layout_of(scene, team).icons
    longest = _MOST_OF_A_HOLDER * selected.box.long_side
    is_holder = not _draws(selected) or all(icon.box.long_side < longest for icon in found)
    if len(found) > 1 and is_holder:
        raise InputError(f"The selection holds {len(found)} icons; select one, with Ctrl+click if it is in a group.")
    icon = found[0] if len(found) == 1 else None
    layer = icon and icon.layer
    rated = layer if is_holder and layer and layer.id and _draws(layer) else selected
    if not rated.id or not _draws(rated):
        raise InputError("The selected object draws nothing; select the icon itself, or its group.")
    function = selected.marks.function or (icon.function if icon else None)
    return ChosenIcon(layer_as_svg(design.data, rated.id), rated.box, function or function_of_layer(selected))


def analyse_set(scene: Scene, selection: list[str], team: Team) -> Analysis:
    """Of several selected objects, one in which no icon is found is taken to be one, if its shape allows."""
    analysis = analyse(scene, team)
    selected = [scene.by_id[key] for key in selection if key in scene.by_id and len(selection) > 1]
    missed = [
        layer
        for layer in selected
        if layer.kind != "text"
        and _draws(layer)
        and _is_squarish(layer.box)
        and not any(layer.box.holds(*icon.box.centre) for icon in analysis.review.icons)
    ]
    for layer in missed:
        layer.marks = replace(layer.marks, is_icon=True)
    return analyse(scene, team) if missed else analysis


def _whole_page(scene: Scene, design: SvgDesign) -> ChosenIcon:
    page, artwork = scene.pages[0], artwork_of(scene)
    has_text = any(layer.visible and layer.kind == "text" for layer in scene.layers)
    fills_page = artwork and Box.around(artwork).long_side > page.long_side / 2
    if (
        len(scene.pages) > 1
        or has_text
        or not fills_page
        or not _is_squarish(page)
        or page.long_side > _LARGEST_GRID_PX
    ):
        raise InputError("Select the one icon to rate.")
    return ChosenIcon(design.data, page, scene.marks.function or function_in_name(PurePath(design.name).stem))


def _is_squarish(box: Box) -> bool:
    return box.long_side <= _LONGEST_ASPECT * box.short_side


def _draws(layer: Layer) -> bool:
    return any(part.visible and (part.painted or part.kind in ("image", "text")) for part in layer.walk())
