"""Does what an entry of Inkscape's menu asks, from the document to the overlay and the edits."""

from companion_server.core.errors import InputError
from companion_server.core.scene import Scene
from companion_server.edits.canvas import artwork_of, text_size_for
from companion_server.edits.card import Card, drawn_beside
from companion_server.edits.cards import draw_rating, draw_revision, label_of
from companion_server.edits.icon_set import draw_set
from companion_server.edits.legend import WIDTH_EM
from companion_server.edits.overlay import draw_overlay
from companion_server.edits.rename import name_layers
from companion_server.fixes.editing import edits_for
from companion_server.protocol.designs import SvgDesign
from companion_server.protocol.edits import Overlay
from companion_server.protocol.menu import (
    CheckEntry,
    CompareEntry,
    FillEntry,
    FixEntry,
    MenuOptions,
    MenuResult,
    NameEntry,
    RateEntry,
    ReferenceEntry,
)
from companion_server.rating.members import Member, members_of
from companion_server.readers.icon import read_icon
from companion_server.readers.svg import read_svg
from companion_server.readers.svg.units import Matrix
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from companion_server.tasks.compare import compare_icons
from companion_server.tasks.fill import fill_selection
from companion_server.tasks.left_out import left_out_of
from companion_server.tasks.rate import rate_icon
from companion_server.tasks.selected_icons import analyse_set, icon_to_rate
from companion_server.tasks.use_reference import use_reference
from companion_server.text.phrasing import counted


def run(design: SvgDesign, options: MenuOptions, team: Team) -> MenuResult:
    scene = read_svg(design.data, design.name, area=design.selection, page=design.page)
    match options:
        case CheckEntry():
            overlay = draw_overlay(analyse(scene, team), boxes=options.boxes, told=options.told)
            return MenuResult(overlay=overlay, from_scene=_from_scene(scene))
        case RateEntry():
            return _rate(scene, design, options, team)
        case CompareEntry():
            return _compare(scene, design.selection, options, team)
        case FillEntry():
            return _fill(scene, design.selection, options, team)
        case NameEntry():
            return _name(scene, team)
        case FixEntry():
            edits, left = edits_for(analyse(scene, team), options.chosen, team)
            return MenuResult(overlay=Overlay(shapes=[]), from_scene=_from_scene(scene), edits=edits, left=left)
        case ReferenceEntry():
            edits, inserted, account = use_reference(scene, design, options, team)
            overlay = _report(scene, account)
            return MenuResult(overlay=overlay, from_scene=_from_scene(scene), edits=edits, inserted=inserted)


def _rate(scene: Scene, design: SvgDesign, entry: RateEntry, team: Team) -> MenuResult:
    svg, box, function = icon_to_rate(scene, design, team)
    icon = Member(file=design.name, name="The icon", pixels=read_icon(svg, "The icon"), function=function)
    by_audience, snapshot, references, revision = rate_icon(
        icon, team, audience=entry.audience, references=True, previous=entry.previous
    )
    rating = by_audience[entry.audience]

    size = min(text_size_for(box, pages=scene.pages), 0.6 * box.long_side)
    shapes = draw_revision(box, revision) if revision else []
    shapes += draw_rating(box, rating, references, revision, size=size, artwork=artwork_of(scene), numbered=True)
    return MenuResult(
        overlay=Overlay(shapes=shapes),
        from_scene=_from_scene(scene),
        snapshot=snapshot,
        references=[*map(label_of, references)],
    )


def _compare(scene: Scene, selection: list[str], entry: CompareEntry, team: Team) -> MenuResult:
    members = members_of(analyse_set(scene, selection, team))
    if not members:
        missed = "".join(f" {one.what} {one.remedy}" for one in scene.omissions)
        raise InputError(
            f"No icons were found to compare; select the icons of the set, or nothing to use them all.{missed}"
        )
    unread = left_out_of(scene, members)
    review = compare_icons(members, team, unread=unread, size_px=entry.size_px, audience=entry.audience)
    return MenuResult(overlay=Overlay(shapes=draw_set(scene, members, review)), from_scene=_from_scene(scene))


def _fill(scene: Scene, selection: list[str], entry: FillEntry, team: Team) -> MenuResult:
    edits, learnt, account, proposals, listing = fill_selection(scene, selection, entry, team)
    overlay = listing or _report(scene, account)
    return MenuResult(overlay=overlay, from_scene=_from_scene(scene), edits=edits, learnt=learnt, proposals=proposals)


def _name(scene: Scene, team: Team) -> MenuResult:
    edits = name_layers(analyse(scene, team))
    done = f"Named {counted(len(edits), 'icon')}; see Layer > Layers and Objects."
    overlay = _report(scene, [done if edits else "No icon that we can name is without a name."])
    return MenuResult(overlay=overlay, from_scene=_from_scene(scene), edits=edits)


def _report(scene: Scene, sentences: list[str]) -> Overlay:
    """Names and titles do not show on the canvas, and an extension has no status line."""
    area = scene.area
    card = Card(text_size_for(area, pages=scene.pages), WIDTH_EM)
    card.title("Glyphwise")
    for sentence in sentences:
        card.skip(0.3)
        card.paragraph(sentence)
    return Overlay(shapes=drawn_beside([card], area, artwork_of(scene)))


def _from_scene(scene: Scene) -> Matrix:
    return Matrix(*scene.from_root).inverse()
