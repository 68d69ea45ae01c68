"""Sentence embeddings from MiniLM, the one model that is downloaded rather than shipped."""

import hashlib
import os
import shutil
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from companion_server.core.errors import InputError, StoreError, reading_model
from companion_server.core.home import home
from companion_server.core.runtime import open_model

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
SHA256 = {
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
DIMENSIONS = 384
MAX_TOKENS = 128

_may_fetch = False


def _folder() -> Path:
    return home() / "minilm"


def _local(name: str) -> Path:
    return _folder() / Path(name).name


def available() -> bool:
    return all(_local(name).exists() for name in SHA256)


def fetch(source: Path | None = None) -> None:
    """Puts the model in the home, from its hub or from a folder that holds the hub's files. Whole copies are kept."""
    try:
        _folder().mkdir(parents=True, exist_ok=True)
        _attempt_mark().touch()
        for name, digest in SHA256.items():
            if not _local(name).exists() or _digest_of(_local(name)) != digest:
                _install(_find_in(source, name) if source else _download(name), name)
    except OSError as error:
        raise StoreError(f"The language model cannot be put in {_folder()}: {error.strerror}.") from error
    finally:
        shutil.rmtree(_download_folder(), ignore_errors=True)


def remove() -> None:
    shutil.rmtree(_folder(), ignore_errors=True)


def allow_fetch() -> None:
    """Lets `ready` download the model. Commands call this; the server never does."""
    global _may_fetch
    _may_fetch = True


def ready() -> bool:
    """For code that is about to embed and can do without. After one attempt, only `fetch` goes online again."""
    global _may_fetch
    if _may_fetch and not available() and not _attempt_mark().exists():
        _may_fetch = False
        print("Fetching the language model (23 MB), once.", file=sys.stderr)
        try:
            fetch()
        except StoreError as error:
            print(f"{error} Tips work without it, a little less well; `glyphwise setup` tries again.", file=sys.stderr)
    return available()


def _attempt_mark() -> Path:
    return _folder() / "fetch-attempted"


def _download_folder() -> Path:
    return _folder() / f"download-{os.getpid()}"


def _install(found: Path, name: str) -> None:
    if _digest_of(found) != SHA256[name]:
        raise StoreError(f"{found} is not the file of {REPOSITORY} that Glyphwise expects; fetch it again.")
    unfinished = _local(name).with_suffix(f".{os.getpid()}.part")
    shutil.copyfile(found, unfinished)
    unfinished.replace(_local(name))


def _digest_of(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _find_in(folder: Path, name: str) -> Path:
    for path in (folder / name, folder / Path(name).name):
        if path.is_file():
            return path
    raise InputError(f"{folder} does not hold {name} of {REPOSITORY}.")


def _download(name: str) -> Path:
    """Never into the hub's cache: a copy there would outlive `remove`, and on Windows it asks for an administrator."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(REPOSITORY, name)
    if isinstance(cached, str) and _digest_of(Path(cached)) == SHA256[name]:
        return Path(cached)
    try:
        return Path(hf_hub_download(REPOSITORY, name, local_dir=_download_folder(), token=False))
    except Exception as error:  # The hub's client lets the errors of its HTTP and storage libraries through.
        raise StoreError(f"{REPOSITORY} could not be downloaded ({type(error).__name__}).") from error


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
    """Unit vectors. Each text runs alone, as an int8 model's result depends on what else is in the batch."""
    tokenizer, session = _model(_folder())
    vectors = np.empty((len(texts), DIMENSIONS), np.float32)
    for row, text in enumerate(texts):
        ids = np.array([tokenizer.encode(text).ids], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = session.run(None, feed)[0][0].mean(axis=0)
        vectors[row] = mean / np.linalg.norm(mean)
    return vectors
