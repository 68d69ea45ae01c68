"""From the icons that were found to the Layout of their design."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.detection.colour import contrast_of, is_shaded
from companion_server.detection.confirming import close_up_region
from companion_server.detection.found import Detection, FoundIcon
from companion_server.detection.layer_index import LayerIndex
from companion_server.layout.appearance import appearance_of
from companion_server.layout.controls import find_controls
from companion_server.layout.functions import with_functions
from companion_server.layout.groups import find_groups, in_menus
from companion_server.layout.labels import button_of, label_of, whole_text_of
from companion_server.layout.names_in_place import name_in_place
from companion_server.layout.naming import names_of
from companion_server.layout.place import NEIGHBOURHOOD_PX, Place, reach_px, usual_side_of
from companion_server.layout.records import Layout, PlacedIcon, TextControl
from companion_server.layout.roles import role_shares
from companion_server.layout.screens import Screens
from companion_server.layout.sources import choose_matches
from companion_server.layout.surroundings import Surroundings
from companion_server.layout.tooltips import find_tooltips
from companion_server.layout.wrappers import attached_text
from companion_server.library.icons import Library
from companion_server.results.review import Role

MOST_PATHS_OF_GLYPH = 5
LABEL_REACH_PX = 32


def lay_out(detection: Detection, library: Library) -> Layout:
    """Tooltips are found first, since their text would pass for a button or for an icon's label."""
    index, found = detection.index, detection.icons
    scene, density, screens = index.scene, index.density, Screens(index)
    boxes = Boxes([one.box for one in found])

    def near(row: int, within_px: float) -> list[int]:
        return [other for other in boxes.near(found[row].box, within_px * density) if other != row]

    others = [[found[other].box for other in near(row, NEIGHBOURHOOD_PX)] for row in range(len(found))]
    icons = [_framed(one, around, screens) for one, around in zip(found, others, strict=True)]
    buttons = find_controls(screens)
    owners = find_tooltips(scene, density, icons, buttons)
    tooltips_of = defaultdict(list)
    for tooltip, owner in owners.items():
        tooltips_of[owner].append(tooltip)
    in_tooltips = {text for tooltip in owners for text in tooltip.texts}

    labels = [
        label_of(one.box, one.layer, around, index, in_tooltips) for one, around in zip(found, others, strict=True)
    ]
    namings = names_of(found, labels, density)
    drawing_ids = [*_drawing_ids(found, [naming.drawing for naming in namings])]
    matches = choose_matches([one.glyph for one in found], drawing_ids)
    icons = [
        replace(
            icon,
            drawing=naming.drawing,
            name=naming.name,
            name_confidence=naming.confidence,
            drawing_id=drawing_id,
            match=match,
            copy=library.copy_of(icon.glyph),
            tooltips=tuple(tooltips_of[icon]),
        )
        for icon, naming, drawing_id, match in zip(icons, namings, drawing_ids, matches, strict=True)
    ]
    # Roles come after names, as they depend on what the neighbours are drawings of.
    neighbours = [[icons[other] for other in near(row, reach_px(icon.drawing))] for row, icon in enumerate(icons)]
    usual_side = usual_side_of(icons)
    places = [_place_of(*each, index, usual_side) for each in zip(icons, found, labels, neighbours, strict=True)]
    shares = [role_shares(place) for place in places]
    alone = [replace(place.icon, role=next(iter(roles))) for place, roles in zip(places, shares, strict=True)]
    label_boxes = [place.label.box if place.label and not place.is_beside_value else None for place in places]
    items = in_menus(alone, label_boxes, density)
    icons = [_in_role(place, {"labelled": 1} if row in items else shares[row]) for row, place in enumerate(places)]

    buttons = [button for button in buttons if button.layer not in in_tooltips]
    around = Surroundings(scene, density, in_tooltips, {button.layer for button in buttons}, index.from_pixels)
    icons = [icon if icon.role == "decoration" else replace(icon, context=around.of_icon(icon)) for icon in icons]
    controls = (
        replace(button, tooltips=tuple(tooltips_of[button]), context=around.of(button.box, button.screen))
        for button in buttons
    )
    icons = [*map(_named_by_library, with_functions([*_joined_to(buttons, icons, density)], items))]
    return Layout(
        scene=scene,
        density=density,
        screens=tuple(screens.boxes),
        icons=tuple(icons),
        groups=tuple(find_groups(icons, density)),
        controls=tuple(controls),
        tooltips=tuple(owners),
        library=library,
    )


def _framed(found: FoundIcon, other_icons: list[Box], screens: Screens) -> PlacedIcon:
    """The icon with its screen and its button, which depend on no name."""
    screen, target = screens.at(found.box), button_of(found.box, found.layer, other_icons, screens.index)
    return PlacedIcon(
        box=found.box.rounded(),
        confidence=round(found.confidence, 3),
        layer=found.layer,
        glyph=found.glyph,
        drawing_id=0,
        appearance=appearance_of(found.close_up, close_up_region(found.box, screens.index.density)),
        screen=screen,
        touch=screen is not None and screens.is_phone(screen),
        target=target.rounded() if target else None,
    )


def _drawing_ids(found: Sequence[FoundIcon], drawings: Sequence[str | None]) -> Iterator[int]:
    """For each icon, the index of the first with the same drawing."""
    firsts: defaultdict[str | None, list[int]] = defaultdict(list)
    for row, (icon, drawing) in enumerate(zip(found, drawings, strict=True)):
        first = next((first for first in firsts[drawing] if icon.glyph.repeats(found[first].glyph)), row)
        if first == row:
            firsts[drawing].append(row)
        yield first


def _place_of(
    icon: PlacedIcon,
    found: FoundIcon,
    label: Layer | None,
    neighbours: list[PlacedIcon],
    index: LayerIndex,
    usual_side: float,
) -> Place:
    on_photo = _is_glyph_on_photo(found, index)
    contrast = round(contrast_of(found.close_up), 2) if on_photo or icon.appearance.is_glyph else None
    shaded = is_shaded(found.close_up) and not on_photo
    return Place(replace(icon, contrast=contrast), label, shaded, neighbours, index, usual_side)


def _in_role(place: Place, shares: dict[Role, float]) -> PlacedIcon:
    role = next(iter(shares))
    icon, label = place.icon, place.label if role == "labelled" else None
    return replace(
        icon,
        role=role,
        role_confidence=shares[role],
        name=(icon.layer and icon.layer.marks.name) or name_in_place(place, role) or icon.name,
        label=whole_text_of(label, icon.box, place.index) if label else None,
        label_box=label.box if label else None,
    )


def _is_glyph_on_photo(found: FoundIcon, index: LayerIndex) -> bool:
    """Whether the icon is a few shapes on a photo, so that the many colours of its close-up are not its own."""
    parts = [part for part in found.layer.walk() if part.painted] if found.layer else []
    is_glyph = 0 < len(parts) <= MOST_PATHS_OF_GLYPH and all(part.kind == "shape" for part in parts)
    return is_glyph and any(photo.box.encloses(found.box) for photo in index.bitmaps_near(found.box))


def _joined_to(buttons: Sequence[TextControl], icons: Sequence[PlacedIcon], density: float) -> Iterator[PlacedIcon]:
    boxes = Boxes([button.box for button in buttons])
    for icon in icons:
        beside = boxes.near(icon.box, LABEL_REACH_PX * density) if icon.label else []
        is_theirs = any(buttons[row].label == icon.label for row in beside)
        yield replace(icon, shares_tip=is_theirs and not icon.tooltips and not any(attached_text(icon.layer)))


def _named_by_library(icon: PlacedIcon) -> PlacedIcon:
    is_corrected = icon.layer and icon.layer.marks.name
    return replace(icon, name=icon.own.functions[0], name_confidence=1) if icon.own and not is_corrected else icon
