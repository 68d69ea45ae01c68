"""Curates the installed icon sets into the catalogue of references, and lays out the map."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from umap import UMAP

from companion_server.core.home import SHIPPED_MODELS
from companion_server.rating.catalogue import CataloguedIcon, installed_icons
from companion_server.rating.rater import rate, unknown_drawings
from companion_server.rating.stored import REFERENCES_FILE
from companion_server.store.team import Team
from companion_server.vision.concepts import NOT_ICONS, concepts
from companion_server.vision.encoder import Codes, Vectors, encode
from companion_server.vision.ink import Inks, framed
from companion_server.vision.vocabulary import vocabulary
from model_export.icons import iconify
from model_export.rater.samples import as_coverage

READINGS = 6
VARIETIES = 10
"""The paper's K."""
LEAST_OWN_SHARE = 0.05
SIDE_PX = 64


def run(work: Path, data: Path) -> None:
    # Only icons whose own name is a concept are kept, so that no misreading is held up as a model.
    named = {entry: entry.subject for entry in installed_icons()}
    entries = [entry for entry, concept in named.items() if concept in concepts().rows and concept not in NOT_ICONS]
    coverages = [_coverage_of(entry) for entry in entries]
    inks = np.stack([framed(coverage) for coverage in coverages])
    codes = encode(inks)
    shares = concepts().shares(codes.meaning)
    own = np.array([concepts().rows[named[entry] or ""] for entry in entries])
    kept = np.flatnonzero(shares[np.arange(len(own)), own] >= LEAST_OWN_SHARE).tolist()

    entries, codes, shares = [entries[row] for row in kept], codes.take(kept), shares[kept]
    readings = np.argsort(-shares, axis=1)[:, :READINGS]
    sets = np.array([entry.set for entry in entries])
    extents = np.array([max(np.ptp(axis) + 1 for axis in np.nonzero(coverages[row] > 0.5)) for row in kept], np.float32)
    for icon_set in set(sets):
        extents[sets == icon_set] /= np.median(extents[sets == icon_set])
    ratings = rate(unknown_drawings(codes), [None] * len(kept), Team(), studies=False)
    np.savez_compressed(
        SHIPPED_MODELS / REFERENCES_FILE,
        sets=sets,
        keys=[entry.key for entry in entries],
        meaning=_as_bytes(codes.meaning),
        look=_as_bytes(codes.look),
        readings=readings.astype(np.uint16),
        shares=np.take_along_axis(shares, readings, axis=1),
        familiarity=np.array([rating.familiarity for rating in ratings], np.float32),
        varieties=_varieties(inks[kept], readings[:, 0]),
        extents=extents,
        places=_map_of(codes, own[kept]),
    )


def _coverage_of(entry: CataloguedIcon) -> Vectors:
    unsized = (entry.svg() or "").replace(' width="24" height="24"', "", 1)
    return as_coverage(iconify.render(unsized, SIDE_PX)[..., 3])


def _varieties(inks: Inks, readings: NDArray[np.intp]) -> NDArray[np.uint16]:
    """The paper's curation, for each subject: k-means over the components that hold 90% of the pixels' variance."""
    varieties = np.zeros(len(inks), np.uint16)
    for concept in np.unique(readings):
        rows = np.flatnonzero(readings == concept)
        clusters = np.zeros(len(rows), np.uint16)
        if len(rows) > 3:
            components = PCA(0.9).fit_transform(inks[rows].reshape(len(rows), -1))
            clusters = KMeans(min(VARIETIES, len(rows) // 2), n_init=2, random_state=0).fit_predict(components)
        varieties[rows] = varieties.max() + 1 + clusters
    return varieties


def _map_of(codes: Codes, own: NDArray[np.intp]) -> Vectors:
    """From 0 to 1. A few stray clusters are drawn in, or they would leave the rest a corner."""
    plane = UMAP(
        n_neighbors=25, min_dist=0.6, metric="cosine", init="pca", random_state=0, n_jobs=1, compatibility_layout=True
    ).fit_transform(codes.look)
    everyday = plane[own < len(vocabulary())]
    squeezed = np.tanh((plane - np.median(everyday, axis=0)) / (2.2 * everyday.std(axis=0)))
    return ((squeezed - squeezed.min(axis=0)) / np.ptp(squeezed, axis=0)).astype(np.float32)


def _as_bytes(vectors: Vectors) -> NDArray[np.int8]:
    """Only the direction is kept."""
    return np.round(vectors / np.abs(vectors).max(axis=1, keepdims=True) * 127).astype(np.int8)
