"""Fits the fingerprint, and writes the index."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh
from sklearn.cluster import MiniBatchKMeans

from companion_server.vision import identity
from companion_server.vision.encoder import Vectors
from companion_server.vision.fingerprint import poses_of, samples_of
from companion_server.vision.identity import IconSet, Manifest
from companion_server.vision.ink import framed
from companion_server.vision.set_names import concept_of
from companion_server.vision.vocabulary import vocabulary
from model_export.icons import gallery, iconify
from model_export.icons.corpus import SIDE_PX
from model_export.icons.gallery import RenderedSet
from model_export.identity.evaluate import distances_when_left_out, original_samples, probes_of
from model_export.identity.shots import COMPRESSED, SHARP, SMALL, Medium, Shot, shots_of

DIMENSIONS = 36
CELLS = 512
WRONGLY_SOURCED = 0.015
"""The share of a set's icons that may be given a source when that set is not in the index."""
SMALL_BITMAPS_KEPT = 0.98
BATCH = 2000

WIDELY_USED = (
    *("lucide", "material-symbols", "ic", "tabler", "ph", "heroicons", "mdi", "bi", "fa6-solid", "fa6-regular"),
    *("fluent", "ri", "feather", "carbon", "octicon", "codicon", "ant-design", "ion", "radix-icons", "mingcute"),
    *("iconoir", "fa7-solid", "fa7-regular", "fa-solid", "fa-regular", "heroicons-outline", "heroicons-solid"),
    *("solar", "hugeicons", "bx", "bxs", "uil", "icon-park-outline", "material-symbols-light"),
)
"""Model-written, the most used first. It decides between sets that hold the same shape."""

ICON = np.dtype(
    [
        ("fingerprint", "i1", DIMENSIONS),
        ("set", "u1"),
        ("rarity", "<f2"),
        ("name", "<u4"),
        ("subject", "<u4"),
        ("pose", "<f2", 4),
    ]
)


def build(work: Path) -> None:
    sets, rng = gallery.load(work), np.random.default_rng(0)
    shots = shots_of(sets, work, {SHARP: 24, SMALL: 7, COMPRESSED: 7}, rng)
    samples = np.concatenate([_samples_of_set(icon_set) for icon_set in sets])
    some = samples[rng.choice(len(samples), 40_000)].astype(np.float32)
    mean, projection = some.mean(axis=0), _projection(some, [shot for each in shots.values() for shot in each])
    prints = np.concatenate([(part - mean) @ projection for part in np.array_split(samples, 20)])
    step = float(np.quantile(np.abs(prints), 0.99999)) / 127

    clustering = MiniBatchKMeans(CELLS, batch_size=8192, n_init=1, random_state=0).fit(prints)
    icons, text = _described(sets)
    icons["fingerprint"] = np.rint(prints / step).clip(-127, 127)
    order = np.argsort(clustering.labels_, kind="stable")
    starts = np.searchsorted(clustering.labels_[order], np.arange(CELLS + 1))

    identity.FOLDER.mkdir(exist_ok=True)
    np.save(identity.FOLDER / "icons.npy", icons[order])
    np.save(identity.FOLDER / "text.npy", np.frombuffer(text, np.uint8))
    np.savez(
        identity.FOLDER / "cells.npz",
        mean=mean,
        projection=projection,
        centroids=clustering.cluster_centers_,
        starts=starts,
    )
    titles = iconify.titles(iconify.fetch(work))
    listed = [
        IconSet(one.prefix, titles[one.prefix], one.family, one.prefix in WIDELY_USED, _is_square(one.prefix, work))
        for one in sets
    ]
    _write(Manifest(listed, same_drawing=0, near_copy=0, step=step))
    calibrate(shots, sets)


def calibrate(shots: Mapping[Medium, Sequence[Shot]], sets: Sequence[RenderedSet]) -> None:
    """Writes the two distances into the index's manifest."""
    known = identity.index()
    originals = (original_samples(shots[SMALL]) - known.mean) @ known.projection
    own = [probe.distances_to(one[None]) for probe, one in zip(probes_of(shots[SMALL]), originals, strict=True)]
    same_drawing = round(float(np.quantile(distances_when_left_out(shots[SHARP], sets), WRONGLY_SOURCED)), 2)
    near_copy = round(float(np.quantile(own, SMALL_BITMAPS_KEPT)), 2)
    _write(msgspec.structs.replace(known.manifest, same_drawing=same_drawing, near_copy=near_copy))


def _is_square(prefix: str, work: Path) -> bool:
    return bool(np.mean([one.is_square for one in iconify.drawings(iconify.fetch(work), prefix)]) > 0.9)


def _write(manifest: Manifest) -> None:
    (identity.FOLDER / "manifest.json").write_bytes(msgspec.json.encode(manifest) + b"\n")
    identity.index.cache_clear()


def _samples_of_set(icon_set: RenderedSet) -> NDArray[np.float16]:
    batches = np.array_split(np.arange(len(icon_set.names)), len(icon_set.names) // BATCH + 1)
    inks = (np.stack([framed(icon_set.coverage(row)) for row in rows]) for rows in batches)
    return np.concatenate([samples_of(batch).astype(np.float16) for batch in inks])


def _errors(shots: Sequence[Shot]) -> Vectors:
    return samples_of(np.stack([shot.ink for shot in shots])) - original_samples(shots)


def _projection(samples: Vectors, shots: Sequence[Shot]) -> Vectors:
    """Linear discriminants: the directions in which icons differ most, against how much one icon's pictures do."""
    errors = _errors(shots)
    noise = errors.T @ errors / len(errors)
    # Designs vary in ways that our pictures do not, so no direction is trusted to be free of noise.
    noise += np.trace(noise) / len(noise) * np.eye(len(noise))
    return eigh(np.cov(samples.T), noise)[1][:, ::-1][:, :DIMENSIONS].astype(np.float32)


def _described(sets: Sequence[RenderedSet]) -> tuple[NDArray[Any], bytes]:
    text, starts = bytearray(), dict[str, int]()

    def start_of(line: str) -> int:
        if line not in starts:
            starts[line] = len(text)
            text.extend((len(line), *line.encode("ascii")))
        return starts[line]

    parts = []
    for number, icon_set in enumerate(sets):
        icons = np.zeros(len(icon_set.names), ICON)
        subjects = [concept_of(name) or "" for name in icon_set.names]
        icons["set"] = number
        icons["name"], icons["subject"] = list(map(start_of, icon_set.full_names)), list(map(start_of, subjects))
        icons["rarity"] = [_rarity(icon_set.prefix, *one) for one in zip(icon_set.full_names, subjects, strict=True)]
        alphas = icon_set.alphas / icon_set.alphas.max(axis=(1, 2), keepdims=True).astype(np.float32)
        icons["pose"] = np.stack(poses_of(alphas), axis=1) / (SIDE_PX, SIDE_PX, SIDE_PX, 1)
        parts.append(icons)
    return np.concatenate(parts), bytes(text)


def _rarity(prefix: str, name: str, subject: str) -> float:
    """As a distance, small enough to settle only a near tie."""
    of_set = WIDELY_USED.index(prefix) / len(WIDELY_USED) if prefix in WIDELY_USED else 2.5
    return of_set + len(name) / 100 + 0.3 * (subject not in vocabulary())
