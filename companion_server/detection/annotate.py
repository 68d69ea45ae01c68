"""From a Scene to its icons and text controls."""

from itertools import compress

import numpy as np
from PIL import Image

from companion_server.analysis import Analysis
from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.core.png import png_of
from companion_server.core.scene import Layer, Scene
from companion_server.detection import roles, shipped
from companion_server.detection.colour import contrast_of, is_shaded
from companion_server.detection.companions import button_of, label_of
from companion_server.detection.controls import find_controls
from companion_server.detection.density import detect_at_best_density, stated_density
from companion_server.detection.detector import OVERLAP_PX, Candidate, detect
from companion_server.detection.layout import Layout, shown_layers
from companion_server.detection.names_in_place import name_in_place
from companion_server.detection.naming import read_drawing
from companion_server.detection.place import NEIGHBOURHOOD_PX, Place, reach_px
from companion_server.detection.sightings import Sighting, Sightings, sight
from companion_server.results.review import Icon, Review
from companion_server.vision.ink import Ink
from companion_server.vision.vocabulary import class_of, names_by_alias

SAME_LOOK, SAME_INK = 0.96, 0.93
MOST_PATHS_OF_GLYPH = 5


def annotate(scene: Scene, *, thumbnails: bool = False) -> Analysis:
    layers = shown_layers(scene)
    density, candidates = _candidates(scene, layers)
    layout = Layout(scene, layers, density)
    seen = sight(candidates, layout)
    icons = _describe(seen, layout)
    _link_repeats(icons, seen)
    for icon, one in zip(icons, seen.each, strict=True):
        _apply_corrected_name(icon, one.layer)
        icon.class_ = class_of(icon.drawing)
    if thumbnails:
        _add_thumbnails(icons, scene)
    review = Review(
        file=scene.name, width=scene.width, height=scene.height, icons=icons, controls=find_controls(layout)
    )
    return Analysis(scene, review, [one.layer for one in seen.each], seen.inks, seen.codes, density)


def _candidates(scene: Scene, layers: list[Layer]) -> tuple[float, list[Candidate]]:
    pages = [box.grown(OVERLAP_PX) for box in scene.selected] or scene.pages_shown
    found: list[Candidate] = []
    density = stated_density(scene, layers)
    if density is None:
        density, found = detect_at_best_density(scene, layers, pages[0])
        pages = pages[1:]
    return density, found + [candidate for page in pages for candidate in detect(scene.picture, layers, page, density)]


def _describe(seen: Sightings, layout: Layout) -> list[Icon]:
    boxes = Boxes([one.box for one in seen.each])

    def near(row: int, within_px: float) -> list[int]:
        return [other for other in boxes.near(seen.each[row].box, within_px * layout.density) if other != row]

    icons, labels = [], []
    for row, (one, shares) in enumerate(zip(seen.each, seen.shares, strict=True)):
        others = [seen.each[other].box for other in near(row, NEIGHBOURHOOD_PX)]
        labels.append(label := label_of(one.box, one.layer, others, layout))
        icon = _placed(one, others, layout)
        size_px, words = one.box.long_side / layout.density, label.text if label else ""
        drawing, share = read_drawing(shares, size_px, one.candidate.classes, _names_of(one.layer), words)
        icon.drawing = drawing if share >= shipped.thresholds().named else None
        icons.append(icon)

    # Roles come second, as they depend on what the neighbours are drawings of.
    for row, (icon, one, close_up, label) in enumerate(zip(icons, seen.each, seen.close_ups, labels, strict=True)):
        neighbours = [icons[other] for other in near(row, reach_px(icon.drawing))]
        shaded = is_shaded(close_up) and not _is_glyph_on_photo(one, layout)
        place = Place(icon, one.layer, label, one.candidate.beside_lettering, shaded, neighbours, layout)
        icon.contrast = None if place.shaded else round(contrast_of(close_up), 2)
        icon.role = roles.role_of(place)
        icon.name = name_in_place(place)
        icon.label = " ".join(label.text.split()) if label and icon.role == "labelled" else None
    return icons


def _is_glyph_on_photo(one: Sighting, layout: Layout) -> bool:
    """Then the many colours of its close-up are not its own."""
    parts = [part for part in one.layer.walk() if part.painted] if one.layer else []
    is_glyph = 0 < len(parts) <= MOST_PATHS_OF_GLYPH and all(part.kind == "shape" for part in parts)
    return is_glyph and any(photo.box.encloses(one.box) for photo in layout.bitmaps_near(one.box))


def _placed(one: Sighting, other_icons: list[Box], layout: Layout) -> Icon:
    screen, target = layout.screen_at(one.box), button_of(one.box, one.layer, other_icons, layout)
    icon = Icon(box=one.box.rounded(), confidence=round(one.confidence, 3), screen=screen)
    icon.touch = screen is not None and layout.is_phone(screen)
    icon.target = target.rounded() if target else None
    if layer := one.layer:
        icon.layer, icon.layer_name, icon.component_key = layer.id, layer.name, layer.component_key or None
    return icon


def _names_of(layer: Layer | None) -> list[str]:
    """An icon font's ligature is a name too, and so is that of the one vector inside a wrapper."""
    if layer is None:
        return []
    inner = layer.children if len(layer.children) == 1 else []
    return [name for own in (layer, *inner) for name in (own.name, own.component, own.text, own.title) if name]


def _link_repeats(icons: list[Icon], seen: Sightings) -> None:
    firsts: dict[str | None, list[int]] = {}
    for row, icon in enumerate(icons):
        earlier = firsts.setdefault(icon.drawing, [])
        alike = compress(earlier, seen.codes.look[earlier] @ seen.codes.look[row] > SAME_LOOK)
        icon.repeat_of = next((first for first in alike if _is_same_ink(seen.inks[first], seen.inks[row])), None)
        if icon.repeat_of is None:
            earlier.append(row)


def _is_same_ink(one: Ink, other: Ink) -> bool:
    return bool(np.vdot(one, other) > SAME_INK * np.linalg.norm(one) * np.linalg.norm(other))


def _apply_corrected_name(icon: Icon, layer: Layer | None) -> None:
    if layer and layer.marks.name:
        icon.name = layer.marks.name
        icon.drawing = names_by_alias().get(icon.name.lower())


def _add_thumbnails(icons: list[Icon], scene: Scene) -> None:
    firsts = [icon for icon in icons if icon.repeat_of is None]
    squares = [Box(*icon.box.centre, 0, 0).grown(0.75 * icon.box.long_side) for icon in firsts]
    for icon, pixels in zip(firsts, scene.picture.close_ups(squares, 96), strict=True):
        icon.thumbnail = png_of(Image.fromarray(pixels), compress_level=1)
