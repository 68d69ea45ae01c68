"""Builds the screens for training and measuring."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from tqdm import tqdm, trange

from model_export.screens.completion import complete
from model_export.screens.real import real_screens
from model_export.screens.screen import save_screens
from model_export.screens.supplies import Supplies
from model_export.screens.synthetic import synthetic_screen

SYNTHETIC_SCREENS = {"train": 7000, "validation": 150, "test": 400}
"""Each split's screens show icons of that split's families alone."""
VALIDATE_EVERY = 12


def build_synthetic(work: Path, seed: int) -> None:
    for split, count in SYNTHETIC_SCREENS.items():
        supplies, chance = Supplies(work, split), Random(f"{split} {seed}")
        screens = [synthetic_screen(supplies, chance) for _ in trange(count, desc=f"Drawing {split} screens")]
        save_screens(screens, work / f"synthetic-{split}")


def build_real(work: Path, folders: Sequence[Path]) -> None:
    screens = [screen for folder in folders for screen in real_screens(folder)]
    save_screens(screens[::VALIDATE_EVERY], work / "real-validation")
    del screens[::VALIDATE_EVERY]
    for screen in tqdm(screens, "Completing real screens"):
        complete(screen)
    save_screens(screens, work / "real-train")
