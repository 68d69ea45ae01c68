"""Sentence embeddings from MiniLM, which is downloaded rather than shipped."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from companion_server.core.download import Download, Part
from companion_server.core.errors import reading_model
from companion_server.core.runtime import open_model

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

DOWNLOAD = Download(
    title="language model",
    repository="Xenova/all-MiniLM-L6-v2",
    folder_name="minilm",
    parts=[
        Part("onnx/model_quantized.onnx", "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1", 22972370),
        Part("tokenizer.json", "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0", 711661),
    ],
    without_it="tips are a little less apt",
)
DIMENSIONS = 384
MAX_TOKENS = 128

fetch, ready, remove = DOWNLOAD.fetch, DOWNLOAD.ready, DOWNLOAD.remove


def allow_fetch() -> None:
    DOWNLOAD.may_fetch = True


@cache
def _model(folder: Path) -> tuple["Tokenizer", "InferenceSession"]:
    from tokenizers import Tokenizer

    with reading_model(folder, remedy="run `glyphwise setup`"):
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        session = open_model(folder / "model_quantized.onnx")
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    return tokenizer, session


def embed(texts: Sequence[str]) -> NDArray[np.float32]:
    """A unit vector for each text.

    Each text runs alone, as an int8 model's result depends on what else is in the batch.
    """
    tokenizer, session = _model(DOWNLOAD.folder)
    vectors = np.empty((len(texts), DIMENSIONS), np.float32)
    for row, text in enumerate(texts):
        ids = np.array([tokenizer.encode(text).ids], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = session.run(None, feed)[0][0].mean(axis=0)
        vectors[row] = mean / np.linalg.norm(mean)
    return vectors
