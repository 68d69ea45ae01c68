"""Trains the detector with CenterNet's losses."""

from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from companion_server.vision.vocabulary import paper_classes
from model_export import training
from model_export.detector.network import Detector
from model_export.detector.samples import Samples, known_words


def new_network() -> Detector:
    return Detector(max(known_words().values()) + 1, len(paper_classes()) + 1)


def train(work: Path, run: training.Run) -> None:
    network = new_network()

    def losses(batch: dict[str, Tensor]) -> dict[str, Tensor]:
        maps, fine, middle = network(batch["pixels"], batch["words"], batch["corners"])
        centres = batch["centres"]
        picture, row, column = centres[:, :3].long().T
        classes = network.classify(fine, middle, picture, row, column).float()
        return {
            "heat": _focal_loss(maps[:, 0], batch) / len(centres),
            "box": 2 * functional.l1_loss(maps[picture, 1:, row, column], centres[:, 3:7]),
            "class": 0.3 * functional.cross_entropy(classes, centres[:, 7].long()),
        }

    training.train(network, Samples(work), losses, run)


def _focal_loss(logits: Tensor, batch: dict[str, Tensor]) -> Tensor:
    heat, predicted = batch["heat"], logits.sigmoid()
    missed = -functional.logsigmoid(logits) * (1 - predicted) ** 2
    false = -functional.logsigmoid(-logits) * predicted**2 * (1 - heat) ** 4 * batch["counted"]
    return torch.where(heat == 1, missed, false).sum()
