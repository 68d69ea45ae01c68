"""Every drawing of the public sets, rendered and encoded once for the identity index and the dictionary."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from companion_server.core.runtime import limit_threads
from companion_server.vision.encoder import Codes, encode
from companion_server.vision.ink import Ink, framed
from model_export.icons import iconify
from model_export.icons.corpus import SIDE_PX

FAINTEST_DRAWING = 100
"""Of 255. Animated icons are blank in their first frame."""


@dataclass(frozen=True)
class RenderedSet:
    """One row a drawing."""

    prefix: str
    family: str
    split: str
    full_names: list[str]
    names: list[str]
    alphas: NDArray[np.uint8]
    codes: Codes

    def coverage(self, row: int) -> Ink:
        return np.divide(self.alphas[row], self.alphas[row].max(), dtype=np.float32)


def load(work: Path) -> list[RenderedSet]:
    """Renders what the work folder lacks, which takes about ten minutes the first time."""
    listed = [
        (prefix, family, split)
        for split, families in iconify.families().items()
        for family, prefixes in families.items()
        for prefix in prefixes
    ]
    (work / "gallery").mkdir(parents=True, exist_ok=True)
    if missing := [prefix for prefix, _, _ in listed if not (work / "gallery" / f"{prefix}.npz").exists()]:
        render = partial(_render_set, iconify.fetch(work), work / "gallery")
        with ProcessPoolExecutor(initializer=limit_threads, initargs=(1,)) as pool:
            list(tqdm(pool.map(render, missing), "Rendering icon sets", len(missing)))
    return [_load_set(work / "gallery", *one) for one in listed]


def _load_set(folder: Path, prefix: str, family: str, split: str) -> RenderedSet:
    with np.load(folder / f"{prefix}.npz") as stored:
        full_names, names = stored["full_names"].tolist(), stored["names"].tolist()
        codes = Codes(stored["meaning"], stored["look"])
    return RenderedSet(prefix, family, split, full_names, names, np.load(folder / f"{prefix}.npy", "r"), codes)


def _render_set(icon_sets: Path, folder: Path, prefix: str) -> None:
    rendered = ((one, iconify.render(one.svg, SIDE_PX)[..., 3].copy()) for one in iconify.drawings(icon_sets, prefix))
    drawings, alphas = zip(*(pair for pair in rendered if pair[1].max() > FAINTEST_DRAWING), strict=True)
    codes = encode(np.stack([framed(np.divide(alpha, alpha.max(), dtype=np.float32)) for alpha in alphas]))
    np.save(folder / f"{prefix}.npy", np.stack(alphas))
    np.savez(
        folder / f"{prefix}.npz",
        full_names=[one.full_name for one in drawings],
        names=[one.name for one in drawings],
        meaning=codes.meaning,
        look=codes.look,
    )
