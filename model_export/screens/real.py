"""Real screens from folders with a `labels.jsonl`, whose boxes are `[x0, y0, x1, y1]` as fractions of the picture."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from companion_server.core.geometry import Box
from companion_server.detection.tree_map import is_painted
from companion_server.readers import read_file
from model_export.screens.screen import KnownIcon, KnownLayer, Labels, Screen

PHONE_HEIGHT_PX = 640
LARGEST_ICON_PX = 68


def real_screens(folder: Path) -> Iterator[Screen]:
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        yield _read(folder, json.loads(line))


def _read(folder: Path, row: dict[str, Any]) -> Screen:
    scene = read_file(folder / row["file"])
    scale = PHONE_HEIGHT_PX / scene.height
    pixels = scene.picture.render(Box(0, 0, scene.width, scene.height), scale)
    height, width = pixels.shape[:2]

    def placed(edges: list[float]) -> Box:
        return Box.from_edges(edges[0] * width, edges[1] * height, edges[2] * width, edges[3] * height)

    boxes = [placed(icon["box"]) for icon in row.get("icons", ())]
    layers = [KnownLayer(layer.box.scaled(scale), layer.kind, layer.name) for layer in scene.layers if layer.visible]
    labels = Labels(
        icons=[KnownIcon(box) for box in boxes if box.short_side > 1 and box.long_side <= LARGEST_ICON_PX],
        layers=[layer for layer in layers if is_painted(layer.kind, layer.box)],
        ignored=[*map(placed, row.get("ignore", ())), *(box for box in boxes if box.long_side > LARGEST_ICON_PX)],
    )
    return Screen(pixels, labels)
