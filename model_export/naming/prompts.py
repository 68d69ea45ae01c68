"""SigLIP 2's text vectors of the vocabulary's names."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion_server.vision.vocabulary import vocabulary

TOKENS = 64
"""It was trained on texts padded to this length, and reads the last position."""


def phrases_by_name() -> dict[str, list[str]]:
    """A name may say what an icon does, as "save". Its first alias in other words says what it shows."""
    phrases = {}
    for name, term in vocabulary().items():
        others = [alias for alias in term.drawn_as if not set(name.split()) <= set(alias.split())]
        phrases[name] = [name, *others[:1]]
    return phrases


def text_vectors(checkpoint: Path, phrases: list[str]) -> NDArray[np.float32]:
    import torch
    from tokenizers import Tokenizer
    from transformers import SiglipTextModel

    tokenizer = Tokenizer.from_file(str(checkpoint / "tokenizer.json"))
    tokenizer.enable_padding(length=TOKENS)
    model = SiglipTextModel.from_pretrained(checkpoint).eval()
    ids = torch.tensor([text.ids for text in tokenizer.encode_batch([f"{phrase} icon" for phrase in phrases])])
    with torch.inference_mode():
        vectors = torch.cat([model(input_ids=batch).pooler_output for batch in ids.split(16)])
    return torch.nn.functional.normalize(vectors).numpy()


def name_vectors(phrase_vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """The mean direction of each name's phrases."""
    counts = [len(phrases) for phrases in phrases_by_name().values()]
    sums = np.add.reduceat(phrase_vectors, np.cumsum([0, *counts[:-1]]))
    return sums / np.linalg.norm(sums, axis=1, keepdims=True)
