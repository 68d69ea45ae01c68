"""Sets the thresholds of the shipped detector and encoder on validation screens."""

from pathlib import Path

import click
import msgspec
import numpy as np

from companion_server.core.home import SHIPPED_MODELS
from companion_server.detection import shipped
from companion_server.detection.confirming import close_ups_of
from companion_server.layout.naming import read_drawing
from companion_server.vision.concepts import concepts
from companion_server.vision.encoder import encode
from companion_server.vision.ink import inks_of
from companion_server.vision.vocabulary import vocabulary
from model_export.detector.evaluate import OTHER, centre_inside, icons_of, tallies
from model_export.screens.screen import Screen, load_screens

CHOICES = [round(0.2 + 0.05 * step, 2) for step in range(10)]
NAMES_RIGHT = 0.9


def calibrate(work: Path) -> None:
    synthetic = load_screens(work / "synthetic-validation")
    real = [screen for screen in load_screens(work / "real-validation") if screen.labels.icons]
    _write(shipped.Thresholds(found=CHOICES[0], named=CHOICES[0]))
    chosen = shipped.Thresholds(found=_best_f1(synthetic, real), named=_least_trusted_share(synthetic))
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


def _least_trusted_share(screens: list[Screen]) -> float:
    """The lowest threshold at which nine in ten of the names given to icons of the vocabulary are their authors'."""
    shares, right = [], []
    for screen in screens:
        known = [icon for icon in screen.labels.icons if icon.concept in vocabulary()]
        codes = encode(inks_of(close_ups_of(screen.picture(), [icon.box for icon in known], 1)))
        for icon, readings in zip(known, concepts().shares(codes.meaning), strict=True):
            name, share = read_drawing(readings, icon.box.long_side)
            shares.append(share)
            right.append(name == icon.concept)
    trusted = (least for least in CHOICES if np.mean(right, where=np.array(shares) >= least) >= NAMES_RIGHT)
    return next(trusted, CHOICES[-1])
