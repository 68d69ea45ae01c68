"""Sets the threshold of the shipped detector on validation screens."""

from pathlib import Path

import click
import msgspec
import numpy as np

from companion_server.core.home import SHIPPED_MODELS
from companion_server.detection import shipped
from model_export.detector.evaluate import OTHER, centre_inside, icons_of, tallies
from model_export.screens.screen import Screen, load_screens

CHOICES = [round(0.2 + 0.05 * step, 2) for step in range(10)]


def calibrate(work: Path) -> None:
    synthetic = load_screens(work / "synthetic-validation")
    real = [screen for screen in load_screens(work / "real-validation") if screen.labels.icons]
    _write(shipped.Thresholds(found=CHOICES[0]))
    chosen = shipped.Thresholds(found=_best_f1(synthetic, real))
    _write(chosen)
    click.echo(chosen)


def _write(thresholds: shipped.Thresholds) -> None:
    (SHIPPED_MODELS / "detector.json").write_bytes(msgspec.json.encode(thresholds) + b"\n")
    shipped.thresholds.cache_clear()


def _best_f1(*groups: list[Screen]) -> float:
    """Each group counts the same: real boxes are incomplete and favour a high threshold, synthetic ones a low one."""
    scores = np.zeros(len(CHOICES))
    for screens in filter(None, groups):
        results = [icons_of(screen, with_tree=False) for screen in screens]
        for place, least in enumerate(CHOICES):
            kept = [[icon for icon in icons if icon.confidence >= least] for icons in results]
            scores[place] += tallies(screens, kept, centre_inside, by_class=False)[OTHER].f1
    return CHOICES[int(scores.argmax())]
