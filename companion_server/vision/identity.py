"""Recognises the very icon, among all those of the public sets. The index holds fingerprints and names, no artwork."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from companion_server.core.errors import reading_model
from companion_server.core.home import SHIPPED_MODELS
from companion_server.results.ratings import Source
from companion_server.vision.encoder import Vectors
from companion_server.vision.fingerprint import samples_of, sharpened, softness_of, wobbles_of
from companion_server.vision.ink import Inks

FOLDER = SHIPPED_MODELS / "identity"
CELLS_SEARCHED = 5
MOST_MATCHES = 24
SHARP, BLUR_GROWTH, MOST_BLUR = 0.88, 1.5, 2.3
"""Beyond this softness, the distance that holds 97% of an icon's pictures grows with that power, up to a limit."""


class IconSet(msgspec.Struct, frozen=True):
    prefix: str
    title: str
    family: str
    """A name that is shared by the sets of one author, and by those derived from one another."""
    widely_used: bool
    square: bool
    """Whether all the set's frames are square. If not, a frame's longer side says little about the size of use."""


class Manifest(msgspec.Struct, frozen=True):
    sets: list[IconSet]
    same_drawing: float
    """The distance between fingerprints up to which two pictures are of one drawing."""
    near_copy: float
    """The distance up to which two may be one drawing: small bitmaps, changed strokes, other sets' imitations."""
    step: float
    """What one unit of a stored fingerprint stands for."""


@dataclass(frozen=True)
class Match:
    """A public icon that a drawing is a copy of, or nearly so."""

    set: IconSet
    name: str
    subject: str
    """What the icon depicts: a name of the vocabulary, or else its own name without words for its style."""
    distance: float
    is_exact: bool
    cost: float
    """The distance, plus a little for a set or a name that is seldom used. Plain shapes recur in many sets."""
    centre: tuple[float, float]
    radius: float
    weight: float
    """With `centre` and `radius`, the icon's pose within a frame whose side is 1."""


def source_of(match: Match) -> Source:
    return Source(match.set.prefix, match.name, match.set.title)


class Probe(NamedTuple):
    """A picture's fingerprint, with the directions in which another picture of the same drawing would differ."""

    fingerprint: Vectors
    slack: Vectors
    blur: float = 1
    """How many times further from their originals such pictures lie than sharp ones do."""

    @classmethod
    def rigid(cls, fingerprint: Vectors) -> "Probe":
        """A probe for plain distances."""
        return cls(fingerprint, np.empty((0, len(fingerprint)), np.float32))

    def distances_to(self, fingerprints: Vectors) -> Vectors:
        """Mahalanobis distances, so what the pixel grid can do to this drawing counts for little."""
        away = fingerprints - self.fingerprint
        excused = away @ self.slack.T
        return np.sqrt(np.maximum(np.einsum("ij,ij->i", away, away) - np.einsum("ij,ij->i", excused, excused), 0))


@dataclass(frozen=True)
class IdentityIndex:
    """The icons are sorted into cells around centroids. Both files are mapped, so only what is searched is read."""

    manifest: Manifest
    mean: Vectors
    projection: Vectors
    centroids: Vectors
    cell_starts: NDArray[np.int64]
    icons: NDArray[Any]
    text: NDArray[np.uint8]

    def probes(self, inks: Inks) -> list[Probe]:
        """The fingerprints are scaled so that drawing one icon differently moves them equally little every way."""
        samples, softness = samples_of(inks), softness_of(inks)
        fingerprints = (sharpened(samples, softness) - self.mean) @ self.projection
        wobbles = wobbles_of(samples) @ self.projection
        # By Woodbury's identity, the inverse of I + W'W is I - S'S.
        overlaps = wobbles @ wobbles.transpose(0, 2, 1) + np.eye(wobbles.shape[1], dtype=np.float32)
        slacks = np.linalg.solve(np.linalg.cholesky(overlaps), wobbles).astype(np.float32)
        blurs = np.clip((softness / SHARP) ** BLUR_GROWTH, 1, MOST_BLUR)
        return [*map(Probe, fingerprints, slacks, blurs.tolist())]

    def near(self, probe: Probe) -> tuple[NDArray[np.intp], Vectors]:
        """The rows of the nearest cells, with their distances."""
        # The icons were sorted into cells by plain distance, so the probe's slack would pick the wrong ones.
        plain = Probe.rigid(probe.fingerprint).distances_to(self.centroids)
        cells = np.argpartition(plain, CELLS_SEARCHED)[:CELLS_SEARCHED]
        spans = [(self.cell_starts[cell], self.cell_starts[cell + 1]) for cell in cells]
        stored = np.concatenate([self.icons["fingerprint"][start:end] for start, end in spans])
        rows = np.concatenate([np.arange(*span) for span in spans])
        return rows, probe.distances_to(stored * np.float32(self.manifest.step))

    def matches(self, probe: Probe) -> tuple[Match, ...]:
        """The public icons that the picture may be of, the likeliest first."""
        rows, distances = self.near(probe)
        # With the whole allowance for blur, imitations from other sets crowd in.
        close = distances <= self.manifest.near_copy * probe.blur**0.5
        rows, distances = rows[close], distances[close]
        best = np.argsort(distances + self.icons["rarity"][rows])[:MOST_MATCHES]
        return tuple(map(self.match, rows[best].tolist(), distances[best].tolist()))

    def rows_of(self, subject: str) -> NDArray[np.intp]:
        """The rows of the icons of all sets that depict the subject."""
        line = subject.encode()[:255]
        starts = [found.start() for found in re.finditer(re.escape(bytes([len(line)]) + line), self.text.data)]
        return np.flatnonzero(np.isin(self.icons["subject"], starts))

    def match(self, row: int, distance: float) -> Match:
        icon = self.icons[row]
        x, y, radius, weight = icon["pose"].tolist()
        return Match(
            set=self.manifest.sets[icon["set"]],
            name=self._line_at(icon["name"]),
            subject=self._line_at(icon["subject"]),
            distance=distance,
            is_exact=distance <= self.manifest.same_drawing,
            cost=distance + float(icon["rarity"]),
            centre=(x, y),
            radius=radius,
            weight=weight,
        )

    def _line_at(self, start: int) -> str:
        """The line of text that starts here, whose first byte is its length."""
        return self.text[start + 1 : start + 1 + int(self.text[start])].tobytes().decode()


@cache
def index() -> IdentityIndex:
    with reading_model(FOLDER), np.load(FOLDER / "cells.npz") as cells:
        icons, text = (np.asarray(np.load(FOLDER / name, "r")) for name in ("icons.npy", "text.npy"))
        manifest = msgspec.json.decode((FOLDER / "manifest.json").read_bytes(), type=Manifest)
        return IdentityIndex(
            manifest, cells["mean"], cells["projection"], cells["centroids"], cells["starts"], icons, text
        )
