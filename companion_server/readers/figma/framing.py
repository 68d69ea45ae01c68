"""Which frame a picture shows, and where in the picture that frame lies."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from companion_server.core.errors import InputError
from companion_server.core.geometry import Box
from companion_server.readers.figma.nodes import Node

_USUAL_SCALES = (1.0, 2.0, 3.0, 4.0, 1.5, 0.5, 0.75)
_WIDEST_MARGIN = 64
_ROUNDING_PX = 2.0


class Framing(NamedTuple):
    frame: Node
    left: float
    top: float
    """The picture's corner on Figma's canvas."""
    scale: float
    doubt: int
    """0 when the frame's size and a usual export scale explain the picture's size exactly."""

    def in_picture(self, box: Box) -> Box:
        return box.moved(-self.left, -self.top).scaled(self.scale)


def stated_framing(frame: Node, area: Box, width_px: float, height_px: float) -> Framing:
    scale = max(width_px, height_px) / area.long_side
    usual = (usual for usual in _USUAL_SCALES if abs(usual - scale) * area.long_side < _ROUNDING_PX)
    return Framing(frame, area.x, area.y, next(usual, scale), 0)


def find_framing(tops: Sequence[Node], width_px: float, height_px: float, name: str) -> Framing:
    frames = [frame for top in tops for frame in _frames(top)]
    fits = [fit for frame in frames if (fit := next(_framings(frame, width_px, height_px), None))]
    if not fits:
        raise InputError(
            f"No frame in the layer tree has the shape of {name}; export both again, or check it with --pixels-only."
        )
    stem = _plain(re.sub(r"@[\d.]+x$", "", PurePath(name).stem))
    fits = [fit for fit in fits if _plain(fit.frame.name) == stem] or fits
    least_doubt = min(fit.doubt for fit in fits)
    best = [fit for fit in fits if fit.doubt == least_doubt]
    if len(best) > 1:
        raise InputError(
            f"{len(best)} frames in the layer tree have the shape of {name}; "
            f'name the picture and its tree after the right one, such as "{best[0].frame.name}".'
        )
    return best[0]


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", name)).casefold()


def _frames(node: Node, is_top: bool = True) -> Iterator[Node]:
    """What a designer may have exported: the node itself, or else what lies loose on its pages and sections."""
    if node.absolute_bounding_box and node.absolute_bounding_box.box.short_side >= 1:
        yield node
        if is_top or node.type != "SECTION":
            return
    for child in node.children:
        if child.visible:
            yield from _frames(child, is_top=False)


def _framings(frame: Node, width_px: float, height_px: float) -> Iterator[Framing]:
    """The ways in which the frame could have given a picture of this size, likeliest first."""
    assert frame.absolute_bounding_box
    bounds = frame.absolute_bounding_box.box
    rendered = frame.absolute_render_bounds.box if frame.absolute_render_bounds else _with_shadows(frame, bounds)
    boxes = [box for box in (bounds, rendered) if box.short_side >= 1]
    for scale in _USUAL_SCALES:
        for box in boxes:
            if max(abs(box.width * scale - width_px), abs(box.height * scale - height_px)) < _ROUNDING_PX:
                yield Framing(frame, box.x, box.y, scale, 0)
    for box in boxes:
        scale = max(width_px, height_px) / box.long_side
        if max(abs(box.width * scale - width_px), abs(box.height * scale - height_px)) < _ROUNDING_PX:
            yield Framing(frame, box.x, box.y, scale, 2)
    # An outside stroke adds the same margin all round, and trimmed trees do not say that there is one.
    for scale in _USUAL_SCALES:
        across, down = (width_px / scale - bounds.width) / 2, (height_px / scale - bounds.height) / 2
        if abs(across - down) <= 1 and 0 < across <= _WIDEST_MARGIN:
            yield Framing(frame, bounds.x - across, bounds.y - down, scale, 1)


def _with_shadows(frame: Node, bounds: Box) -> Box:
    shadows = [
        bounds.moved(effect.offset.x, effect.offset.y).grown(effect.radius + effect.spread)
        for effect in frame.effects
        if effect.type == "DROP_SHADOW" and effect.visible and effect.offset
    ]
    return Box.around([bounds, *shadows])
