"""Exports the encoder and its concepts, with shares calibrated on the validation families."""

from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from companion_server.vision.concepts import CONCEPTS_FILE
from companion_server.vision.ink import INK_PX
from model_export.encoder.train import new_network
from model_export.icons import corpus
from model_export.onnx_file import write_onnx
from model_export.training import load_weights


@torch.no_grad()
def export(work: Path, checkpoint: Path, models: Path) -> None:
    icons = corpus.load(work)
    network = new_network(icons.concepts)
    load_weights(network, checkpoint)

    rows = icons.rows("validation")
    logits = network.space(
        torch.cat([network.encoder(inks)[0] for inks in torch.from_numpy(icons.inks(rows)).split(256)])
    )
    truth = torch.from_numpy(icons.concept[rows])
    softening = min(np.arange(0.6, 1.3, 0.05), key=lambda factor: functional.cross_entropy(logits * factor, truth))

    example = {"ink": torch.zeros(2, INK_PX, INK_PX)}
    write_onnx(network.encoder, example, [{0: "icons"}], ["meaning", "look"], models / "encoder.onnx")
    np.savez_compressed(
        models / CONCEPTS_FILE,
        names=icons.concepts,
        vectors=network.space.vectors().half().numpy(),
        priors=(network.space.priors * float(softening)).numpy(),
        sharpness=network.space.log_sharpness.exp().item() * softening,
    )
