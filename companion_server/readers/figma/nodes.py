"""The parts of Figma's REST format that are read. The plugin's JSON_REST_V1 export has the same shape."""

from collections.abc import Iterator

from msgspec import Struct

from companion_server.core.geometry import Box
from companion_server.core.marks import FIGMA_NAMESPACE
from companion_server.readers.json_file import Number


class FigmaRectangle(Struct):
    x: Number | None = None
    y: Number | None = None
    width: Number | None = None
    height: Number | None = None

    @property
    def box(self) -> Box:
        """The rectangle as a Box. Empty where Figma gives nulls, as it does for a layer with no geometry."""
        if self.x is None or self.y is None or self.width is None or self.height is None:
            return Box(0, 0, 0, 0)
        return Box(self.x, self.y, max(self.width, 0.0), max(self.height, 0.0))


class Offset(Struct):
    x: Number = 0.0
    y: Number = 0.0


class FigmaColour(Struct, frozen=True):
    a: Number = 1.0


class Paint(Struct):
    type: str = "SOLID"
    visible: bool = True
    opacity: Number = 1.0
    color: FigmaColour = FigmaColour()


class Effect(Struct):
    type: str = ""
    visible: bool = True
    radius: Number = 0.0
    spread: Number = 0.0
    offset: Offset | None = None


class TypeStyle(Struct, rename="camel"):
    font_family: str | None = None
    font_size: Number | None = None


class Annotation(Struct, rename="camel"):
    label: str | None = None
    label_markdown: str | None = None


class Trigger(Struct):
    type: str = ""


class PrototypeAction(Struct, rename="camel"):
    destination_id: str | None = None
    navigation: str | None = None


class Interaction(Struct):
    trigger: Trigger | None = None
    actions: list[PrototypeAction | None] | None = None


class Node(Struct, rename="camel"):
    id: str = ""
    name: str = ""
    type: str = ""
    visible: bool = True
    opacity: Number = 1.0
    blend_mode: str = "NORMAL"
    rotation: Number = 0.0
    children: list["Node"] = []
    absolute_bounding_box: FigmaRectangle | None = None
    absolute_render_bounds: FigmaRectangle | None = None
    clips_content: bool = False
    is_mask: bool = False
    fills: list[Paint] = []
    strokes: list[Paint] = []
    stroke_weight: Number | None = None
    stroke_align: str = "CENTER"
    effects: list[Effect] = []
    characters: str = ""
    style: TypeStyle | None = None
    component_id: str | None = None
    annotations: list[Annotation] = []
    interactions: list[Interaction] = []
    reactions: list[Interaction] = []
    """The plugin API's name for interactions."""
    shared_plugin_data: dict[str, dict[str, str]] = {}

    @property
    def our_data(self) -> dict[str, str]:
        return self.shared_plugin_data.get(FIGMA_NAMESPACE, {})

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(reversed(node.children))


class Component(Struct, rename="camel"):
    key: str = ""
    name: str = ""
    component_set_id: str | None = None


class Export(Struct, rename="camel"):
    """A whole file, one entry of a `/nodes` response, or a node as the plugin exports it."""

    document: Node
    components: dict[str, Component] = {}
    component_sets: dict[str, Component] = {}
    shared_plugin_data: dict[str, dict[str, str]] = {}
    """The document node's plugin data, which the plugin adds, as its export starts at a frame."""
    export_area: FigmaRectangle | None = None
    """The part of the canvas that the picture shows, where the plugin says so."""
    hover_targets: list[Node] = []
    """Layers outside the frame that it shows on hover, which the plugin adds too."""


class NodesResponse(Struct):
    nodes: dict[str, Export | None]
