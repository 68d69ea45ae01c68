"""Sets the thresholds on the validation families."""

from pathlib import Path

import msgspec
import numpy as np

from companion_server.core.home import SHIPPED_MODELS
from companion_server.rating.likeness import at_size
from companion_server.rating.stored import THRESHOLDS_FILE, RatingThresholds
from companion_server.vision.encoder import Vectors, encode
from companion_server.vision.ink import Ink, framed
from model_export.icons import corpus
from model_export.rater.edits import near_copy
from model_export.rater.samples import SET_SIZE, coverage_at, everyday_rows, everyday_sets

SIZE_PX = 24
PAIRS_A_SET = 0.2
MISSED_COPIES = 0.02


def run(work: Path, data: Path) -> None:
    icons, rng = corpus.load(work), np.random.default_rng(0)
    rows = everyday_rows(icons, "validation")
    originals = as_used([coverage_at(icons, row) for row in rows])
    copies = as_used([near_copy(coverage_at(icons, row), rng) for row in rows])
    sets = np.stack([originals[np.searchsorted(rows, drawn)] for drawn in everyday_sets(icons, "validation", rng, 20)])
    strangers = (sets @ sets.transpose(0, 2, 1))[:, *np.triu_indices(SET_SIZE, 1)]
    # Halfway between the closest that good sets come and the furthest that near-copies stray.
    closest = np.quantile(strangers, 1 - PAIRS_A_SET / strangers.shape[1])
    furthest = np.quantile((originals * copies).sum(axis=1), MISSED_COPIES)

    thresholds = RatingThresholds(round(float(closest + furthest) / 2, 3))
    (SHIPPED_MODELS / THRESHOLDS_FILE).write_bytes(msgspec.json.encode(thresholds) + b"\n")


def as_used(coverages: list[Ink]) -> Vectors:
    """The vectors by which `compare` judges similarity at its default size."""
    return encode(np.stack([at_size(framed(coverage), SIZE_PX) for coverage in coverages])).look
