"""What `python -m model_export rater` fits to the encoder, beside the rater itself."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import msgspec
import numpy as np
from numpy.typing import NDArray

from companion_server.errors import StoreError
from companion_server.home import SHIPPED_MODELS
from companion_server.vision.encoder import Vectors

RATER_FILE = "rater.onnx"
THRESHOLDS_FILE = "rater.json"
WORDS_FILE = "rater_words.npz"
REFERENCES_FILE = "references.npz"


class Thresholds(msgspec.Struct, frozen=True):
    confusable: float
    """The similarity from which two icons look alike."""
    weak_reading: float
    """The share below which an icon's strongest reading is weak."""


@contextmanager
def _shipped(file: str) -> Iterator[Path]:
    path = SHIPPED_MODELS / file
    try:
        yield path
    except (OSError, ValueError, KeyError, EOFError, BadZipFile, zlib.error, msgspec.DecodeError) as error:
        raise StoreError(f"The model {path} is missing or damaged; install Glyphwise again.") from error


@cache
def thresholds() -> Thresholds:
    with _shipped(THRESHOLDS_FILE) as path:
        return msgspec.json.decode(path.read_bytes(), type=Thresholds)


def stored_arrays(file: str, *names: str) -> list[NDArray[Any]]:
    with _shipped(file) as path, np.load(path) as stored:
        return [stored[name] for name in names]


def unit(vectors: NDArray[Any]) -> Vectors:
    """Rows of length 1. It also unpacks the vectors that are stored as bytes."""
    floats = vectors.astype(np.float32)
    return floats / np.maximum(np.linalg.norm(floats, axis=-1, keepdims=True), 1e-6)
