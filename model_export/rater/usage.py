"""What Google Fonts publishes about the Material icons: how much each is used, and its search tags."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from companion_server.vision.set_names import concept_of


class MaterialIcon(NamedTuple):
    concept: str | None
    popularity: float
    tags: list[str]


def table(path: Path) -> Iterator[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file)


def material_icons(data: Path) -> list[MaterialIcon]:
    return [
        MaterialIcon(concept_of(row["name"].replace("_", "-")), float(row["popularity"]), row["tags"].split("|"))
        for row in table(data / "people" / "material-popularity.csv")
    ]
