"""Weighs the encoder's readings of unknown drawings with what else can be told from their pixels."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from companion_server.vision.concepts import NOT_ICONS, concepts
from companion_server.vision.encoder import Vectors
from companion_server.vision.identity import Probe, index
from companion_server.vision.set_names import base_of, subject_of
from companion_server.vision.vocabulary import vocabulary
from companion_server.vision.weights import Weights

MOST_VOTERS = 12


def lookalikes_of(fingerprint: Vectors) -> Vectors:
    """For each of the vocabulary's names, its share of the nearest public icons, which count less the further off."""
    rows, distances = index().near(Probe.rigid(fingerprint))
    nearest = np.argsort(distances)[:MOST_VOTERS]
    voters = map(index().match, rows[nearest].tolist(), distances[nearest].tolist())
    names = [_name_row(subject_of(voter.set.prefix, voter.name) or voter.subject) for voter in voters]
    closeness = np.minimum(index().manifest.near_copy / np.maximum(distances[nearest], 1e-6), 1)
    votes = np.bincount(names, closeness / MOST_VOTERS, len(vocabulary()) + 1)
    return votes[:-1].astype(np.float32)


def with_lookalikes(shares: Vectors, lookalikes: Vectors, weights: Weights) -> Vectors:
    return _reweighed(shares, np.float32(weights.lookalikes) * np.sqrt(lookalikes))


def with_opinions(shares: Vectors, opinions: Vectors, weights: Weights) -> Vectors:
    """The sum of both models' log-odds. SigLIP 2 finds some drawings like everything, so its mean is taken off."""
    shares = shares.copy()
    shares[:, : len(vocabulary())] += np.exp(weights.overlooked)
    encoder = np.log(by_name(shares) + 1e-12)
    tempering = (weights.encoder_beside_opinion - 1) * (encoder[:, :-1] - encoder[:, -1:])
    above_mean = 100 * (opinions - opinions.mean(axis=1, keepdims=True))
    return _reweighed(shares, tempering + weights.opinion * (above_mean - weights.neutral_opinion))


def by_name(shares: Vectors) -> Vectors:
    """Icons x the vocabulary's names, each with its variants, then all that the vocabulary has no name for."""
    order = np.argsort(_name_rows(), kind="stable")
    starts = np.searchsorted(_name_rows()[order], range(len(vocabulary()) + 1))
    return np.add.reduceat(shares[:, order], starts, axis=1)


def _reweighed(shares: Vectors, log_odds_of_names: Vectors) -> Vectors:
    log_odds = np.pad(log_odds_of_names, ((0, 0), (0, 1)))
    odds = shares * np.exp(log_odds - log_odds.max(axis=1, keepdims=True))[:, _name_rows()]
    return odds / odds.sum(axis=1, keepdims=True)


@cache
def _name_rows() -> NDArray[np.intp]:
    """For each concept, the row of the vocabulary's name that it counts for."""
    return np.array([*map(_name_row, concepts().names[: -len(NOT_ICONS)]), *[len(vocabulary())] * len(NOT_ICONS)])


def _name_row(subject: str) -> int:
    name = subject if subject in vocabulary() else base_of(subject)
    return concepts().rows[name] if name else len(vocabulary())
