"""Finds and names the icons of a file, once: the result is kept in the work folder."""

import pickle
import sys
from collections.abc import Sequence
from pathlib import Path

from companion_server.core.geometry import Box
from companion_server.core.scene import Scene
from companion_server.detection.confirming import confirm
from companion_server.detection.detector import Candidate
from companion_server.detection.doubts import with_second_opinions
from companion_server.detection.finding import find_icons
from companion_server.detection.found import Detection
from companion_server.detection.layer_index import LayerIndex, shown_layers
from companion_server.readers import read_file
from model_export.roles.designs import Design, design_of

Edges = Sequence[float]
"""Left, top, right and bottom, as fractions of the picture."""


def box_of(edges: Edges, scene: Scene) -> Box:
    return Box.from_edges(*(edge * side for edge, side in zip(edges, (scene.width, scene.height) * 2, strict=True)))


def seen(path: Path, kept: Path, *, pixels_only: bool = False, icons: Sequence[Edges] | None = None) -> Design:
    """Where the boxes of the `icons` are known, the detector is spared."""
    sys.setrecursionlimit(100_000)  # Layers refer to their parents and their children.
    stored = kept / f"{path.name}{'-pixels' * pixels_only}.pickle"
    if not stored.exists():
        scene = read_file(path, pixels_only=pixels_only)
        if icons is None:
            detection = with_second_opinions(find_icons(scene))
        else:
            index = LayerIndex(scene, shown_layers(scene), scene.density or 1)
            detection = Detection(index, tuple(confirm([Candidate(box_of(one, scene), 1) for one in icons], index)))
        kept.mkdir(parents=True, exist_ok=True)
        stored.write_bytes(pickle.dumps(design_of(detection)))
    return pickle.loads(stored.read_bytes())
