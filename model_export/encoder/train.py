"""Trains the encoder: icons against their names, and two views of one icon against each other."""

from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from companion_server.text import language
from companion_server.vision.vocabulary import vocabulary
from model_export import training
from model_export.encoder import augment
from model_export.encoder.crops import load_crops
from model_export.encoder.network import EncoderWithConcepts
from model_export.icons import corpus

ICONS, TWINS, SCRIBBLES, CROPS = 192, 24, 8, 32
"""The make-up of a batch. Twins are second views of its first icons."""


def new_network(concepts: list[str]) -> EncoderWithConcepts:
    language.fetch()
    return EncoderWithConcepts(torch.from_numpy(language.embed(concepts)))


class Samples:
    def __init__(self, work: Path) -> None:
        self.icons, self.crops = corpus.load(work), load_crops(work)
        self.rows = self.icons.rows("train")
        concepts = self.icons.concept[self.rows]
        # Evens out the concepts part of the way, then favours those that interfaces use most.
        weights = np.bincount(concepts)[concepts] ** -0.25
        weights[concepts < len(vocabulary())] *= 2.2
        weights[np.isin(concepts, [row for row, term in enumerate(vocabulary().values()) if term.class_])] *= 1.5
        self.cumulative = np.cumsum(weights / weights.sum())

    def __call__(self, rng: Generator) -> training.Batch:
        rows = self.rows[np.searchsorted(self.cumulative[:-1], rng.random(ICONS + SCRIBBLES))]
        drawn = self.icons.coverage[rows]
        twins = [augment.erased(icon, rng, 12) if rng.random() < 0.3 else icon for icon in drawn[:TWINS]]
        crops = np.searchsorted(self.crops.cumulative_weight[:-1], rng.random(CROPS))
        inks = [
            *(augment.on_screen(augment.restyled(icon, rng), rng) for icon in (*twins, *drawn[:TWINS])),
            *(augment.as_seen(icon, rng) for icon in drawn[TWINS:ICONS]),
            *(augment.on_screen(augment.broken(icon, rng), rng) for icon in drawn[ICONS:]),
            *(self.crops.ink[crops] / np.float32(255)),
        ]
        named = self.icons.concept[rows]
        scribbles = [self.icons.concepts.index("scribble")] * SCRIBBLES
        concept = np.concatenate((named[:TWINS], named[:ICONS], scribbles, self.crops.concept[crops]))
        return {"ink": np.stack(inks), "concept": concept}


def train(work: Path, run: training.Run) -> None:
    samples = Samples(work)
    network = new_network(samples.icons.concepts)

    def losses(batch: dict[str, Tensor]) -> dict[str, Tensor]:
        meaning, look = network.encoder(batch["ink"])
        names = functional.cross_entropy(network.space(meaning), batch["concept"], label_smoothing=0.01)
        with torch.autocast("cpu", enabled=False):
            return {"names": names, **_look_losses(look, meaning.detach(), batch["ink"])}

    training.train(network, samples, losses, run)


def _look_losses(look: Tensor, meaning: Tensor, ink: Tensor) -> dict[str, Tensor]:
    """The contrastive loss makes twins nearest; the graded one keeps near misses nearer than strangers."""
    similarity = look @ look.T
    others = similarity[: 2 * TWINS].masked_fill(torch.eye(2 * TWINS, len(look), dtype=torch.bool), -1)
    twins = functional.cross_entropy(others / 0.1, torch.arange(2 * TWINS).roll(TWINS))
    likeness = 0.6 * _edge_likeness(ink) + 0.4 * meaning @ meaning.T
    return {"twins": 0.15 * twins, "graded": 12 * functional.mse_loss(similarity, likeness)}


def _edge_likeness(ink: Tensor) -> Tensor:
    """Correlation of coarse maps of edge direction, which stroke weight and fill barely change."""
    soft = functional.avg_pool2d(ink.unsqueeze(1), 2)
    down, across = torch.gradient(soft, dim=(2, 3))
    edges = torch.cat((across, down, (across + down) * 0.707, (across - down) * 0.707), 1).abs()
    edges = (edges - 0.8 * edges.mean(1, keepdim=True)).relu()
    maps = functional.avg_pool2d(edges, 6, 4, 1).sqrt().flatten(1)
    maps = functional.normalize(maps - maps.mean(0))
    return maps @ maps.T
