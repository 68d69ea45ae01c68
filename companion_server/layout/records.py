"""What layout returns. Rating, tips and rules read these records, and compare them by identity."""

from dataclasses import dataclass
from functools import cached_property

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Scene
from companion_server.results.ratings import FunctionSource
from companion_server.results.review import ControlKind, Role
from companion_server.vision.glyph import Glyph


@dataclass(frozen=True, kw_only=True)
class Context:
    """What the text around a control says about it."""

    screen_title: str = ""
    section: str = ""
    """The heading of its menu or section."""
    nearby: tuple[str, ...] = ()
    """The nearest first."""
    chip: str | None = None
    """The text of the chip that it ends. Empty when that is a placeholder."""
    heading: str | None = None
    """The section heading whose line it ends. Empty when that is a placeholder."""


@dataclass(frozen=True, eq=False, kw_only=True)
class DrawnTooltip:
    box: Box
    text: str
    texts: tuple[Layer, ...]
    """The text layer, then its shadow copies."""
    body: Layer | None = None
    """A second text under the first, as in a tooltip with a title and a body."""
    bubble: Layer | None = None
    anchor: Layer | None = None
    """The layer that it belongs to. That may be neither an icon nor a text control: an avatar, say."""
    placeholder: bool
    hidden: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class PlacedIcon:
    """An icon with the part that it plays in its design. `results.review.Icon` explains the fields that it shares."""

    box: Box
    confidence: float
    layer: Layer | None
    glyph: Glyph
    drawing_id: int
    """The same for all repeats of one drawing in the design."""
    screen: Box | None
    touch: bool
    target: Box | None
    contrast: float | None = None
    drawing: str | None = None
    name: str | None = None
    role: Role = "control"
    label: str | None = None
    function: str | None = None
    """What the design says that it does. Never our own guess."""
    function_source: FunctionSource | None = None
    tooltips: tuple[DrawnTooltip, ...] = ()
    shares_tip: bool = False
    """Whether it is the icon of a text control, with no tooltip of its own."""
    context: Context = Context()


@dataclass(frozen=True, eq=False, kw_only=True)
class TextControl:
    """A text button or a menu item."""

    box: Box
    label: str
    layer: Layer
    kind: ControlKind
    screen: Box | None
    tooltips: tuple[DrawnTooltip, ...] = ()
    context: Context = Context()


AnyControl = PlacedIcon | TextControl


@dataclass(frozen=True, eq=False, kw_only=True)
class Layout:
    scene: Scene
    density: float
    """The Scene's density, or our estimate of it."""
    screens: tuple[Box, ...]
    icons: tuple[PlacedIcon, ...]
    """In reading order."""
    controls: tuple[TextControl, ...]
    tooltips: tuple[DrawnTooltip, ...]
    """Those of the icons and controls, and those that belong to neither."""

    @cached_property
    def owners(self) -> dict[DrawnTooltip, AnyControl]:
        """The control of each tooltip that has one."""
        controls: tuple[AnyControl, ...] = (*self.icons, *self.controls)
        return {tooltip: control for control in controls for tooltip in control.tooltips}
