"""A Figma frame: its exported picture with its layer tree, from the REST API or from the plugin."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from companion_server.core import limits
from companion_server.core.errors import InputError
from companion_server.core.geometry import Box
from companion_server.core.marks import FIGMA_NAMESPACE, decode_marks
from companion_server.core.scene import Layer, LayerKind, Scene
from companion_server.readers.figma.copies import link_our_tooltips, part_key
from companion_server.readers.figma.framing import Framing, find_framing, stated_framing
from companion_server.readers.figma.nodes import Component, Export, Node, NodesResponse, Paint
from companion_server.readers.json_file import decode_json
from companion_server.readers.picture import read_picture

_KINDS: dict[str, LayerKind] = {
    "FRAME": "frame",
    "COMPONENT": "frame",
    "COMPONENT_SET": "frame",
    "SECTION": "frame",
    "SLOT": "frame",
    "GROUP": "group",
    "TRANSFORM_GROUP": "group",
    "INSTANCE": "instance",
    "TEXT": "text",
    "TEXT_PATH": "text",
}
_RECTANGLES = ("RECTANGLE", "FRAME", "INSTANCE", "COMPONENT")
_PLAIN_TYPES = (*_RECTANGLES, "ELLIPSE", "LINE", "SECTION", "COMPONENT_SET", "SLOT")
_PLAIN_BLENDS = ("PASS_THROUGH", "NORMAL")
_STROKE_OUTSIDE = {"CENTER": 0.5, "OUTSIDE": 1.0}
_TOOLTIP_NOTE = re.compile(r"[\s*]*tooltip\**:\**(.*)((?s:.*))", re.IGNORECASE)
"""Other annotations are notes to developers."""
_HOVERS = ("ON_HOVER", "MOUSE_ENTER")
_PRESSES = ("ON_CLICK", "ON_PRESS", "MOUSE_UP", "MOUSE_DOWN")


def is_figma_tree(tree: Any) -> bool:
    return isinstance(tree, dict) and (
        isinstance(tree.get("document", tree.get("nodes")), dict) or "absoluteBoundingBox" in tree
    )


def read_figma(png: bytes, tree: Any, name: str) -> Scene:
    """`tree` is JSON, as text or decoded: a whole file, a `/nodes` response, a JSON_REST_V1 export or a bare node."""
    with ThreadPoolExecutor(1) as thread:  # Decoding takes the longest, and frees the GIL.
        decoding = thread.submit(read_picture, png, name)
        is_text = isinstance(tree, str | bytes)
        exports = _exports(decode_json(tree, f"The layer tree of {name}") if is_text else tree, name)
    scene = decoding.result()
    tops = [export.document for export in exports]
    if exports and (area := exports[0].export_area) and area.box.short_side >= 1:
        framing = stated_framing(tops[0], area.box, scene.width, scene.height)
    else:
        framing = find_framing(tops, scene.width, scene.height, name)
    export = next(export for export in exports if any(node is framing.frame for node in export.document.walk()))
    stored = export.shared_plugin_data.get(FIGMA_NAMESPACE, {})
    if export.document.type == "DOCUMENT":
        stored = export.document.our_data | stored
    builder = _Builder(name, export, framing, stored)
    frame = builder.layer(framing.frame, None, Box(0, 0, scene.width, scene.height), 0)
    link_our_tooltips(frame, [framing.frame, *export.hover_targets])
    roots = [frame, *builder.hover_targets(frame, tops + export.hover_targets)]
    return replace(scene, source="figma", roots=roots, density=framing.scale, marks=decode_marks(stored.get("marks")))


def _exports(tree: Any, name: str) -> list[Export]:
    if not is_figma_tree(tree):
        raise InputError(f"The layer tree of {name} is not in Figma's REST format.")
    try:
        if "document" in tree:
            return [msgspec.convert(tree, Export)]
        if "nodes" in tree:
            return [export for export in msgspec.convert(tree, NodesResponse).nodes.values() if export]
        return [Export(msgspec.convert(tree, Node))]
    except msgspec.ValidationError as error:
        raise InputError(f"The layer tree of {name} is damaged: {error}.") from None
    except RecursionError:
        raise limits.too_deep(name) from None


@dataclass
class _Builder:
    scene_name: str
    export: Export
    framing: Framing
    document_data: dict[str, str]
    count: int = 0

    def layer(self, node: Node, parent: Layer | None, clip: Box | None, depth: int, in_instance: bool = False) -> Layer:
        self.count += 1
        limits.check_layers(self.count, self.scene_name)
        limits.check_nesting(depth, self.scene_name)
        kind = _kind(node)
        in_instance = in_instance or kind == "instance"
        box = self.framing.in_picture(_extent(node, kind))
        showing = clip and box.intersection(clip)
        opacity = node.opacity * (parent.opacity if parent else 1.0)
        layer = Layer(
            id=node.id or None,
            name=node.name,
            kind=kind,
            box=box if kind in ("frame", "instance") else showing or box,
            parent=parent,
            visible=node.visible and opacity > 0 and bool(showing),
            opacity=opacity,
            painted=_shows(node.fills) or _shows(node.strokes),
            plain=node.type in _PLAIN_TYPES and all(map(_is_colour, node.fills)),
            hides=opacity * _fill_alpha(node),
            text=node.characters.replace("\u2028", "\n"),
            hover_target=next(_hover_destinations(node), None),
            clickable=any(
                step.trigger and step.trigger.type in _PRESSES for step in node.interactions + node.reactions
            ),
            renamable=bool(node.id) and not in_instance,
        )
        self._describe(layer, node)
        # With no room to show in, all that a hidden layer holds is hidden too.
        clip = None if not node.visible else showing if node.clips_content else clip
        for child in node.children:
            if "overlay" not in child.our_data and child.type != "SLICE":
                layer.children.append(inner := self.layer(child, layer, clip, depth + 1, in_instance))
                if child.is_mask and child.visible:
                    clip = clip and clip.intersection(inner.box)
        return layer

    def hover_targets(self, frame: Layer, elsewhere: list[Node]) -> Iterator[Layer]:
        """The overlays outside the frame that the frame shows on hover, as hidden layers."""
        wanted = {layer.hover_target for layer in frame.walk()} - {layer.id for layer in frame.walk()}
        for node in (node for top in elsewhere for node in top.walk()):
            if node.id in wanted:
                wanted.remove(node.id)
                yield self.layer(node, None, None, 0)

    def _describe(self, layer: Layer, node: Node) -> None:
        if node.style:
            layer.font_family = node.style.font_family or ""
            layer.font_size = (node.style.font_size or 0.0) * self.framing.scale
        for note in node.annotations:
            if tooltip := _TOOLTIP_NOTE.match(note.label or note.label_markdown or ""):
                layer.title, layer.description = tooltip[1].strip(), tooltip[2].strip()
        if component_id := node.id if node.type == "COMPONENT" else node.component_id:
            component = self.export.components.get(component_id, Component())
            variants = self.export.component_sets.get(component.component_set_id or "", Component())
            layer.component = variants.name or component.name
            layer.component_key = component.key or component_id
            layer.marks = decode_marks(self.document_data.get(f"component:{layer.component_key}"))
        else:
            layer.marks = decode_marks(self.document_data.get(part_key(layer)))
        layer.marks = decode_marks(node.our_data.get("marks"), layer.marks)


def _kind(node: Node) -> LayerKind:
    is_image = any(fill.type == "IMAGE" and fill.visible for fill in node.fills)
    return _KINDS.get(node.type, "image" if is_image else "shape")


def _extent(node: Node, kind: LayerKind) -> Box:
    bounds = node.absolute_bounding_box.box if node.absolute_bounding_box else Box(0, 0, 0, 0)
    if kind in ("frame", "instance"):
        return bounds
    # Render bounds hug the letters of a text and the stroke of a shape, but they take in shadows too.
    if node.absolute_render_bounds and not any(effect.visible for effect in node.effects):
        return node.absolute_render_bounds.box
    if _shows(node.strokes):
        return bounds.grown(max(node.stroke_weight or 0.0, 0.0) * _STROKE_OUTSIDE.get(node.stroke_align, 0.0))
    return bounds


def _fill_alpha(node: Node) -> float:
    """How opaque the node's fill is. 0 for all but upright rectangles and frames in a plain colour."""
    is_plain = node.type in _RECTANGLES and not (node.is_mask or node.rotation) and node.blend_mode in _PLAIN_BLENDS
    solid = (fill for fill in node.fills if fill.type == "SOLID" and fill.visible)
    return max((fill.opacity * fill.color.a for fill in solid), default=0) if is_plain else 0


def _is_colour(paint: Paint) -> bool:
    return paint.type == "SOLID" or paint.type.startswith("GRADIENT")


def _shows(paints: list[Paint]) -> bool:
    return any(paint.visible and paint.opacity > 0 for paint in paints)


def _hover_destinations(node: Node) -> Iterator[str]:
    """The ids of the overlays that the node shows on hover. A swap to a hover variant shows nothing new."""
    for step in node.interactions + node.reactions:
        if step.trigger and step.trigger.type in _HOVERS:
            for action in step.actions or ():
                if action and action.destination_id and action.navigation == "OVERLAY":
                    yield action.destination_id
