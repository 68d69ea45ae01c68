"""The designs that the rules learn from, each laid out in the views that it has."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from operator import attrgetter
from pathlib import Path
from typing import get_args

from model_export.icons import iconify
from model_export.pages.saving import saved_pages
from model_export.verdicts.cases import Examples, different_icons, of_craft
from model_export.verdicts.drawn import drawn_screens
from model_export.verdicts.judged import as_judged
from model_export.verdicts.pages import Page
from model_export.verdicts.sightings import Sighting, sightings_of
from model_export.verdicts.specimen import PlainFile, View

MOCKUPS = ("*.svg", "*.svgz", "*.png", "*.jpg")


class Corpus:
    def __init__(self, work: Path) -> None:
        self._sets, self._kept = iconify.fetch(work), work / "verdicts"

    def examples(self, usage: Path, pages: Sequence[Path], mockups: Sequence[Path]) -> Examples:
        cases, icons = [case for sighting in self.of_usage(usage) for case in of_craft(sighting)], 0
        real = chain(*map(self.of_pages, pages), *map(self.of_mockups, mockups))
        for _, its_sightings in groupby(real, attrgetter("product")):
            sightings = [*its_sightings]
            cases += chain.from_iterable(map(of_craft, sightings))
            icons += different_icons(sightings)
        return Examples([*as_judged(cases)], icons)

    def of_usage(self, usage: Path) -> Iterator[Sighting]:
        for screen in drawn_screens(usage, self._sets):
            yield from sightings_of(screen, ("sharp", "pixels"), 5, self._sets, self._kept)

    def of_pages(self, folder: Path) -> Iterator[Sighting]:
        for labels in sorted(folder.rglob("labels.jsonl")):
            for row in saved_pages(labels.parent):
                yield from sightings_of(Page(labels.parent, row), get_args(View), 4, self._sets, self._kept)

    def of_mockups(self, folder: Path) -> Iterator[Sighting]:
        for path in sorted(path for pattern in MOCKUPS for path in folder.glob(pattern)):
            yield from sightings_of(PlainFile(path.stem, path), ("sharp",), 0, self._sets, self._kept)
