"""Are the icons of a design found, classed and named?

A folder's `labels.jsonl` has a line a design: `file`; `icons`, each with a `box` and maybe a `class` or its acceptable
`names`; and optionally the `classes` that were labelled and regions to `ignore`. Boxes are `[x0, y0, x1, y1]` as
fractions of the page. Matching follows Zang et al. 2021: by the centre, the most confident first, one detection a box.
"""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from accuracy import command
from accuracy.command import Record
from accuracy.figures import Figure, Figures
from companion_server.core.geometry import Box

MOST_OVERSIZE = 3
"""A detection that is more times the labelled box than this, both ways, is of something else."""
MOST_COPIES = 3
"""Copies of one named icon in a design weigh this much together, so that forty rating stars decide nothing."""


@dataclass
class Tally:
    labelled: float = 0
    spurious: float = 0
    found: float = 0
    named: float = 0

    def figures(self, title: str, right: float) -> Figures:
        reported, cases = self.found + self.spurious, round(self.labelled)
        return {
            f"{title}, precision": Figure(right / max(reported, 1), cases),
            f"{title}, recall": Figure(right / max(self.labelled, 1), cases),
            f"{title}, F1": Figure(2 * right / max(reported + self.labelled, 1), cases),
        }


def measure(folder: Path, *options: str) -> Figures:
    designs = command.read_labels(folder)
    reviews = list(zip(designs, command.check([folder / design["file"] for design in designs], *options), strict=True))
    whole = _tally(reviews)
    classes = sorted({name for design in designs for name in design.get("classes") or ()})
    figures = whole.figures("found and classed" if classes else "found", whole.found)
    if any("names" in icon for design in designs for icon in design["icons"]):
        figures |= whole.figures("found and named", whole.named)
    for name in classes:
        of_class = _tally(reviews, only_class=name)
        figures[f"{name}, F1"] = of_class.figures(name, of_class.found)[f"{name}, F1"]
    return figures


def _tally(reviews: list[tuple[Record, Record]], only_class: str | None = None) -> Tally:
    tally = Tally()
    for design, review in reviews:
        classes = [name for name in design.get("classes") or () if only_class in (None, name)]
        unmatched = [(icon, weight) for icon, weight in _weighted(design["icons"]) if _is_of(icon, only_class)]
        tally.labelled += (total := sum(weight for _, weight in unmatched))
        usual_weight = total / len(unmatched) if unmatched else 1
        for icon in sorted(review.get("icons", []), key=lambda icon: icon["confidence"], reverse=True):
            if (design.get("classes") or only_class) and icon["class"] not in classes:
                continue
            box = Box(*icon["box"])
            for truth, weight in unmatched:
                if _is_of(icon, truth.get("class")) and _matches(box, _on_page(truth["box"], review)):
                    unmatched.remove((truth, weight))
                    tally.found += weight
                    tally.named += weight * (_plain(icon["name"]) in map(_plain, truth.get("names", ())))
                    break
            else:
                if not any(_on_page(region, review).holds(*box.centre) for region in design.get("ignore", ())):
                    tally.spurious += usual_weight
    return tally


def _weighted(icons: list[Record]) -> list[tuple[Record, float]]:
    copies = Counter(icon["names"][0] for icon in icons if "names" in icon)
    return [(icon, min(1, MOST_COPIES / copies[icon["names"][0]]) if "names" in icon else 1) for icon in icons]


def _is_of(icon: Record, icon_class: str | None) -> bool:
    return icon_class is None or icon.get("class") == icon_class


def _on_page(fractions: list[float], review: Record) -> Box:
    sides = (review["width"], review["height"]) * 2
    return Box.from_edges(*(fraction * side for fraction, side in zip(fractions, sides, strict=True)))


def _matches(found: Box, truth: Box) -> bool:
    oversize = min(found.width / truth.width, found.height / truth.height)
    return truth.holds(*found.centre) and oversize <= MOST_OVERSIZE


def _plain(name: str | None) -> list[str]:
    """Without case, punctuation and plurals."""
    return [word.removesuffix("s") for word in re.findall("[a-z0-9]+", (name or "").lower())]
