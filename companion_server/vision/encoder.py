"""The icon encoder: one trunk, with an embedding of what an icon means and a Siamese one of how it looks."""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from companion_server.core.home import SHIPPED_MODELS
from companion_server.core.runtime import open_model
from companion_server.vision.ink import Inks

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

Vectors = NDArray[np.float32]
BATCH = 64


@dataclass(frozen=True)
class Codes:
    """The encoder's unit vectors, a row for each icon."""

    meaning: Vectors
    """What an icon means, in the space of `concepts`: a bin with a lid and one without lie together."""
    look: Vectors
    """How an icon looks. The dot product of two is their visual similarity."""

    def __len__(self) -> int:
        return len(self.meaning)

    def take(self, rows: list[int]) -> "Codes":
        return Codes(self.meaning[rows], self.look[rows])


@cache
def _model() -> "InferenceSession":
    return open_model(SHIPPED_MODELS / "encoder.onnx", on_every_core=True)


def encode(inks: Inks) -> Codes:
    if not len(inks):
        return Codes(*(np.empty((0, output.shape[1]), np.float32) for output in _model().get_outputs()))
    batches = [_model().run(None, {"ink": inks[start : start + BATCH]}) for start in range(0, len(inks), BATCH)]
    return Codes(*(np.concatenate(parts) for parts in zip(*batches, strict=True)))
