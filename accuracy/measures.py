"""Every measure by its name, with the part of the data folder that it reads."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from accuracy import faults, finding, meaning, tips
from accuracy.figures import Figures


class Measure(NamedTuple):
    part: str
    of_part: Callable[[Path], Figures]

    def take(self, data: Path) -> Figures:
        return self.of_part(data / self.part)


MEASURES = {
    "screens": Measure("screens/named", finding.measure),
    "mockups": Measure("mockups/labelled", finding.measure),
    "mockups-pixels": Measure("mockups/labelled", lambda folder: finding.measure(folder, "--pixels-only")),
    "functions": Measure("icons/by-function", meaning.by_function),
    "pairs": Measure("faults", meaning.pairs),
    "faults": Measure("faults/planted", faults.measure),
    "faults-pictures": Measure("faults/planted", lambda folder: faults.measure(folder, "pictures")),
    "faults-library": Measure("faults/planted", lambda folder: faults.measure(folder, "library")),
    "complaints": Measure("faults/complaints", faults.measure),
    "tips": Measure("tips/cases.csv", tips.measure),
}
