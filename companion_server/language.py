"""Sentence embeddings from MiniLM, the one model that is downloaded rather than shipped."""

import hashlib
import shutil
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from companion_server.errors import StoreError
from companion_server.home import home
from companion_server.vision.runtime import open_model

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
SHA256 = {
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
DIMENSIONS = 384


def _local(name: str) -> Path:
    return home() / "minilm" / Path(name).name


def available() -> bool:
    return all(_local(name).exists() for name in SHA256)


def fetch() -> None:
    from huggingface_hub import hf_hub_download

    for name, digest in SHA256.items():
        if _local(name).exists():
            continue
        downloaded = Path(hf_hub_download(REPOSITORY, name))
        if hashlib.sha256(downloaded.read_bytes()).hexdigest() != digest:
            raise StoreError(f"{downloaded} is not the file that Glyphwise expects; delete it and try again.")
        _local(name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(downloaded, _local(name))


@cache
def _model() -> tuple["Tokenizer", "InferenceSession"]:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(_local("tokenizer.json")))
    tokenizer.no_padding()
    return tokenizer, open_model(_local("model_quantized.onnx"))


def embed(texts: Sequence[str]) -> NDArray[np.float32]:
    """Unit vectors. Each text runs alone, as an int8 model's result depends on what else is in the batch."""
    tokenizer, session = _model()
    vectors = np.empty((len(texts), DIMENSIONS), np.float32)
    for row, text in enumerate(texts):
        ids = np.array([tokenizer.encode(text).ids], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = session.run(None, feed)[0][0].mean(axis=0)
        vectors[row] = mean / np.linalg.norm(mean)
    return vectors
