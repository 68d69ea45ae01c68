"""The rater: a curve that puts readings on McDougall's scale, and a small head that predicts familiarity."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.optimize import curve_fit
from scipy.special import expit
from scipy.stats import rankdata
from torch import Tensor, nn
from torch.nn import functional

from companion_server.core.home import SHIPPED_MODELS
from companion_server.rating.rater import features_of
from companion_server.rating.stored import RATER_FILE, unit
from companion_server.vision.concepts import concepts
from companion_server.vision.encoder import Vectors, encode
from companion_server.vision.ink import Ink, framed
from model_export.encoder import augment
from model_export.icons import corpus
from model_export.onnx_file import write_onnx
from model_export.rater.samples import as_coverage, coverage_at
from model_export.rater.usage import material_icons, table

DRAWN = 45_000
"""How many of the training icons stand for what the families draw."""
TAUGHT, BROKEN = 20_000, 4_000
HIDDEN = 256
STEPS, BATCH = 4000, 256

NOBODY = 0.005
"""The share that stands for "named by none of 40 people"."""
BEST = 4.75
"""For an icon that everybody would name rightly, which the norms lack. It leaves room for an audience's shift."""
BEYOND = 6
"""The power at which the curve bends towards that, above the norms' range."""
TAIL = 6.0
"""Below the norms' range, semantics sinks towards 1 with the logarithm of the share, so that no two shares tie."""


class Rater(nn.Module):
    def __init__(self, features: int, curve: tuple[float, float, float]) -> None:
        super().__init__()
        self.curve = curve
        self.head = nn.Sequential(
            nn.Linear(features, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, HIDDEN // 2), nn.ReLU(), nn.Linear(HIDDEN // 2, 1)
        )

    def familiarity(self, codes: Tensor) -> Tensor:
        return 1 + 4 * torch.sigmoid(self.head(codes * codes.shape[1] ** 0.5).squeeze(1))

    def forward(self, support: Tensor, codes: Tensor) -> tuple[Tensor, Tensor]:
        return _semantics(support, *self.curve), self.familiarity(codes)


def _semantics(support: Tensor, tail: float, rise: float, bend: float) -> Tensor:
    share = support + 1e-30
    return 1 + tail / (1 - share.log() / TAIL) + rise * share**bend + (BEST - 1 - tail - rise) * share**BEYOND


def run(work: Path, data: Path) -> None:
    torch.manual_seed(0)
    norms = list(table(data / "people" / "mcdougall-norms.csv"))
    agreement, closeness, familiarity = (
        np.array([float(row[column]) for row in norms])
        for column in ("concept_agreement_pct", "semantic_closeness", "familiarity")
    )
    curve, _ = curve_fit(
        lambda share, *curve: _semantics(torch.from_numpy(share), *curve).numpy(),
        np.maximum(agreement / 100, NOBODY),
        closeness,
        p0=(1.5, 1.5, 0.7),
    )
    features, ranks = _examples(corpus.load(work), _use_of_concepts(data))
    # The norms' symbols run from obscure to everyday, as icon sets do, so ranks carry over.
    targets = np.quantile(familiarity, ranks)
    rater = Rater(features.shape[1], tuple(curve.tolist()))
    _train(rater, torch.from_numpy(features), torch.from_numpy(targets).float())
    example = {"support": torch.ones(2), "codes": torch.from_numpy(features[:2])}
    write_onnx(rater, example, [{0: "icons"}, {0: "icons"}], ["semantics", "familiarity"], SHIPPED_MODELS / RATER_FILE)


def _examples(icons: corpus.Corpus, use_of_concepts: NDArray[np.float64]) -> tuple[Vectors, NDArray[np.float64]]:
    """Icons' codes, each with its rank in prevalence from 0 to 1.

    An icon keeps its rank when it is restyled, shrunk or put on a plate. A broken one is ranked afresh.
    """
    rng = np.random.default_rng(0)
    rows = rng.permutation(icons.rows("train"))[:DRAWN]
    drawn = _features(framed(coverage_at(icons, row)) for row in rows)
    worn = _features(augment.as_seen(icons.coverage[row], rng) for row in rows[:TAUGHT])
    broken = _features(framed(as_coverage(augment.broken(icons.coverage[row], rng))) for row in rows[:BROKEN])

    asked = unit(np.concatenate((drawn[:TAUGHT], broken)))
    families, use = icons.family[rows], use_of_concepts[icons.concept[rows]]
    own_families = np.concatenate((families[:TAUGHT], families[:BROKEN]))
    nearness, nearest_use = [], []
    for family in np.unique(families):
        similarities = asked @ unit(drawn[families == family]).T
        nearness.append(np.where(own_families == family, 0, similarities.max(axis=1)))
        nearest_use.append(use[families == family][similarities.argmax(axis=1)])

    # A family draws "something like it" when its nearest icon is among the best matches, whatever the encoder's scale.
    like, softness = np.quantile(nearness, 0.85), np.std(nearness) / 3
    prevalence = (np.array(nearest_use) * expit((np.array(nearness) - like) / softness)).sum(axis=0)
    ranks = np.searchsorted(np.sort(prevalence[:TAUGHT]), prevalence) / TAUGHT
    return np.concatenate((worn, drawn[:TAUGHT], broken)), np.concatenate((ranks[:TAUGHT], ranks))


def _features(inks: Iterator[Ink]) -> Vectors:
    batches = iter(lambda: list(islice(inks, 1024)), [])
    return np.concatenate([features_of(encode(np.stack(batch))) for batch in batches])


def _use_of_concepts(data: Path) -> NDArray[np.float64]:
    """From 0.2 for a subject that Material lacks to 1 for its most used."""
    popularity = np.zeros(len(concepts().names))
    for icon in material_icons(data):
        if icon.concept in concepts().rows:
            popularity[concepts().rows[icon.concept]] += icon.popularity
    return 0.2 + 0.8 * (rankdata(popularity, "min") / len(popularity)) ** 6


def _train(rater: Rater, features: Tensor, targets: Tensor) -> None:
    optimiser = torch.optim.AdamW(rater.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=STEPS)
    for _ in range(STEPS):
        batch = torch.randint(len(features), (BATCH,))
        # The noise keeps the score from turning on details as small as a stroke's weight.
        noisy = features[batch] + 0.012 * torch.randn(BATCH, features.shape[1])
        optimiser.zero_grad()
        functional.mse_loss(rater.familiarity(noisy), targets[batch]).backward()
        optimiser.step()
        schedule.step()
