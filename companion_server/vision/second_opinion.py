"""SigLIP 2's vision tower, which learnt from photographs and so errs on other drawings than the encoder does."""

import threading
from collections.abc import Sequence
from functools import cache
from math import prod
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from companion_server.core.download import Download, Part
from companion_server.core.errors import reading_model
from companion_server.core.home import SHIPPED_MODELS
from companion_server.core.remembering import Memory, digest
from companion_server.core.runtime import open_model
from companion_server.vision.encoder import Vectors
from companion_server.vision.ink import INK_PX, Ink

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

TOWER = Part(
    "model.safetensors",
    "18961e504f32bb65c0c1bb0ae3d0b23b7b2d587c733644d3df1be655b4a52fb5",
    size=371_536_896,
    start=1_129_264_008,
)
DOWNLOAD = Download(
    title="picture model",
    repository="google/siglip2-base-patch16-224",
    folder_name="siglip2",
    parts=[TOWER],
    without_it="fewer custom, shaded and very small icons are named",
)
GRAPH_FILE, NAMES_FILE = "second-opinion.onnx", "second-opinion.npy"
PADDING_PX = 5
BATCH = 4

_opinions: Memory[Vectors] = Memory(512)
_one_at_a_time = threading.Lock()
"""A check that overtakes another after an edit waits for that one's opinions, which are mostly its own too."""


def opinions_on(inks: Sequence[Ink]) -> list[Vectors]:
    """For each drawing, its cosine with each of the vocabulary's names. `DOWNLOAD` must be there."""
    with _one_at_a_time:
        return _opinions.each([*map(digest, inks)], inks, lambda new: [*picture_vectors(new) @ _names().T])


def picture_vectors(inks: Sequence[Ink]) -> Vectors:
    """The weights are inputs of the graph, mapped for this call alone, so they take no memory at rest."""
    pictures, *weights = _graph().get_inputs()
    path = DOWNLOAD.path_of(TOWER)
    with reading_model(path, remedy="run `glyphwise setup`"):
        ends = np.cumsum([prod(weight.shape) for weight in weights])
        stored = np.split(np.memmap(path, np.float32, "r", shape=int(ends[-1])), ends[:-1])
    feed = {weight.name: values.reshape(weight.shape) for weight, values in zip(weights, stored, strict=True)}
    drawn = np.stack([_black_on_white(ink, pictures.shape[-1]) for ink in inks])[:, None]
    batches = np.split(drawn, range(BATCH, len(drawn), BATCH))
    return np.concatenate([_graph().run(None, {pictures.name: batch, **feed})[0] for batch in batches])


def try_out() -> None:
    picture_vectors([np.eye(INK_PX, dtype=np.float32)])


def _black_on_white(ink: Ink, side_px: int) -> Vectors:
    enlarged = Image.fromarray(np.pad(ink, PADDING_PX)).resize((side_px, side_px), Image.Resampling.BICUBIC)
    return 1 - 2 * np.asarray(enlarged).clip(0, 1)


@cache
def _graph() -> "InferenceSession":
    return open_model(SHIPPED_MODELS / GRAPH_FILE, on_every_core=True)


@cache
def _names() -> Vectors:
    with reading_model(SHIPPED_MODELS / NAMES_FILE):
        return np.load(SHIPPED_MODELS / NAMES_FILE).astype(np.float32)
