"""Trains the dictionary to pick each label's own icon out of a batch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from tqdm import trange

from companion_server.meaning.spelling import NO_WORD
from model_export.dictionary.lessons import Lessons
from model_export.dictionary.network import Dictionary
from model_export.dictionary.pairs import Source

BATCH = 384
SHARES: dict[Source, float] = {
    "product": 0.08,
    "written by label": 0.41,
    "written by icon": 0.25,
    "tag": 0.17,
    "name": 0.07,
    "vocabulary": 0.02,
}
WITHOUT_SENTENCE = 0.2
"""Of the labels, so that the dictionary also works when the language model was never fetched."""
WITHOUT_NAME = 0.4
"""Of the icons, so that it also knows drawings that are in no set."""
WITHOUT_WORD = 0.1
"""Of the labels' words, so that a label that nobody listed is read from its parts."""
CODE_NOISE, SENTENCE_NOISE = 0.035, 0.02
TEACHERS_SAY = 0.8
"""Against the pair's own icon. They know which other icons of the batch would do. A product's pair needs no teacher."""


class Stage(NamedTuple):
    steps: int
    rate: float
    dropout: float


TEACHER, PUPIL, LAST = Stage(6000, 3e-3, 0.3), Stage(5000, 2e-3, 0.1), Stage(700, 7e-4, 0.1)


def chances_of(lessons: Lessons, allowed: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Of each pair being drawn."""
    chances = np.array([pair.weight for pair in lessons.pairs]) * allowed
    sources = np.array([pair.source for pair in lessons.pairs])
    for source, share in SHARES.items():
        chances[sources == source] *= share / chances[sources == source].sum()
    return chances / chances.sum()


def train(
    network: Dictionary,
    lessons: Lessons,
    chances: NDArray[np.float64],
    stage: Stage,
    teachers: Sequence[Dictionary] = (),
) -> None:
    cumulative = np.cumsum(chances)
    teachers_say = torch.tensor([TEACHERS_SAY * (not pair.product) for pair in lessons.pairs])
    shared = [weight for weight in network.parameters() if weight is not network.own.weight]
    groups = [{"params": weights} for weights in (shared, [network.own.weight])]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser,
        [stage.rate, 3 * stage.rate],
        stage.steps,
        pct_start=0.06,
        anneal_strategy="linear",
        cycle_momentum=False,
    )
    for layer in network.train().modules():
        if isinstance(layer, nn.Dropout):
            layer.p = stage.dropout
    for _ in trange(stage.steps, desc="Training", mininterval=20):
        pairs = cumulative.searchsorted(torch.rand(BATCH, dtype=torch.float64).numpy()).clip(max=len(chances) - 1)
        batch, wanted = _batch_of(lessons, pairs), torch.eye(BATCH)
        with torch.autocast("cpu", torch.bfloat16):
            picks = network(*batch)
            if teachers:
                with torch.no_grad():
                    taught = torch.stack([teacher(*batch) for teacher in teachers]).mean(0)
                wanted = wanted.lerp(taught, teachers_say[pairs, None])
        optimiser.zero_grad()
        (-(wanted * (picks + 1e-12).log()).sum(1).mean()).backward()
        optimiser.step()
        schedule.step()
    network.eval()


def _batch_of(lessons: Lessons, pairs: NDArray[np.intp]) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    drawings = lessons.choices[pairs, torch.randint(lessons.choices.shape[1], (BATCH,)).numpy()]
    sentences = torch.from_numpy(lessons.sentences[pairs]).float()
    codes = torch.from_numpy(lessons.codes[drawings]).float()
    return (
        (sentences + SENTENCE_NOISE * torch.randn_like(sentences)) * (torch.rand(BATCH, 1) > WITHOUT_SENTENCE),
        _with_words_dropped(torch.from_numpy(lessons.label_words[pairs])),
        codes + CODE_NOISE * torch.randn_like(codes),
        torch.from_numpy(lessons.subject_words[drawings]).long() * (torch.rand(BATCH, 1) > WITHOUT_NAME),
    )


def _with_words_dropped(ids: Tensor) -> Tensor:
    """The rest close up. A label's only word stays."""
    kept = ids * ((torch.rand(ids.shape) > WITHOUT_WORD) | (ids[:, 1:2] == NO_WORD))
    return kept.gather(1, (kept == NO_WORD).argsort(dim=1, stable=True))
