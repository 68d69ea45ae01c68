"""Lays out each specimen as it is and with faults planted, once: the layouts are kept in the work folder."""

import pickle
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path
from random import Random

from companion_server.layout.records import Layout
from companion_server.store.team import Team
from companion_server.tasks.check import layout_of
from model_export.verdicts.planting import Kind, Plant, Planter
from model_export.verdicts.specimen import Specimen, View


@dataclass(frozen=True)
class Sighting:
    product: str
    name: str
    view: View
    scale: float
    layout: Layout
    faults: Sequence[tuple[Kind, tuple[float, float]]]
    """What was planted, and where in design pixels. Empty for the design as it is."""


def sightings_of(specimen: Specimen, views: Sequence[View], rounds: int, sets: Path, kept: Path) -> list[Sighting]:
    """The specimen in each view, and then once more for each round of faults. The layouts have no pictures."""
    sys.setrecursionlimit(100_000)  # Layers refer to their parents and their children.
    stored = kept / f"{specimen.name}.pickle"
    if not stored.exists():
        kept.mkdir(parents=True, exist_ok=True)
        stored.write_bytes(pickle.dumps([*_sightings(specimen, views, rounds, sets)]))
    return pickle.loads(stored.read_bytes())


def _sightings(specimen: Specimen, views: Sequence[View], rounds: int, sets: Path) -> Iterator[Sighting]:
    def seen(view: View, plants: Sequence[Plant] = ()) -> Sighting:
        layout = layout_of(specimen.scene(view, plants), Team())
        layout = replace(layout, scene=replace(layout.scene, picture=None))  # type: ignore[arg-type]
        faults = [(one.kind, one.icon.box.scaled(1 / specimen.scale_of("sharp")).centre) for one in plants]
        planted = [fault for fault in faults if fault[0] != "none"]
        return Sighting(specimen.product, specimen.name, view, specimen.scale_of(view), layout, planted)

    clean = {view: seen(view) for view in views}
    yield from clean.values()
    layout, random = clean["sharp"].layout, Random(specimen.name)
    icons = [icon for icon in layout.icons if icon.role != "decoration" and specimen.can_redraw(icon)]
    planter = Planter(layout, icons, sets, random)
    for view in islice(cycle(views), rounds):
        plants = [*planter.plants()]
        if any(plant.kind != "none" for plant in plants):
            yield seen(view, plants)
