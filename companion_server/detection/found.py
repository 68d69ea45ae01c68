"""What detection returns."""

from dataclasses import dataclass

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Pixels
from companion_server.detection.detector import Candidate
from companion_server.detection.layer_index import LayerIndex
from companion_server.vision.glyph import Glyph


@dataclass(frozen=True, eq=False, kw_only=True)
class FoundIcon:
    box: Box
    """The box around the icon's ink."""
    layer: Layer | None
    confidence: float
    candidate: Candidate
    close_up: Pixels
    glyph: Glyph


@dataclass(frozen=True)
class Detection:
    index: LayerIndex
    icons: tuple[FoundIcon, ...]
    """The icons, in reading order."""
    doubts: tuple[list[int], ...] = ()
    """The rows of each drawing that has yet to get its second opinion."""
