"""Writes what the wheel holds of SigLIP 2."""

from pathlib import Path

import numpy as np
from huggingface_hub import snapshot_download

from companion_server.vision.second_opinion import DOWNLOAD, GRAPH_FILE, NAMES_FILE, TOWER
from model_export.naming.prompts import name_vectors, phrases_by_name, text_vectors
from model_export.naming.tower import tower, weight_shapes

SIDE_PX = 224
"""At 160 it takes half the time, and gains half as much."""


def export_second_opinion(out: Path) -> None:
    checkpoint = Path(snapshot_download(DOWNLOAD.repository))
    (out / GRAPH_FILE).write_bytes(tower(weight_shapes(checkpoint / TOWER.name), SIDE_PX).SerializeToString())
    phrases = [phrase for own in phrases_by_name().values() for phrase in own]
    np.save(out / NAMES_FILE, name_vectors(text_vectors(checkpoint, phrases)).astype(np.float16))
