"""Android view hierarchies in the format of the Rico data set."""

from dataclasses import replace
from typing import Any

import msgspec
from msgspec import Struct, field

from companion_server.core import limits
from companion_server.core.errors import InputError
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, LayerKind, Scene
from companion_server.readers.json_file import Number
from companion_server.readers.picture import read_picture

_SCREEN_SHORT_SIDE = 1440
"""Bounds are nearly always on a 1440 x 2560 screen, whatever the size of the screenshot."""


class _View(Struct, rename="kebab"):
    bounds: tuple[Number, Number, Number, Number] = (0, 0, 0, 0)
    class_name: str | None = field(name="class", default=None)
    resource_id: str | None = None
    text: str | None = None
    content_desc: list[str | None] | str | None = None
    visible_to_user: bool = True
    clickable: bool = False
    children: "list[_View | None] | None" = None


def is_rico_tree(tree: Any) -> bool:
    return isinstance(tree, dict) and (isinstance(tree.get("activity"), dict) or {"bounds", "class"} <= tree.keys())


def read_rico(data: bytes, tree: Any, name: str) -> Scene:
    scene = read_picture(data, name)
    try:
        root = msgspec.convert(tree["activity"].get("root") if "activity" in tree else tree, _View)
    except msgspec.ValidationError as error:
        raise InputError(f"The view hierarchy of {name} is damaged: {error}.") from None
    except RecursionError:
        raise limits.too_deep(name) from None
    scale = _scale(root, scene)
    scene = replace(scene, source="rico", roots=[_layer(root, None, scale, 0, name)])
    limits.check_layers(len(scene.layers), name)
    return scene


def _scale(root: _View, scene: Scene) -> float:
    """A root that fills the screen, but for its navigation bar, gives the screen's size. A dialog's does not."""
    left, top, right, bottom = root.bounds
    if left == top == 0 < right and 0.9 < bottom / right * scene.width / scene.height < 1.01:
        return scene.width / right
    return min(scene.width, scene.height) / _SCREEN_SHORT_SIDE


def _layer(view: _View, parent: Layer | None, scale: float, depth: int, scene_name: str) -> Layer:
    limits.check_nesting(depth, scene_name)
    left, top, right, bottom = view.bounds
    box = Box(left, top, max(right - left, 0), max(bottom - top, 0)).scaled(scale)
    class_name = (view.class_name or "").rpartition(".")[2]
    descriptions = view.content_desc if isinstance(view.content_desc, list) else [view.content_desc]
    layer = Layer(
        id=None,
        name=f"{class_name} {(view.resource_id or '').rpartition('/')[2]}".strip(),
        kind=_kind(view, class_name),
        box=box,
        parent=parent,
        visible=view.visible_to_user and box.area > 0 and (parent is None or parent.visible),
        text=view.text or "",
        title=" ".join(filter(None, descriptions)),
        clickable=view.clickable,
    )
    layer.children = [_layer(child, layer, scale, depth + 1, scene_name) for child in view.children or () if child]
    return layer


def _kind(view: _View, class_name: str) -> LayerKind:
    if view.children:
        return "frame"
    if view.text:
        return "text"
    return "image" if "Image" in class_name else "shape"
