"""What each rule suspects in the sightings, and whether it was planted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import dist

from companion_server.analysis import Analysis
from companion_server.layout.records import Layout, PlacedIcon
from companion_server.rules import RULES
from companion_server.rules.chances import Evidence
from companion_server.rules.judging import whole_design
from companion_server.rules.rule import Design
from companion_server.store.team import Team
from model_export.verdicts.planting import Kind
from model_export.verdicts.sightings import Sighting

OF_CRAFT: dict[str, tuple[Kind, ...]] = {
    "odd-size": ("size",),
    "off-line": ("line",),
    "other-family": ("family",),
    "odd-weight": ("weight", "fill"),
}
"""The planted faults that each rule should report."""
AT_PX = 12


@dataclass(frozen=True)
class Case:
    rule: str
    product: str
    page: str
    view: str
    at: tuple[int, int]
    """In design pixels."""
    about: str
    """What stays the same where a product shows this icon again, as in a sidebar on every page."""
    planted: Kind | None
    evidence: Evidence | None
    """None for a planted fault that the rule does not even suspect."""
    is_real: bool = False
    """Whether the design itself has this fault."""

    @property
    def is_fault(self) -> bool:
        return bool(self.planted) or self.is_real


@dataclass(frozen=True)
class Examples:
    cases: list[Case]
    icons: int
    """How many different icons the real designs show, each counted once for every view."""


def of_craft(sighting: Sighting) -> Iterator[Case]:
    design = _design(sighting.layout)
    for rule, kinds in OF_CRAFT.items():
        unsuspected = {at: kind for kind, at in sighting.faults if kind in kinds}
        for fault in RULES[rule].check(design):
            case = _case(rule, sighting, fault.icons[0], fault.evidence)
            kind, at = next(((kind, at) for kind, at in sighting.faults if dist(at, case.at) < AT_PX), (None, case.at))
            if kind is None or kind in kinds:
                unsuspected.pop(at, None)
                yield replace(case, planted=kind)
        for at, kind in unsuspected.items():
            nearest = min(sighting.layout.icons, key=lambda icon: dist(at, icon.box.scaled(1 / sighting.scale).centre))
            yield replace(_case(rule, sighting, nearest, None), planted=kind)


def _design(layout: Layout) -> Design:
    return whole_design(Analysis(layout=layout, ratings={}, tips={}), Team())


def _case(rule: str, sighting: Sighting, icon: PlacedIcon, evidence: Evidence | None) -> Case:
    x, y = icon.box.scaled(1 / sighting.scale).centre
    at, about = (round(x), round(y)), _about(icon)
    return Case(rule, sighting.product, sighting.name, sighting.view, at, about, None, evidence)


def different_icons(sightings: Sequence[Sighting]) -> int:
    designs = ((one.view, _design(one.layout)) for one in sightings if not one.faults)
    return len({(view, _about(icon)) for view, design in designs for icon in design.icons})


def _about(icon: PlacedIcon) -> str:
    return (icon.function or icon.name or "").lower()
