"""Recognises the very icon, among all those of the public sets. The index holds fingerprints and names, no artwork."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from companion_server.core.errors import reading_model
from companion_server.core.home import SHIPPED_MODELS
from companion_server.results.ratings import Source
from companion_server.vision.encoder import Vectors
from companion_server.vision.fingerprint import samples_of
from companion_server.vision.ink import Inks

FOLDER = SHIPPED_MODELS / "identity"
CELLS_SEARCHED = 5
MOST_MATCHES = 24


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
    is_exact: bool
    cost: float
    """The distance, plus a little for a set or a name that is seldom used. Plain shapes recur in many sets."""
    centre: tuple[float, float]
    radius: float
    weight: float
    """With `centre` and `radius`, the icon's pose within a frame whose side is 1."""


def source_of(match: Match) -> Source:
    return Source(match.set.prefix, match.name, match.set.title)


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

    def fingerprints(self, inks: Inks) -> Vectors:
        """Each ink's fingerprint, scaled so that drawing one icon differently moves it equally little every way."""
        return (samples_of(inks) - self.mean) @ self.projection

    def near(self, fingerprint: Vectors) -> tuple[NDArray[np.intp], Vectors]:
        """The rows of the nearest cells, with their distances."""
        cells = np.argpartition(np.square(self.centroids - fingerprint).sum(axis=1), CELLS_SEARCHED)[:CELLS_SEARCHED]
        spans = [(self.cell_starts[cell], self.cell_starts[cell + 1]) for cell in cells]
        stored = np.concatenate([self.icons["fingerprint"][start:end] for start, end in spans])
        away = stored * np.float32(self.manifest.step) - fingerprint
        return np.concatenate([np.arange(*span) for span in spans]), np.sqrt(np.einsum("ij,ij->i", away, away))

    def matches(self, fingerprint: Vectors) -> tuple[Match, ...]:
        """The public icons that the fingerprint may be of, the likeliest first."""
        rows, distances = self.near(fingerprint)
        close = distances <= self.manifest.near_copy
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
