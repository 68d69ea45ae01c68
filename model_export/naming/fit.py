"""Fits a dozen weights by likelihood on some programs' and templates' icons, and measures them on the others'."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from scipy.optimize import minimize

from companion_server.core.home import SHIPPED_MODELS
from companion_server.detection.doubts import worth_asking
from companion_server.layout.naming import NameEvidence, doubt_of, evidence_of, likeliest, name_shares
from companion_server.vision import second_opinion
from companion_server.vision.encoder import Vectors
from companion_server.vision.ink import Ink
from companion_server.vision.vocabulary import vocabulary
from companion_server.vision.weights import Weights
from companion_server.vision.witnesses import lookalikes_of, with_lookalikes, with_opinions
from model_export.naming.samples import Sample

HELD_OUT = ("gimp", "backstrap", "stisla")
START = Weights(
    lookalikes=0,
    opinion=1,
    neutral_opinion=3,
    encoder_beside_opinion=1,
    overlooked=-9,
    variant=0.6,
    detector_class=0.35,
    layer_name=2.5,
    words=1.4,
    sharpness=1,
    bias=0,
    named=0.5,
)
"""`named` is a choice. `detector_class` stays: it is for phone screenshots, and these samples are indifferent to it."""
PULL_TO_START = 0.5
"""Few samples have a label that matters, or are variants. Without a pull, a handful would decide those weights."""
MISLABELLED = 1e-3
STALE_LAYERS = 0.1
"""No layers come with the samples. They get their right names, and this part the likeliest wrong one instead."""


class Material:
    """Some samples, with all that does not depend on the weights worked out once."""

    def __init__(self, samples: Sequence[Sample], cache: Path) -> None:
        self.samples, icons = samples, [sample.icon for sample in samples]
        self.evidence = evidence_of(icons, [sample.label for sample in samples], 1)
        self.unknown = [row for row, icon in enumerate(icons) if not icon.glyph.matches]
        self.lookalikes = np.stack([lookalikes_of(icons[row].glyph.fingerprint) for row in self.unknown])
        self.asked = [row for row, icon in enumerate(icons) if worth_asking([icon], 1)]
        names = np.load(SHIPPED_MODELS / second_opinion.NAMES_FILE).astype(np.float32)
        self.opinions = np.stack([_vector_of(icons[row].glyph.ink, cache) for row in self.asked]) @ names.T
        self.right = np.array([[*(name in one.names for name in vocabulary()), not one.names] for one in samples])

    def weighed(self, weights: Weights) -> list[NameEvidence]:
        """Without the second opinion, and with it."""
        alone = self.evidence.shares.copy()
        alone[self.unknown] = with_lookalikes(alone[self.unknown], self.lookalikes, weights)
        advised = alone.copy()
        advised[self.asked] = with_opinions(alone[self.asked], self.opinions, weights)
        return [self.evidence._replace(shares=shares) for shares in (alone, advised)]

    def surprise(self, evidence: NameEvidence, weights: Weights) -> float:
        return -float(np.log(name_shares(evidence, weights).sum(1, np.float64, where=self.right) + MISLABELLED).sum())

    def outcomes(self, shares: Vectors, weights: Weights) -> tuple[Vectors, Vectors]:
        """For each sample, whether its best name is right, and the probability given to that."""
        names, probabilities = zip(*likeliest(shares, weights), strict=True)
        right = [name in sample.names for name, sample in zip(names, self.samples, strict=True)]
        return np.array(right), np.array(probabilities)


def _vector_of(ink: Ink, cache: Path) -> Vectors:
    path = cache / f"{hashlib.sha256(ink.tobytes()).hexdigest()}.npy"
    if not path.exists():
        cache.mkdir(parents=True, exist_ok=True)
        np.save(path, second_opinion.picture_vectors([ink])[0])
    return np.load(path)


def fit(material: Material) -> Weights:
    def of_pixels(weights: Weights) -> float:
        return sum(material.surprise(evidence, weights) for evidence in material.weighed(weights)) / 2

    of_opinion = ("opinion", "neutral_opinion", "encoder_beside_opinion", "overlooked")
    weights = _best(START, ("lookalikes", *of_opinion, "variant", "words"), of_pixels)
    weighed = material.weighed(weights)
    shares = [name_shares(evidence, weights) for evidence in weighed]

    def of_probabilities(weights: Weights) -> float:
        right, probabilities = np.hstack([material.outcomes(one, weights) for one in shares])
        return -float(np.log(np.where(right, probabilities, 1 - probabilities) + MISLABELLED).sum()) / 2

    doubts = np.array([[doubt_of(sample.icon.glyph)] for sample in material.samples])
    layered = weighed[0]._replace(by_layer=_layer_names(material.right, shares[0]) * doubts)
    weights = _best(weights, ("layer_name",), lambda weights: material.surprise(layered, weights))
    return _best(weights, ("sharpness", "bias"), of_probabilities)


def _layer_names(right: Vectors, shares: Vectors) -> Vectors:
    is_stale = np.random.default_rng(0).random(len(right)) < STALE_LAYERS
    marks = np.where(is_stale[:, None], np.eye(right.shape[1])[np.where(right, 0, shares)[:, :-1].argmax(1)], right)
    marks[:, -1] = 0
    return marks.astype(np.float32)


def _best(start: Weights, fields: Sequence[str], loss: Callable[[Weights], float]) -> Weights:
    first = np.array([getattr(start, field) for field in fields])

    def at(values: Vectors) -> Weights:
        return replace(start, **dict(zip(fields, values.tolist(), strict=True)))

    found = minimize(
        lambda values: loss(at(values)) + PULL_TO_START * np.square(values - first).sum(),
        first,
        method="L-BFGS-B",
        bounds=[(0, 1) if field == "variant" else (None, None) for field in fields],
        options={"eps": 1e-3, "ftol": 1e-4},
    )
    return at(found.x.round(2))


def report(material: Material, weights: Weights) -> Iterator[str]:
    nameable = ~material.right[:, -1]
    yield f"{nameable.sum()} icons with a name and {(~nameable).sum()} with none; {len(material.asked)} are doubtful"
    stages = {"Encoder and identity": (material.evidence, START)}
    titles = "Fitted weights", "With the second opinion"
    stages |= {title: (evidence, weights) for title, evidence in zip(titles, material.weighed(weights), strict=True)}
    for title, (evidence, used) in stages.items():
        right, probabilities = material.outcomes(name_shares(evidence, used), used)
        named = probabilities >= used.named
        bands = np.digitize(probabilities, (0.25, 0.5, 0.75, 0.9))
        said = [f"{probabilities[bands == band].mean():.2f}: {right[bands == band].mean():.2f}" for band in set(bands)]
        yield (
            f"{title}: best name right {right[nameable].mean():.3f}, precision {right[named].mean():.3f}, "
            f"coverage {named[nameable].mean():.3f}; by probability {', '.join(said)}"
        )
