"""The dictionary of usage: how much likelier a drawing is beside a label than beside any other."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import msgspec
import numpy as np
from numpy.typing import NDArray

from companion_server.core.errors import reading_model
from companion_server.core.home import SHIPPED_MODELS
from companion_server.core.runtime import open_model
from companion_server.meaning.spelling import NO_WORD, word_ids
from companion_server.vision.concepts import NOT_ICONS, concepts
from companion_server.vision.encoder import Codes, Vectors

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

FOLDER = SHIPPED_MODELS / "dictionary"
TRUST_IN_READING = 0.5
"""More would sort the validation families' icons a little better, and blame more loose uses."""


class Calibration(msgspec.Struct, frozen=True):
    """Constants that were fitted on products that the dictionary had not seen."""

    damping: float
    """A longer label leaves more ways to draw it, so evidence against an icon is divided by its words to this power."""
    evidence: list[float]
    log_odds: list[float]
    """With `evidence`, the corners of the line from evidence to the odds of people reading the icon rightly."""
    misread: float
    """The semantics below which an icon is reported."""
    plainly_misread: float
    """The semantics below which the report is a warning where the function is well known."""


def damped(evidence: Vectors, words: Vectors | int, damping: float) -> Vectors:
    return np.where(evidence < 0, evidence / words**damping, evidence)


@dataclass(frozen=True)
class Dictionary:
    words: dict[str, int]
    word_vectors: NDArray[np.int8]
    word_scales: Vectors
    subjects: list[str]
    """What icons depict, the most used first."""
    examples: Vectors
    """A typical icon of each subject."""
    priors: Vectors
    """The logarithm of each subject's share of all the icons in use."""
    familiarity: Vectors
    """For each of the encoder's concepts, what its use in products earns it. 0 when they seldom use it."""
    calibration: Calibration
    labels: "InferenceSession"
    icons: "InferenceSession"

    def vectors_of(self, codes: Codes, subjects: Sequence[str]) -> Vectors:
        """Each icon's vector. Its subject is what its own set calls it, or empty.

        The encoder tells close drawings apart better than the tower does, so a nameless icon leans to its reading.
        """
        vectors = self._as_named(codes, subjects)
        if nameless := [row for row, subject in enumerate(subjects) if not subject]:
            unknown = codes.take(nameless)
            shares = concepts().shares(unknown.meaning)[:, : -len(NOT_ICONS)]
            as_read = self._as_named(unknown, [concepts().names[row] for row in shares.argmax(axis=1)])
            vectors[nameless] += TRUST_IN_READING * shares.max(axis=1, keepdims=True) * (as_read - vectors[nameless])
        return vectors

    def _as_named(self, codes: Codes, subjects: Sequence[str]) -> Vectors:
        feed = {"codes": np.hstack((codes.meaning, codes.look)), **self._spelt(subjects)}
        return self.icons.run(None, feed)[0]

    def senses_of(self, label: str, sentence: Vectors) -> tuple[Vectors, Vectors]:
        """A label's directions among the icons, and their log weights.

        `sentence` is the label's embedding, or zeros.
        """
        (senses,), (shares,) = self.labels.run(None, {"sentence": sentence[None], **self._spelt([label])})
        return senses, shares - log_sum_exp(senses @ self.examples.T + self.priors, axis=1)

    def _spelt(self, texts: Sequence[str]) -> dict[str, Vectors]:
        ids = np.array([word_ids(text, self.words) for text in texts])
        return {
            "words": self.word_vectors[ids] * self.word_scales[ids, None],
            "present": (ids != NO_WORD).astype(np.float32),
        }


def log_sum_exp(values: Vectors, axis: int) -> Vectors:
    """As SciPy's `logsumexp`, which takes longer to import than a whole check takes."""
    top = values.max(axis=axis, keepdims=True)
    return np.log(np.exp(values - top).sum(axis=axis)) + top.squeeze(axis)


@cache
def dictionary() -> Dictionary:
    with reading_model(FOLDER), np.load(FOLDER / "arrays.npz") as stored:
        return Dictionary(
            words={word: number for number, word in enumerate(stored["words"].item().decode().split("\n"))},
            word_vectors=stored["word_vectors"],
            word_scales=stored["word_scales"],
            subjects=stored["subjects"].item().decode().split("\n"),
            examples=stored["examples"].astype(np.float32),
            priors=stored["priors"],
            familiarity=stored["familiarity"],
            calibration=msgspec.json.decode((FOLDER / "calibration.json").read_bytes(), type=Calibration),
            labels=open_model(FOLDER / "labels.onnx"),
            icons=open_model(FOLDER / "icons.onnx"),
        )
