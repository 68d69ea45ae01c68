"""How a rule is declared."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from companion_server.analysis import Analysis, Subject, Verdict
from companion_server.core.marks import Marks
from companion_server.layout.records import Layout, PlacedIcon
from companion_server.results.review import Severity
from companion_server.rules.chances import REPORTED, SURE, Evidence, forest_for
from companion_server.rules.neighbours import AmongNeighbours, among_neighbours
from companion_server.rules.uses import Use, uses_of
from companion_server.store.team import Team
from companion_server.wanted import Wanted

SURELY_AN_ICON = 0.7
"""The confidence of a detection from which a rule need not doubt that it is an icon."""


def is_surely_an_icon(icon: PlacedIcon) -> bool:
    """The detector doubts an odd drawing, but the designer would give no tooltip or function to a mere shape."""
    return icon.confidence >= SURELY_AN_ICON or icon.function_source in ("designer", "tooltip")


@dataclass(frozen=True, eq=False)
class Design:
    """What a rule sees of a design. Rules that see the same icons share one."""

    analysis: Analysis
    team: Team
    icons: tuple[PlacedIcon, ...]
    """The icons to judge: no decorations, and none that ignores the rule. The layout has them all."""

    @property
    def layout(self) -> Layout:
        return self.analysis.layout

    @cached_property
    def marks(self) -> set[Marks]:
        return {self.layout.scene.marks, *(layer.marks for layer in self.layout.scene.layers)}

    @cached_property
    def uses(self) -> list[Use]:
        return uses_of(self.icons, self.analysis)

    @cached_property
    def neighbourhoods(self) -> list[AmongNeighbours]:
        return [*among_neighbours(set(self.icons), self.layout)]


@dataclass(frozen=True)
class Fault:
    message: str
    """The evidence and the way out, in a designer's words."""
    subjects: Sequence[Subject] = ()
    """The things at fault, and not the neighbours that they were measured against."""
    doubtful: bool = False
    """A doubt only asks for review, whatever the rule's severity."""
    wanted: Wanted | None = None
    """What should take the fault's place, where there is a mechanical way out."""
    evidence: Evidence | None = None
    """With this, the fault is only suspected, and the rule's fitted model decides."""

    @property
    def icons(self) -> list[PlacedIcon]:
        return [subject for subject in self.subjects if isinstance(subject, PlacedIcon)]


Check = Callable[[Design], Iterable[Fault]]
Gather = Callable[[Iterable[Fault]], Iterable[Fault]]
CheckAcross = Callable[[Sequence[Design]], Iterable[tuple[Design, Fault]]]


@dataclass(frozen=True)
class Rule:
    id: str
    title: str
    severity: Severity | Literal["off"]
    """The default, unless the team file gives another."""
    explanation: str
    """When the rule fires and how to mend the fault. The panel and the manual show this."""
    check: Check
    across: CheckAcross | None = None
    """Finds what only shows when the designs of one run are seen together."""
    yields_to: Sequence["Rule"] = ()
    """One mistake gets one finding: this rule says nothing about icons that these have already reported."""
    chore: bool = False
    gather: Gather = iter
    """Joins the faults that have one cause."""

    def likely(self, faults: Iterable[Fault]) -> Iterator[Fault]:
        """The faults without the suspected ones that are probably none."""
        every = [*faults]
        yield from (fault for fault in every if not fault.evidence)
        if suspected := [fault for fault in every if fault.evidence]:
            chances = forest_for(self.id).chances([fault.evidence or {} for fault in suspected]).tolist()
            for fault, chance in zip(suspected, chances, strict=True):
                if chance >= REPORTED[self.id]:
                    yield replace(fault, doubtful=chance < SURE)

    def covered_by(self, verdicts: Iterable[Verdict]) -> list[Verdict]:
        """The verdicts that leave this rule nothing to add about their subjects."""
        ids = {self.id, *(other.id for other in self.yields_to)}
        return [verdict for verdict in verdicts if verdict.rule in ids]


def rule(
    id: str,
    title: str,
    severity: Severity | Literal["off"],
    explanation: str,
    *,
    across: CheckAcross | None = None,
    yields_to: Sequence[Rule] = (),
    chore: bool = False,
    gather: Gather = iter,
) -> Callable[[Check], Rule]:
    """Turns the function that it decorates into the Rule that has it as its check."""
    return lambda check: Rule(id, title, severity, explanation, check, across, yields_to, chore, gather)
