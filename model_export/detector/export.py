"""Exports the detector with its decoding, so that it returns boxes rather than maps."""

import json
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.export import Dim
from torch.nn import functional

from companion_server.detection.tree_map import STRIDE, WORDS_PER_LAYER
from model_export.detector.network import Detector
from model_export.detector.samples import known_words
from model_export.detector.train import new_network
from model_export.onnx_file import write_onnx
from model_export.training import load_weights

FAINTEST_PEAK = 0.05


class Decoded(nn.Module):
    def __init__(self, detector: Detector) -> None:
        super().__init__()
        self.detector = detector

    def forward(self, pixels: Tensor, words: Tensor, corners: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        maps, fine, middle = self.detector(pixels.unsqueeze(0), words, corners)
        heat = maps[:, :1].sigmoid()
        peaks = (heat == functional.max_pool2d(heat, 3, 1, 1)) & (heat > FAINTEST_PEAK)
        picture, _, row, column = peaks.nonzero().unbind(1)
        found = maps[picture, :, row, column]
        centre, size = (torch.stack((column, row), 1) + found[:, 1:3]) * STRIDE, found[:, 3:].exp()
        classes = self.detector.classify(fine, middle, picture, row, column).softmax(1)
        return torch.cat((centre - size / 2, size), 1), found[:, 0].sigmoid(), classes


def export(work: Path, checkpoint: Path, models: Path) -> None:
    network = new_network()
    load_weights(network, checkpoint)
    example = {
        "pixels": torch.zeros(128, 96, 3, dtype=torch.uint8),
        "words": torch.zeros(7, WORDS_PER_LAYER, dtype=torch.int64),
        "corners": torch.zeros(7, 4, dtype=torch.int64),
    }
    layers = Dim("layers")
    shapes = [{0: 16 * Dim("rows", min=2), 1: 16 * Dim("columns", min=2)}, {0: layers}, {0: layers}]
    write_onnx(Decoded(network), example, shapes, ["boxes", "heat", "classes"], models / "detector.onnx")
    (models / "detector-words.json").write_text(json.dumps(known_words()), encoding="utf-8")
