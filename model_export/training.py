"""The training loop that the networks share: seeded, resumable and sized for a CPU."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset
from tqdm import tqdm

Batch = dict[str, Any]
MakeBatch = Callable[[np.random.Generator], Batch]
Losses = Callable[[dict[str, Tensor]], dict[str, Tensor]]
CHECKPOINT_EVERY = 200


@dataclass(frozen=True)
class Run:
    checkpoint: Path
    steps: int
    seed: int = 0
    start_from: Path | None = None
    """A finished checkpoint to refine."""
    rate: float = 1.0
    """Scales the learning rates."""


class _Batches(Dataset[Batch]):
    """A batch depends on the seed and its step alone, so a resumed run sees what an unbroken one would."""

    def __init__(self, make: MakeBatch, seed: int) -> None:
        self.make, self.seed = make, seed

    def __getitem__(self, step: int) -> Batch:
        return self.make(np.random.default_rng((self.seed, step)))


def conv(inputs: int, outputs: int, *, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.body = nn.Sequential(conv(channels, channels), conv(channels, channels)[:2])

    def forward(self, features: Tensor) -> Tensor:
        return torch.relu(features + self.body(features))


def load_weights(network: nn.Module, checkpoint: Path) -> None:
    network.load_state_dict(torch.load(checkpoint)["network"])
    network.eval()


def train(network: nn.Module, make_batch: MakeBatch, losses: Losses, run: Run) -> None:
    if run.start_from:
        # What is sized by the list of concepts starts afresh when that list has changed.
        fresh, learnt = network.state_dict(), torch.load(run.start_from)["network"]
        network.load_state_dict(
            fresh | {name: part for name, part in learnt.items() if part.shape == fresh[name].shape}
        )
    network.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    # Muon reaches a given loss in about half of Adam's steps, but takes matrices only: it gets views of the kernels.
    kernels = {weight: _as_matrix(weight.data) for weight in network.parameters() if _is_hidden_kernel(weight)}
    others = [weight for weight in network.parameters() if weight not in kernels]
    optimisers = {
        "muon": torch.optim.Muon(list(kernels.values()), weight_decay=0.05, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
        "adam": torch.optim.AdamW(others, weight_decay=0.02, betas=(0.9, 0.99), fused=True),
    }
    parts: dict[str, Any] = {"network": network, **optimisers}
    done = 0
    if run.checkpoint.exists():
        saved = torch.load(run.checkpoint)
        done = saved["step"]
        for name, part in parts.items():
            part.load_state_dict(saved[name])

    averages: dict[str, float] = {}
    progress = tqdm(_batches(make_batch, run, done), run.checkpoint.stem, run.steps, initial=done, mininterval=10)
    for step, batch in enumerate(progress, done + 1):
        with torch.autocast("cpu", torch.bfloat16):
            terms = losses(batch)
        network.zero_grad()
        torch.stack(list(terms.values())).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        for weight, matrix in kernels.items():
            matrix.grad = None if weight.grad is None else _as_matrix(weight.grad)
        for optimiser in optimisers.values():
            optimiser.param_groups[0]["lr"] = 4e-3 * run.rate * _schedule(step, run.steps)
            optimiser.step()

        averages = {name: 0.98 * averages.get(name, term.item()) + 0.02 * term.item() for name, term in terms.items()}
        progress.set_postfix(averages, refresh=False)
        if step % CHECKPOINT_EVERY == 0 or step == run.steps:
            unfinished = run.checkpoint.with_suffix(".part")
            torch.save({"step": step} | {name: part.state_dict() for name, part in parts.items()}, unfinished)
            unfinished.replace(run.checkpoint)


def _batches(make: MakeBatch, run: Run, done: int) -> Iterator[dict[str, Tensor]]:
    spare_cores = (os.cpu_count() or 1) - torch.get_num_threads()
    steps = range(done, run.steps)
    return iter(DataLoader(_Batches(make, run.seed), batch_size=None, sampler=steps, num_workers=min(spare_cores, 4)))


def _schedule(step: int, steps: int) -> float:
    """Warm up, hold, then fall in a line over the last 60%."""
    return min(step / 60, 1, (steps - step + 1) / (0.6 * steps))


def _is_hidden_kernel(weight: Tensor) -> bool:
    return weight.ndim == 4 and weight.shape[1] >= 16 and weight.shape[2] > 1


def _as_matrix(kernel: Tensor) -> Tensor:
    """A view, because the kernel is stored channels last."""
    return kernel.permute(0, 2, 3, 1).reshape(len(kernel), -1)
