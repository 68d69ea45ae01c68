"""The detector's files."""

from functools import cache
from typing import TYPE_CHECKING, TypeVar

import msgspec

from companion_server.core.errors import reading_model
from companion_server.core.home import SHIPPED_MODELS
from companion_server.core.runtime import open_model

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

T = TypeVar("T")


class Thresholds(msgspec.Struct, frozen=True):
    """Limits that are set on validation screens, and versioned with the weights."""

    found: float
    """The least confidence at which an icon is reported."""


@cache
def network() -> "InferenceSession":
    return open_model(SHIPPED_MODELS / "detector.onnx", on_every_core=True)


@cache
def thresholds() -> Thresholds:
    return _read("detector.json", Thresholds)


@cache
def known_words() -> dict[str, int]:
    return _read("detector-words.json", dict[str, int])


def _read(name: str, kind: type[T]) -> T:
    path = SHIPPED_MODELS / name
    with reading_model(path):
        return msgspec.json.decode(path.read_bytes(), type=kind)
