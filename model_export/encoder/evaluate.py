"""How often the shipped encoder names icons of held-out families as their authors did."""

from pathlib import Path

import click
import numpy as np

from companion_server.vision.concepts import concepts
from companion_server.vision.encoder import encode
from companion_server.vision.ink import Inks
from companion_server.vision.vocabulary import vocabulary
from model_export.encoder.augment import as_seen
from model_export.icons import corpus


def evaluate(work: Path) -> None:
    icons, rng = corpus.load(work), np.random.default_rng(0)
    for split in ("validation", "test"):
        rows = icons.rows(split)
        rows = rng.permutation(rows[icons.concept[rows] < len(vocabulary())])[:4000]
        worn = np.stack([as_seen(icons.coverage[row], rng) for row in rows])
        for state, inks in (("sharp", icons.inks(rows)), ("as on screens", worn)):
            click.echo(f"{split} families, {state}: {_accuracy(inks, icons.concept[rows])}")


def _accuracy(inks: Inks, truth: np.ndarray) -> str:
    shares = concepts().shares(encode(inks).meaning)[:, : len(vocabulary())]
    ranks = (shares > np.take_along_axis(shares, truth[:, None], 1)).sum(axis=1)
    return f"{len(truth)} icons, top-1 {np.mean(ranks < 1):.3f}, top-5 {np.mean(ranks < 5):.3f}"
