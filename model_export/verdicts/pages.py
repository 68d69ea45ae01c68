"""Plants faults in a real page, by lifting its icons off the picture and drawing them again."""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy.ndimage import distance_transform_edt

from companion_server.core.geometry import Box
from companion_server.core.scene import Scene
from companion_server.layout.records import PlacedIcon
from companion_server.readers import read_design
from companion_server.rendering.raster import RasterPicture
from model_export.icons import iconify
from model_export.pages.saving import SHARP, Labels
from model_export.verdicts.planting import Plant
from model_export.verdicts.specimen import View

FINE = 2 * SHARP
"""The scale at which icons are changed."""


class _Ink(NamedTuple):
    coverage: Image.Image
    box: Box
    """In design pixels."""


@dataclass(frozen=True)
class Page:
    folder: Path
    labels: Labels

    @property
    def product(self) -> str:
        return self.labels["template"]

    @property
    def name(self) -> str:
        return Path(self.labels["file"]).stem

    def scale_of(self, view: View) -> float:
        return SHARP if view == "sharp" else self.labels["scale"]

    def can_redraw(self, icon: PlacedIcon) -> bool:
        """Whether the page hid this icon when asked to, and so its DOM agrees that it is one."""
        return icon.appearance.is_glyph and np.abs(self._change(icon)).max() > 24

    def scene(self, view: View, plants: Sequence[Plant] = ()) -> Scene:
        clean, scale = self._scenes[view], self.scale_of(view)
        shown, bare = (
            self._pictures[kind] for kind in ((".sharp", ".sharp-bare") if view == "sharp" else ("", ".bare"))
        )
        picture = shown.copy()
        scene = replace(clean, picture=RasterPicture(picture), roots=pickle.loads(pickle.dumps(clean.roots)))
        for plant in plants:
            place = self._region(plant.icon).scaled(scale).whole_edges
            picture.paste(bare.crop(place), place)
        for plant in plants:
            ink = self._planted(plant)
            place = ink.box.scaled(scale).whole_edges
            picture.paste(tuple(plant.icon.appearance.colour), place, _sampled(ink, place, scale))
            layer = plant.icon.layer and scene.by_id.get(plant.icon.layer.id or "")
            if layer and not plant.is_within_frame:
                for part in layer.walk():
                    part.box = _changed(part.box.scaled(1 / scale), plant).scaled(scale)
        return scene

    def _planted(self, plant: Plant) -> _Ink:
        coverage, box = self._lifted(plant.icon)
        if plant.public:
            svg, box = plant.public
            coverage = Image.fromarray(iconify.render(svg, round(box.width * FINE))[..., 3])
        if plant.stroke != 1:
            inked = np.asarray(coverage) > 127
            depth = distance_transform_edt(inked) - distance_transform_edt(~inked)
            added = (plant.stroke - 1) * plant.icon.appearance.strokes.width / SHARP * FINE / 2
            coverage = Image.fromarray((255 * np.clip((depth + added) / 2 + 0.5, 0, 1)).astype(np.uint8))
        return _Ink(coverage, _changed(box, plant))

    def _lifted(self, icon: PlacedIcon) -> _Ink:
        change, region = np.linalg.norm(self._change(icon), axis=2), self._region(icon)
        coverage = Image.fromarray((255 * change / change.max()).astype(np.uint8))
        size = round(region.width * FINE), round(region.height * FINE)
        return _Ink(coverage.resize(size, Image.Resampling.BICUBIC), region)

    def _change(self, icon: PlacedIcon) -> np.ndarray:
        place = self._region(icon).scaled(SHARP).whole_edges
        shown, bare = (np.asarray(self._pictures[kind].crop(place), np.float32) for kind in (".sharp", ".sharp-bare"))
        return shown - bare

    @staticmethod
    def _region(icon: PlacedIcon) -> Box:
        return Box.from_edges(*icon.appearance.extent.scaled(1 / SHARP).grown(1.5).whole_edges)

    @cached_property
    def _pictures(self) -> dict[str, Image.Image]:
        kinds = "", ".bare", ".sharp", ".sharp-bare"
        return {kind: Image.open(self.folder / f"{self.name}{kind}.png").convert("RGB") for kind in kinds}

    @cached_property
    def _scenes(self) -> dict[View, Scene]:
        native, tree = ((self.folder / self.labels[key]).read_bytes() for key in ("file", "tree"))
        return {
            "sharp": read_design((self.folder / f"{self.name}.sharp.png").read_bytes(), self.labels["file"], tree),
            "layers": read_design(native, self.labels["file"], tree),
            "pixels": read_design(native, self.labels["file"]),
        }


def _changed(box: Box, plant: Plant) -> Box:
    return plant.applied_to(box, plant.icon.box.scaled(1 / SHARP).centre)


def _sampled(ink: _Ink, place: tuple[int, int, int, int], scale: float) -> Image.Image:
    """The ink's coverage of each pixel of the place."""
    region, finer = Box.from_edges(*place), round(FINE / scale)
    within = region.scaled(1 / scale).moved(-ink.box.x, -ink.box.y).scaled(ink.coverage.width / ink.box.width)
    size = round(region.width) * finer, round(region.height) * finer
    return ink.coverage.transform(size, Image.Transform.EXTENT, within.edges, Image.Resampling.BILINEAR).reduce(finer)
