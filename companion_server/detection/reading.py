"""Gives text that is only pixels or outlines the layers that live text has, so that layout need not tell them apart.

Finding lines is cheap and reading them is not. All lines get a layer, but only those that say something about a control
are read. Lengths that end in `_px` are design pixels.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.core.remembering import Memory, digest
from companion_server.core.scene import Layer, Picture
from companion_server.detection.confirming import close_ups_of
from companion_server.detection.detector import tiles_of, view_of
from companion_server.detection.found import Detection, FoundIcon
from companion_server.detection.layer_index import WIDEST_BUTTON_PX, LayerIndex
from companion_server.detection.worth_reading import places_without_live_text, worth_reading
from companion_server.ocr.recogniser import recognise
from companion_server.ocr.words import Words, font_size_of, unwrapped, words_in
from companion_server.text.labels import UNREAD
from companion_server.vision.concepts import NOT_ICONS, concepts
from companion_server.vision.glyph import codes_of, glyphs_of
from companion_server.vision.ink import inks_of

LEAST_ASPECT_OF_UNREAD = 2
MOST_ASPECT_OF_ICON = 1.6
CLEARLY_AN_ICON = 0.8

_in_tiles: Memory[tuple[list[Box], list[Box]]] = Memory(64)


def with_text_read(detection: Detection) -> Detection:
    """The detection with the text in its index, and without the icons that turned out to be letters."""
    index, icons = detection.index, detection.icons
    places = places_without_live_text(index, icons)
    if not places:
        return detection
    icon_boxes = [icon.box for icon in icons]
    lines, surfaces = _lines_and_surfaces(places, icon_boxes, index)
    texts = [_text_layer(Words(UNREAD, line)) for line in lines]
    wanted = [text.box for text in worth_reading(texts, icon_boxes, _with(texts, surfaces, icons, index))]
    wanted = _without_missed_icons(wanted, index)
    read = unwrapped(list(filter(None, map(words_in, recognise(index.scene.picture, wanted), wanted))))
    # A line that was not read, or is in a script that the model lacks, still tells that an icon has a label.
    known = Boxes([*icon_boxes, *(words.box for words in read)])
    wide = (text for text in texts if text.box.width >= LEAST_ASPECT_OF_UNREAD * text.box.height)
    unread = [text for text in wide if not known.near(text.box.grown(-1), 0)]
    icons = tuple(_without_letters(icons, read))
    return replace(detection, index=_with([*unread, *map(_text_layer, read)], surfaces, icons, index), icons=icons)


def _lines_and_surfaces(places: Sequence[Box], icons: Sequence[Box], index: LayerIndex) -> tuple[list[Box], list[Box]]:
    lines, surfaces, picture, density = [], [], index.scene.picture, index.density
    for seen, own in (tile for place in places for tile in tiles_of(place, density)):
        with_surfaces = not index.surfaces or bool(index.bitmaps_near(own))
        asked = seen, [icon for icon in icons if icon.intersection(seen)], density, with_surfaces
        key = digest(picture.digest(seen, 1 / density), *asked)
        found, narrow = _in_tiles.one(key, partial(_look_at_tile, picture, *asked))
        lines += [line for line in found if own.holds(*line.centre) and not index.texts_near(line)]
        surfaces += [box for box in narrow if own.holds(*box.centre) and box.width < 0.97 * own.width]
    return lines, surfaces


def _look_at_tile(
    picture: Picture, seen: Box, icons: list[Box], density: float, with_surfaces: bool
) -> tuple[list[Box], list[Box]]:
    """The boxes of its lines, and of its surfaces that are no wider than a button."""
    from companion_server.ocr.lines import Edges  # OpenCV is slow to import, and live text needs none of it.

    if not (view := view_of(picture, seen, density)):
        return [], []
    edges = Edges(view.pixels)
    lines = edges.lines([view.in_pixels(icon) for icon in icons if view.shows(icon)])
    narrow = [box for box in edges.surfaces() if box.width <= WIDEST_BUTTON_PX] if with_surfaces else []
    return [*map(view.in_scene, lines)], [*map(view.in_scene, narrow)]


def _without_missed_icons(lines: Sequence[Box], index: LayerIndex) -> list[Box]:
    """The recogniser reads a quotation icon as "66" and has no doubt. The encoder knows both icons and lettering."""
    squarish = [line for line in lines if line.width < MOST_ASPECT_OF_ICON * line.height]
    glyphs = glyphs_of(inks_of(close_ups_of(index.scene.picture, squarish, index.density)))
    clearest = concepts().shares(codes_of(glyphs).meaning)[:, : -len(NOT_ICONS)].max(axis=1)
    missed = {line for line, share in zip(squarish, clearest, strict=True) if share >= CLEARLY_AN_ICON}
    return [line for line in lines if line not in missed]


def _text_layer(words: Words) -> Layer:
    return Layer(None, "", "text", words.box, text=words.text, font_size=font_size_of(words))


def _with(texts: Sequence[Layer], surfaces: Sequence[Box], icons: Sequence[FoundIcon], index: LayerIndex) -> LayerIndex:
    """Each text takes the place of the shapes that outline it, in their group. Other texts lie on top."""
    of_icons = {part for icon in icons if icon.layer for part in icon.layer.walk()}
    outlines = {text: [one for one in _outlines_of(text.box, index) if one not in of_icons] for text in texts}
    stand_ins: dict[Layer, list[Layer]] = {}
    for text, shapes in outlines.items():
        if shapes:
            text.parent = shapes[-1].parent
            stand_ins.setdefault(shapes[-1], []).append(text)
    replaced = {shape for shapes in outlines.values() for shape in shapes}
    layers = [one for layer in index.order for one in (stand_ins.get(layer, []) if layer in replaced else [layer])]
    on_top = [text for text in texts if not outlines[text]]
    boxes = Boxes([text.box for text in on_top])
    under = [box for box in surfaces if any(box.encloses(on_top[row].box) for row in boxes.near(box, 0))]
    seen = [Layer(None, "", "shape", box, painted=True) for box in sorted(under, key=lambda box: -box.area)]
    return LayerIndex(index.scene, [*layers, *seen, *on_top], index.density, from_pixels=[*seen, *texts])


def _outlines_of(line: Box, index: LayerIndex) -> Iterator[Layer]:
    """A shape for each letter, one for the line, or one for its paragraph, whose first or last line it is."""
    slack = 2 * index.density
    for shape in sorted(index.shapes_near(line), key=index.order.__getitem__):
        is_flush = min(abs(shape.box.y - line.y), abs(shape.box.bottom - line.bottom)) <= slack
        if line.grown(slack).encloses(shape.box) or (is_flush and shape.box.grown(slack).encloses(line)):
            yield shape


def _without_letters(icons: Sequence[FoundIcon], read: Sequence[Words]) -> Iterator[FoundIcon]:
    """The icons without those inside a word. A layer that the designer titled or marked is a thing by itself."""
    lines = [words.box for words in read if len(words.text) > 2 and "\n" not in words.text]
    boxes = Boxes(lines)
    for icon in icons:
        is_in_word = any(lines[row].shared_area(icon.box) > 0.6 * icon.box.area for row in boxes.near(icon.box, 0))
        if not is_in_word or (icon.layer and (icon.layer.title or icon.layer.marks.is_icon)):
            yield icon
