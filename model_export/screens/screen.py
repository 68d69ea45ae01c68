"""A screen to train or measure on."""

from dataclasses import dataclass, field
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from companion_server.core.geometry import Box
from companion_server.core.scene import LayerKind, Pixels
from companion_server.rendering.raster import RasterPicture


@dataclass
class KnownIcon:
    box: Box
    concept: str | None = None
    """None where nobody named it."""


@dataclass
class KnownLayer:
    box: Box
    kind: LayerKind
    name: str


@dataclass
class Labels:
    icons: list[KnownIcon] = field(default_factory=list)
    layers: list[KnownLayer] = field(default_factory=list)
    ignored: list[Box] = field(default_factory=list)
    """Where a detection is neither right nor wrong."""


@dataclass
class Screen:
    pixels: Pixels
    labels: Labels

    def picture(self) -> RasterPicture:
        return RasterPicture(Image.fromarray(self.pixels))


def save_screens(screens: list[Screen], path: Path) -> None:
    index = [(screen.pixels.shape, screen.labels) for screen in screens]
    path.with_suffix(".msgpack").write_bytes(msgspec.msgpack.encode(index))
    with path.with_suffix(".rgb").open("wb") as file:
        file.writelines(screen.pixels.tobytes() for screen in screens)


def load_screens(path: Path) -> list[Screen]:
    """Empty when none were built. Pixels are mapped, not read."""
    if not path.with_suffix(".msgpack").exists():
        return []
    index = msgspec.msgpack.decode(path.with_suffix(".msgpack").read_bytes(), type=list[tuple[list[int], Labels]])
    pixels: NDArray[np.uint8] = np.memmap(path.with_suffix(".rgb"), np.uint8, "r").view(np.ndarray)
    pieces = np.split(pixels, np.cumsum([np.prod(shape) for shape, _ in index])[:-1])
    return [Screen(piece.reshape(shape), labels) for piece, (shape, labels) in zip(pieces, index, strict=True)]
