"""Puts evidence on the scale of semantics, from products that the dictionary has not seen."""

import click
import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from companion_server.meaning.dictionary import FOLDER, Calibration, damped, dictionary
from companion_server.meaning.functions import Intent
from companion_server.meaning.spelling import content_words
from companion_server.rating.rater import scores_of
from companion_server.results.ratings import NEUTRAL
from companion_server.vision.encoder import Codes, Vectors
from model_export.dictionary.lessons import Lessons
from model_export.dictionary.network import CODES
from model_export.encoder.network import MEANING_DIMENSIONS

# The shares of the icons that products ship which may be rated Bad, be reported, and be warned of.
# The held-out products are on the easy side: with six further ones pooled in, the first share comes to 4.6%.
CALLED_BAD, REPORTED, WARNED_OF = 0.039, 0.02, 0.012
NO_EVIDENCE, TYPICAL = 3.0, 4.4
"""The semantics of an icon that says nothing either way, and of the median icon that products ship."""
FAR = 12.0
DECOYS = 6


def calibrate(lessons: Lessons, held_out: NDArray[np.bool_]) -> None:
    rows = np.flatnonzero(held_out)
    plain, words = _evidence(lessons, rows), np.array([[len(content_words(lessons.pairs[row].label))] for row in rows])
    damping = max(np.arange(0, 1, 0.05), key=lambda damping: _caught(damped(plain, words, damping)))
    evidence = damped(plain, words, damping)
    shipped, decoys = evidence[:, 0], evidence[:, 1:]
    log_odds = np.linspace(-FAR, FAR, 2000, dtype=np.float32)
    semantics = scores_of(expit(log_odds), np.zeros((len(log_odds), CODES), np.float32))[0]

    bad, typical = np.quantile(shipped, (CALLED_BAD, 0.5)).tolist()
    at_bad, at_none, at_typical = np.interp((NEUTRAL, NO_EVIDENCE, TYPICAL), semantics, log_odds).tolist()
    # Beyond the anchors, the odds simply follow the evidence.
    curve = (
        [bad - FAR, bad, 0, typical, typical + FAR],
        [at_bad - FAR, at_bad, at_none, at_typical, at_typical + FAR / 2],
    )
    reported, warned_of = np.interp(np.interp(np.quantile(shipped, (REPORTED, WARNED_OF)), *curve), log_odds, semantics)
    fitted = Calibration(*(np.round(part, 3).tolist() for part in (damping, *curve, reported, warned_of)))
    (FOLDER / "calibration.json").write_bytes(msgspec.json.encode(fitted) + b"\n")
    dictionary.cache_clear()
    click.echo(f"{len(shipped):,} held-out pairs: ahead of a decoy {np.mean(shipped[:, None] > decoys):.3f}")
    for alarms in (0.01, REPORTED, CALLED_BAD):
        click.echo(f"Decoys caught at {alarms:.1%} false alarms: {np.mean(decoys < np.quantile(shipped, alarms)):.3f}")


def _caught(evidence: Vectors) -> float:
    """The share of decoys, over several strictnesses, as any one of them rests on few pairs."""
    return float(np.mean(evidence[:, 1:, None] < np.quantile(evidence[:, 0], np.linspace(0.02, 0.07, 11))))


def _evidence(lessons: Lessons, rows: NDArray[np.intp]) -> Vectors:
    """A row for each pair: for its own icon, then for some of its product's icons with unrelated names."""
    drawings = [lessons.drawing_of(row) for row in rows]
    subjects, products = [lessons.subjects[row] for row in drawings], [lessons.pairs[row].product for row in rows]
    icons = dictionary().vectors_of(
        Codes(*np.hsplit(lessons.codes[drawings].astype(np.float32), [MEANING_DIMENSIONS])), subjects
    )
    named, rng = [set(subject.split()) for subject in subjects], np.random.default_rng(0)
    evidence = []
    for own, row in enumerate(rows):
        others = [
            other for other in range(len(rows)) if products[other] == products[own] and not named[other] & named[own]
        ]
        senses = dictionary().senses_of(lessons.pairs[row].label, lessons.sentences[row].astype(np.float32))
        evidence.append(Intent("", *senses).evidence(icons[[own, *rng.choice(others, DECOYS)]]))
    return np.array(evidence)
