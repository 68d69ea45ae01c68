"""Does what an entry of Inkscape's menu asks, from the document to the overlay and the edits."""

from companion_server.check import analyse
from companion_server.edits import filling
from companion_server.edits.canvas import area_of, artwork_of, text_size_for
from companion_server.edits.card import Card, drawn_beside
from companion_server.edits.cards import draw_rating, draw_revision
from companion_server.edits.icon_set import draw_set
from companion_server.edits.legend import WIDTH_EM
from companion_server.edits.overlay import draw_overlay
from companion_server.edits.rename import name_layers
from companion_server.errors import InputError
from companion_server.phrasing import counted
from companion_server.protocol.designs import SvgDesign
from companion_server.protocol.edits import Overlay
from companion_server.protocol.menu import (
    CheckEntry,
    CompareEntry,
    FillEntry,
    MenuOptions,
    MenuResult,
    NameEntry,
    RateEntry,
)
from companion_server.rating.in_scene import function_of_layer
from companion_server.rating.members import members_of
from companion_server.rating.rater import rate_pictures
from companion_server.rating.references import references_for
from companion_server.rating.revision import review_revision, snapshot_of
from companion_server.rating.set_review import review_set
from companion_server.readers.icon import layer_as_svg, read_icon
from companion_server.readers.svg import read_svg
from companion_server.readers.svg.units import Matrix
from companion_server.scene import Layer, Scene
from companion_server.team import Team


def run(design: SvgDesign, options: MenuOptions, team: Team) -> MenuResult:
    scene = read_svg(design.data, design.name, area=design.selection, page=design.page)
    match options:
        case CheckEntry():
            overlay = draw_overlay(analyse(scene, team), boxes=options.boxes)
            return MenuResult(overlay=overlay, from_scene=_from_scene(scene))
        case RateEntry():
            return _rate(scene, design, options, team)
        case CompareEntry():
            return _compare(scene, options, team)
        case FillEntry():
            return _fill(scene, design.selection, options, team)
        case NameEntry():
            return _name(scene, team)


def _rate(scene: Scene, design: SvgDesign, entry: RateEntry, team: Team) -> MenuResult:
    selected = scene.by_id.get(design.selection[0]) if len(design.selection) == 1 else None
    if not selected or not selected.visible:
        raise InputError("Select the one icon to rate, and make sure that it is visible.")
    icon, function = _icon_in(selected, scene, team)
    pixels = read_icon(layer_as_svg(design.data, icon.id or design.selection[0]), "The selection")
    (rating,) = rate_pictures([pixels], [function], team, audience=entry.audience)
    references = references_for(function, team, audience=entry.audience) if function else []
    revision = None
    if entry.previous:
        revision = review_revision(entry.previous, pixels, function, team, audience=entry.audience)

    size = min(text_size_for(icon.box, pages=scene.pages), 0.6 * icon.box.long_side)
    shapes = draw_revision(icon.box, revision) if revision else []
    shapes += draw_rating(selected.box, rating, references, revision, size=size, artwork=artwork_of(scene))
    return MenuResult(overlay=Overlay(shapes=shapes), from_scene=_from_scene(scene), snapshot=snapshot_of(pixels))


def _icon_in(selected: Layer, scene: Scene, team: Team) -> tuple[Layer, str | None]:
    """The layer to rate, and its function. A click may select the icon's whole button, or its invisible square."""
    analysis = analyse(scene, team)
    found = list(zip(analysis.review.icons, analysis.layers, strict=True))
    is_holder = not _draws(selected) or all(icon.box.long_side < selected.box.long_side * 0.6 for icon, _ in found)
    if len(found) > 1 and is_holder:
        raise InputError(f"The selection holds {len(found)} icons; select one, with Ctrl+click if it is in a group.")
    icon, layer = found[0] if len(found) == 1 else (None, None)
    rated = layer if is_holder and layer and layer.id and _draws(layer) else selected
    if not _draws(rated):
        raise InputError("The selected object draws nothing; select the icon itself, or its group.")
    function = selected.marks.function or (icon.rating.function if icon and icon.rating else None)
    return rated, function or function_of_layer(selected)


def _draws(layer: Layer) -> bool:
    return any(part.visible and (part.painted or part.kind in ("image", "text")) for part in layer.walk())


def _compare(scene: Scene, entry: CompareEntry, team: Team) -> MenuResult:
    members = members_of(analyse(scene, team))
    if not members:
        raise InputError("No icons were found to compare; select the icons of the set, or nothing to use them all.")
    review = review_set(members, team, size_px=entry.size_px, audience=entry.audience)
    return MenuResult(overlay=Overlay(shapes=draw_set(scene, members, review)), from_scene=_from_scene(scene))


def _fill(scene: Scene, selection: list[str], entry: FillEntry, team: Team) -> MenuResult:
    analysis = analyse(filling.with_neighbours(scene), team)
    learnt = filling.learn(analysis, entry.reworded, team)
    edits = filling.edits_for(analysis, selection, entry, team)
    overlay = _report(scene, filling.account_of(analysis, edits, learnt))
    return MenuResult(overlay=overlay, from_scene=_from_scene(scene), edits=edits, learnt=learnt)


def _name(scene: Scene, team: Team) -> MenuResult:
    edits = name_layers(analyse(scene, team))
    done = f"Named {counted(len(edits), 'icon')}; see Layer > Layers and Objects."
    overlay = _report(scene, [done if edits else "No icon that we can name is without a name."])
    return MenuResult(overlay=overlay, from_scene=_from_scene(scene), edits=edits)


def _report(scene: Scene, sentences: list[str]) -> Overlay:
    """Names and titles do not show on the canvas, and an extension has no status line."""
    area = area_of(scene)
    card = Card(text_size_for(area, pages=scene.pages), WIDTH_EM)
    card.title("Glyphwise")
    for sentence in sentences:
        card.skip(0.3)
        card.paragraph(sentence)
    return Overlay(shapes=drawn_beside([card], area, artwork_of(scene)))


def _from_scene(scene: Scene) -> Matrix:
    return Matrix(*scene.from_root).inverse()
