"""Trains the dictionary to pick each label's own icon out of a batch."""

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import trange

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
CODE_NOISE, SENTENCE_NOISE = 0.02, 0.02


def chances_of(lessons: Lessons, allowed: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Of each pair being drawn."""
    chances = np.array([pair.weight for pair in lessons.pairs]) * allowed
    sources = np.array([pair.source for pair in lessons.pairs])
    for source, share in SHARES.items():
        chances[sources == source] *= share / chances[sources == source].sum()
    return chances / chances.sum()


def train(network: Dictionary, lessons: Lessons, chances: NDArray[np.float64], steps: int, rate: float) -> None:
    rng, cumulative = np.random.default_rng(steps), np.cumsum(chances)
    shared = [weight for weight in network.parameters() if weight is not network.own.weight]
    groups = [{"params": weights} for weights in (shared, [network.own.weight])]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, [rate, 3 * rate], total_steps=steps, pct_start=0.06, anneal_strategy="linear", cycle_momentum=False
    )
    network.train()
    for _ in trange(steps, desc="Training", mininterval=20):
        pairs = cumulative.searchsorted(rng.random(BATCH)).clip(max=len(chances) - 1)
        drawings = lessons.choices[pairs, rng.integers(lessons.choices.shape[1], size=BATCH)]
        sentences = torch.from_numpy(lessons.sentences[pairs]).float()
        codes = torch.from_numpy(lessons.codes[drawings]).float()
        with torch.autocast("cpu", torch.bfloat16):
            likelihoods = network(
                (sentences + SENTENCE_NOISE * torch.randn_like(sentences)) * (torch.rand(BATCH, 1) > WITHOUT_SENTENCE),
                torch.from_numpy(lessons.label_words[pairs]),
                codes + CODE_NOISE * torch.randn_like(codes),
                torch.from_numpy(lessons.subject_words[drawings]).long() * (torch.rand(BATCH, 1) > WITHOUT_NAME),
            )
        optimiser.zero_grad()
        (-likelihoods.mean()).backward()
        optimiser.step()
        schedule.step()
    network.eval()
