"""The Scene: a design as analysis sees it, whichever host or file it came from.

Every box is in scene units: a picture's pixels, or an SVG's CSS pixels, from the top left of the picture.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from companion_server.core.geometry import Box
from companion_server.core.marks import NO_MARKS, Marks

Pixels = NDArray[np.uint8]
"""Height x width x RGB, opaque."""

LayerKind = Literal["frame", "group", "instance", "shape", "text", "image"]
Source = Literal["svg", "figma", "rico", "picture"]


class Picture(Protocol):
    """What the design looks like. A transparent design lies on a backdrop against which its own ink shows."""

    def render(self, region: Box, scale: float) -> Pixels:
        """The region at `scale` pixels to a scene unit."""

    def render_each(self, regions: Sequence[Box], scale: float) -> Iterator[Pixels]:
        """As `render`, but quicker for many small regions."""

    def digest(self, region: Box, scale: float) -> bytes:
        """A hash that changes whenever the result of `render` would, and takes far less time."""

    def close_ups(self, regions: Sequence[Box], side_px: int) -> list[Pixels]:
        """Each region with its longer side at `side_px`, as sharp as the source allows."""


@dataclass(eq=False, slots=True)
class Layer:
    id: str | None
    """The host's id. None where the host cannot address the layer."""
    name: str
    kind: LayerKind
    box: Box
    """Visible extent, strokes included and clips applied. Frames and instances give their own bounds."""
    children: list["Layer"] = field(default_factory=list, repr=False)
    """The layers inside, back to front."""
    parent: "Layer | None" = field(default=None, repr=False)
    visible: bool = True
    """False when the layer or an ancestor is hidden. Hidden layers are kept, as tooltips are often drawn hidden."""
    opacity: float = 1.0
    """The layer's own opacity times its ancestors'."""
    painted: bool = False
    """Whether the layer has a fill or stroke of its own, as a button's surface does."""
    plain: bool = False
    """Whether the layer, without its children, is a basic shape or a large simple one, and holds no picture."""
    hides: float = 0.0
    """For a plainly filled rectangle, how much it hides of what lies beneath: 1 for a dialog, less for a scrim."""
    text: str = ""
    font_family: str = ""
    font_size: float = 0.0
    component: str = ""
    """The name of the main component, symbol or clone original."""
    component_key: str = ""
    """A key that all instances of one component share."""
    title: str = ""
    """An accessible name or tooltip that is attached rather than drawn: `<title>`, an annotation, a content-desc."""
    title_is_ours: bool = False
    """Whether Glyphwise filled the title in unseen, and nobody has changed it since."""
    description: str = ""
    hover_target: str | None = None
    """The id of the layer that a prototype shows on hover."""
    clickable: bool = False
    """True only where the source says that the layer can be clicked."""
    renamable: bool = False
    """False for instances, their insides and layers of sources that cannot be edited."""
    marks: Marks = NO_MARKS
    """The layer's own marks, over those of its component."""
    line: int | None = None
    """In an uncompressed SVG file, the line on which the layer's start tag ends."""

    def walk(self) -> Iterator["Layer"]:
        """This layer and all below it, in painting order."""
        waiting = [self]
        while waiting:
            layer = waiting.pop()
            yield layer
            waiting.extend(reversed(layer.children))

    def ancestors(self) -> Iterator["Layer"]:
        """The layers around this one, the nearest first."""
        layer = self.parent
        while layer:
            yield layer
            layer = layer.parent


class Omission(NamedTuple):
    """Something in a design that its reader could not draw or did not take in, so that no check saw it."""

    what: str
    """A sentence that names what was left out."""
    remedy: str
    """A sentence that says how to have that part checked."""


@dataclass(eq=False)
class Scene:
    name: str
    source: Source
    width: float
    height: float
    picture: Picture
    roots: list[Layer] = field(default_factory=list)
    """The outermost layers. Empty when only pixels are known."""
    pages: list[Box] = field(default_factory=list)
    """The parts that hold the design, which may lie outside `width` and `height`. Empty means the whole picture."""
    selected: list[Box] = field(default_factory=list)
    """The parts to check, which do not overlap. The rest is only their surroundings. Empty means all the pages."""
    density: float | None = None
    """Scene units to one design pixel (2 for a 2x export). None when the source does not say."""
    marks: Marks = NO_MARKS
    from_root: tuple[float, float, float, float, float, float] = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)
    """The matrix from the user units of an SVG's root element to scene units."""
    omissions: list[Omission] = field(default_factory=list)

    @property
    def pages_shown(self) -> list[Box]:
        """The pages or, for a design without any, the whole picture."""
        return self.pages or [Box(0, 0, self.width, self.height)]

    @property
    def regions(self) -> list[Box]:
        """What is checked: the selection, or else every page."""
        return self.selected or self.pages_shown

    @property
    def area(self) -> Box:
        """The box around all that is checked."""
        return Box.around(self.regions)

    @cached_property
    def layers(self) -> list[Layer]:
        """Every layer, hidden ones too, in painting order."""
        return [layer for root in self.roots for layer in root.walk()]

    @cached_property
    def by_id(self) -> dict[str, Layer]:
        return {layer.id: layer for layer in self.layers if layer.id}
