"""What `python -m model_export rater` fits to the encoder, beside the rater itself."""

from functools import cache
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from companion_server.core.errors import reading_model
from companion_server.core.home import SHIPPED_MODELS
from companion_server.vision.encoder import Vectors

RATER_FILE = "rater.onnx"
THRESHOLDS_FILE = "rater.json"
REFERENCES_FILE = "references.npz"


class RatingThresholds(msgspec.Struct, frozen=True):
    confusable: float
    """The similarity from which two icons look alike."""


@cache
def thresholds() -> RatingThresholds:
    path = SHIPPED_MODELS / THRESHOLDS_FILE
    with reading_model(path):
        return msgspec.json.decode(path.read_bytes(), type=RatingThresholds)


def stored_arrays(file: str, *names: str) -> list[NDArray[Any]]:
    path = SHIPPED_MODELS / file
    with reading_model(path), np.load(path) as stored:
        return [stored[name] for name in names]


def unit(vectors: NDArray[Any]) -> Vectors:
    """Rows of length 1. It also unpacks the vectors that are stored as bytes."""
    floats = vectors.astype(np.float32)
    return floats / np.maximum(np.linalg.norm(floats, axis=-1, keepdims=True), 1e-6)
