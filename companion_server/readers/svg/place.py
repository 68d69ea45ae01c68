"""Where in an SVG an element is drawn."""

from dataclasses import dataclass

from companion_server.core.geometry import Box
from companion_server.readers.svg.cascade import Scope
from companion_server.readers.svg.style import Style
from companion_server.readers.svg.units import FARTHEST, Matrix
from companion_server.rendering.drawing import Wrapper

EVERYWHERE = Box(-FARTHEST, -FARTHEST, 2 * FARTHEST, 2 * FARTHEST)


@dataclass(slots=True)
class SvgPlace:
    """What an element takes from its ancestors. Boxes are in scene units, the viewport in user units."""

    matrix: Matrix
    viewport: Box
    wrapper: Wrapper
    style: Style
    scope: Scope
    displayed: bool = True
    opacity: float = 1.0
    clip: Box | None = EVERYWHERE
    solid: Box | None = EVERYWHERE
    """Where a solid fill is sure to come out solid."""
    reach: float = 0.0
    """How far filters can move paint."""
    in_clone: bool = False


def shared(first: Box | None, second: Box | None) -> Box | None:
    return first and second and first.intersection(second)
