"""What layout returns. Rating, tips and rules read these records, and compare them by identity."""

from dataclasses import dataclass, field
from functools import cached_property

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Scene
from companion_server.layout.appearance import Appearance
from companion_server.library.icons import Copy, Library, LibraryIcon
from companion_server.results.ratings import FunctionSource, Source
from companion_server.results.review import ControlKind, Role
from companion_server.vision.glyph import Glyph
from companion_server.vision.identity import Match, source_of


@dataclass(frozen=True, kw_only=True)
class Context:
    """What the text around a control says about it."""

    screen_title: str = ""
    section: str = ""
    """The heading of the control's menu or section."""
    nearby: tuple[str, ...] = ()
    """The texts around the control, the nearest first."""
    line: tuple[str, ...] = ()
    """For an icon, the texts that are level with it, the nearest first."""
    adjacent: tuple[str, ...] = ()
    """The texts of `line` that come just before or after the icon."""
    beside: str = ""
    """The words that start the icon's line."""
    chip: str | None = None
    """The text of the chip that the icon ends. Empty when that is a placeholder."""
    heading: str | None = None
    """The section heading whose line the icon ends. Empty when that is a placeholder."""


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
    """The layer that the tooltip belongs to. That may be neither an icon nor a text control: an avatar, say."""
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
    """The index of the design's first icon with this drawing, which all its repeats share."""
    screen: Box | None
    touch: bool
    target: Box | None
    appearance: Appearance
    match: Match | None = None
    """The icon of a public set that this is a copy of."""
    copy: Copy | None = None
    """The icons of the team's library that this is a copy of."""
    contrast: float | None = None
    drawing: str | None = None
    name: str | None = None
    name_confidence: float = 0
    """The probability that `drawing` is right or, without one, `name`."""
    role: Role = "control"
    role_confidence: float = 1
    label: str | None = None
    label_box: Box | None = None
    function: str | None = None
    """What the design says that the icon does. Never our own guess."""
    function_source: FunctionSource | None = None
    tooltips: tuple[DrawnTooltip, ...] = ()
    shares_tip: bool = False
    """Whether this is the icon of a text control, with no tooltip of its own."""
    context: Context = Context()

    @property
    def has_written_function(self) -> bool:
        """Whether the function was written for people to read. Layers keep their names when they are redrawn."""
        return self.function_source in ("designer", "label", "tooltip")

    @property
    def own(self) -> LibraryIcon | None:
        """Of the library's files that hold the icon's drawing, the one for its function if there is one."""
        return self.copy.icon_for(self.function) if self.copy else None

    @property
    def source(self) -> Source | None:
        if self.own:
            return self.own.source
        return source_of(self.match) if self.match else None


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


@dataclass(frozen=True, kw_only=True)
class Group:
    """A row or a column of icons in one role: a toolbar, a menu, a sidebar."""

    is_row: bool
    icons: tuple[PlacedIcon, ...]
    """The icons from left to right, or from top to bottom."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Layout:
    scene: Scene
    density: float
    """The Scene's density, or our estimate of it."""
    screens: tuple[Box, ...]
    icons: tuple[PlacedIcon, ...]
    """The icons, in reading order."""
    groups: tuple[Group, ...] = ()
    controls: tuple[TextControl, ...]
    tooltips: tuple[DrawnTooltip, ...]
    """The drawn tooltips of the icons and controls, and those that belong to neither."""
    library: Library = field(default_factory=Library)

    @cached_property
    def owners(self) -> dict[DrawnTooltip, AnyControl]:
        """The control of each tooltip that has one."""
        controls: tuple[AnyControl, ...] = (*self.icons, *self.controls)
        return {tooltip: control for control in controls for tooltip in control.tooltips}

    @cached_property
    def groups_of(self) -> dict[PlacedIcon, list[Group]]:
        """The row and the column of each icon that is in any."""
        groups: dict[PlacedIcon, list[Group]] = {}
        for group in self.groups:
            for icon in group.icons:
                groups.setdefault(icon, []).append(group)
        return groups
