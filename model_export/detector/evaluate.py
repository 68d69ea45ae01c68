"""Measures the whole of icon annotation as Zang et al. do, with and without the layer tree."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Scene
from companion_server.results.review import Icon
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from companion_server.vision.vocabulary import class_of, paper_classes
from model_export.screens.screen import Screen, load_screens

OTHER = "any other icon"
Match = Callable[[Box, Box], bool]


@dataclass(frozen=True)
class Tally:
    """The detections of one class, the most confident first."""

    hits: list[bool]
    truths: int

    @property
    def precision(self) -> float:
        return sum(self.hits) / max(len(self.hits), 1)

    @property
    def recall(self) -> float:
        return sum(self.hits) / max(self.truths, 1)

    @property
    def f1(self) -> float:
        return 2 * sum(self.hits) / max(len(self.hits) + self.truths, 1)

    @property
    def average_precision(self) -> float:
        """Of what is reported; detections under the threshold would add to it."""
        precisions = np.cumsum(self.hits) / np.arange(1, len(self.hits) + 1)
        return float(np.maximum.accumulate(precisions[::-1])[::-1] @ self.hits) / max(self.truths, 1)

    def __str__(self) -> str:
        return f"n {self.truths:5}  precision {self.precision:.3f}  recall {self.recall:.3f}  F1 {self.f1:.3f}"


def evaluate(work: Path) -> None:
    screens = load_screens(work / "synthetic-test")
    for with_tree in (False, True):
        click.echo(f"\nSynthetic screens of the test families, {'with' if with_tree else 'without'} the tree")
        _report_by_class(screens, [icons_of(screen, with_tree=with_tree) for screen in screens])
    if screens := load_screens(work / "real-validation"):
        boxed = [screen for screen in screens if screen.labels.icons]
        found = tallies(boxed, [icons_of(screen, with_tree=False) for screen in boxed], centre_inside, by_class=False)
        click.echo(f"\nHeld-out real screens, whose boxes are incomplete: {found[OTHER]}")


def icons_of(screen: Screen, *, with_tree: bool) -> list[Icon]:
    layers = [
        Layer(None, layer.name, layer.kind, layer.box, painted=True) for layer in screen.labels.layers if with_tree
    ]
    height, width = screen.pixels.shape[:2]
    return analyse(Scene("screen", "svg", width, height, screen.picture(), layers, density=1), Team()).review.icons


def centre_inside(found: Box, truth: Box) -> bool:
    return truth.grown(1).holds(*found.centre)


def tallies(
    screens: list[Screen], results: list[list[Icon]], match: Match, *, by_class: bool = True
) -> dict[str, Tally]:
    scored: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    truths: dict[str, int] = defaultdict(int)
    for screen, icons in zip(screens, results, strict=True):
        whole = Box(0, 0, *screen.pixels.shape[1::-1])
        # Cut by the edge; or a colour icon, which has no name to be compared with.
        known = [one for one in screen.labels.icons if whole.encloses(one.box) and (one.concept or not by_class)]
        ignored = [*screen.labels.ignored, *(one.box for one in screen.labels.icons if one not in known)]
        free = [(class_of(one.concept) or OTHER if by_class else OTHER, one.box) for one in known]
        for class_, _ in free:
            truths[class_] += 1
        for icon in sorted(icons, key=lambda icon: -icon.confidence):
            class_ = icon.class_ if by_class and icon.class_ else OTHER
            if hit := next((truth for truth in free if truth[0] == class_ and match(icon.box, truth[1])), None):
                free.remove(hit)
            if hit or not any(box.holds(*icon.box.centre) for box in ignored):
                scored[class_].append((icon.confidence, hit is not None))
    return {
        class_: Tally([hit for _, hit in sorted(scored[class_], reverse=True)], truths[class_]) for class_ in truths
    }


def _report_by_class(screens: list[Screen], results: list[list[Icon]]) -> None:
    by_class = tallies(screens, results, centre_inside)
    for class_ in (*paper_classes(), OTHER):
        click.echo(f"  {class_:16}{by_class[class_]}")
    click.echo(f"  {'the 29, pooled':16}{_pooled(by_class[class_] for class_ in paper_classes())}")
    click.echo(f"  {'found at all':16}{tallies(screens, results, centre_inside, by_class=False)[OTHER]}")
    for least in (0.1, 0.5):
        by_class = tallies(screens, results, _overlapping(least))
        click.echo(
            f"  mAP at IoU {least}: {np.mean([by_class[name].average_precision for name in paper_classes()]):.3f}"
        )


def _overlapping(least_iou: float) -> Match:
    return lambda found, truth: found.iou(truth) >= least_iou


def _pooled(each: Iterable[Tally]) -> Tally:
    listed = list(each)
    return Tally([hit for tally in listed for hit in tally.hits], sum(tally.truths for tally in listed))
