"""What detection returns."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Pixels
from companion_server.detection.detector import Candidate
from companion_server.detection.layer_index import LayerIndex
from companion_server.vision.glyph import Glyph


@dataclass(frozen=True, eq=False, kw_only=True)
class FoundIcon:
    box: Box
    """Around its ink."""
    layer: Layer | None
    confidence: float
    candidate: Candidate
    close_up: Pixels
    glyph: Glyph
    shares: NDArray[np.float32]
    """How strongly the encoder reads it as each concept."""


@dataclass(frozen=True)
class Detection:
    index: LayerIndex
    icons: tuple[FoundIcon, ...]
    """In reading order."""
