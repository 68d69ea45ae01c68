"""A designer's corrections, kept apart from the design so that exporting it again does not lose them.

`home.png.glyphwise.json` belongs to `home.png`. It holds small pictures of the design as it was, by which the
corrections find their icons in a later version, and are withheld from another design of the same name.
"""

from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct
from PIL import Image

from companion_server.core.errors import InputError
from companion_server.core.geometry import Box
from companion_server.core.marks import Marks, decode_marks
from companion_server.core.png import png_of
from companion_server.core.scene import Layer, Omission, Scene
from companion_server.protocol.designs import CORRECTIONS_SUFFIX, Marking
from companion_server.readers import tracing
from companion_server.readers.files import decode_text, read_bytes
from companion_server.readers.json_file import decode_json
from companion_server.readers.picture import decode_picture

CORRECTIONS_FORMAT = 1
_LARGEST = 1e6


class _Look(Struct):
    png: bytes
    reach: float


class _Correction(Marking, kw_only=True, omit_defaults=True):
    look: _Look | None = None
    """What the box showed, for a correction that has a box."""


class _Format(Struct):
    glyphwise_corrections: int


class _Corrections(_Format):
    corrections: list[_Correction]
    area: Box
    overview: bytes


def corrections_file(scene: Scene, markings: list[Marking]) -> bytes:
    def correction(marking: Marking) -> _Correction:
        look = marking.box and tracing.look_at(scene, marking.box)
        return _Correction(**msgspec.structs.asdict(marking), look=look and _Look(_png(look.patch), look.reach))

    overview = _png(tracing.overview_of(scene))
    kept = _Corrections(CORRECTIONS_FORMAT, [*map(correction, markings)], scene.area, overview)
    return msgspec.json.format(msgspec.json.encode(kept)) + b"\n"


def markings_for(scene: Scene, corrections: bytes) -> list[Marking] | None:
    """The saved markings, in order, with each box where its icon is now. None if they were made on another design."""
    name = scene.name + CORRECTIONS_SUFFIX
    kept = _decoded(corrections, name)
    fitted = tracing.fit(_grey(kept.overview, name), kept.area, scene)
    if not fitted:
        return None
    markings = []
    for one in kept.corrections:
        box = one.box
        if box and one.look:
            box = tracing.follow(box, tracing.Look(_grey(one.look.png, name), one.look.reach), fitted, scene)
        markings.append(Marking(marks=one.marks, layer=one.layer, component_key=one.component_key, box=box))
    return markings


def with_corrections(scene: Scene, path: Path) -> Scene:
    """Corrections that cannot be used do not keep their design from being checked."""
    try:
        markings = markings_for(scene, read_bytes(path))
    except InputError as error:
        cause = str(error)
    else:
        if markings is not None:
            return marked(scene, markings)
        cause = f"They were made on a design that looks unlike {scene.name}."
    what = f"The corrections in {path.name} were not used. {cause}"
    remedy = "Save them again from the panel, or remove that file."
    return replace(scene, omissions=[*scene.omissions, Omission(what, remedy)])


def marked(scene: Scene, markings: list[Marking]) -> Scene:
    """The scene with the markings laid over the design's own marks. A marked box becomes a layer."""
    by_layer = {marking.layer: marking.marks for marking in markings if marking.layer}
    by_component = {marking.component_key: marking.marks for marking in markings if marking.component_key}
    for layer in scene.layers:
        layer.marks = _over(layer.marks, by_component.get(layer.component_key), by_layer.get(layer.id or ""))
    loose = [marking for marking in markings if not (marking.layer or marking.component_key)]
    boxes = [Layer(None, "", "shape", one.box, painted=True, marks=one.marks) for one in loose if one.box]
    whole = _over(scene.marks, *(marking.marks for marking in loose if not marking.box))
    return replace(scene, roots=[*scene.roots, *boxes], marks=whole)


def _over(beneath: Marks, *above: Marks | None) -> Marks:
    for marks in filter(None, above):
        beneath = decode_marks(msgspec.json.encode(marks).decode(), beneath)
    return beneath


def _decoded(corrections: bytes, name: str) -> _Corrections:
    content = decode_json(decode_text(corrections, name), name)
    try:
        if msgspec.convert(content, _Format).glyphwise_corrections > CORRECTIONS_FORMAT:
            raise InputError(f"{name} is from a newer Glyphwise; upgrade Glyphwise to use it.")
        kept = msgspec.convert(content, _Corrections)
    except msgspec.ValidationError as error:
        raise InputError(f"{name} does not hold corrections as the panel saves them: {error}.") from None
    for box, reach in [(kept.area, 0.0), *((one.box, one.look.reach if one.look else 0) for one in kept.corrections)]:
        is_sound = not box or (all(abs(value) < _LARGEST for value in box) and box.short_side > 1 / _LARGEST)
        if not is_sound or (box and not 0 <= reach <= tracing.REACH_SIDES * box.long_side):
            raise InputError(f"{name} has a box that cannot be right: {list(box or ())}.")
    return kept


def _png(grey: tracing.Grey) -> bytes:
    return png_of(Image.fromarray(grey.round().astype(np.uint8)))


def _grey(png: bytes, name: str) -> tracing.Grey:
    picture = decode_picture(png, f"A picture in {name}")
    if picture.width * picture.height > 2 * tracing.OVERVIEW_PIXELS:
        raise InputError(f"A picture in {name} is larger than any that the panel saves.")
    return np.asarray(picture.convert("L"), np.float32)
