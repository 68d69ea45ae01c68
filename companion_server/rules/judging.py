"""Applies the rules. What the designer or the team chose to ignore is taken out here, for all of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import get_args

from companion_server.analysis import Analysis, Subject, Verdict, layer_of
from companion_server.fixes.wording import fix_for
from companion_server.layout.records import Layout, PlacedIcon
from companion_server.results.review import Severity
from companion_server.rules import RULES
from companion_server.rules.rule import Design, Fault, Rule
from companion_server.store.team import Team

MOST_DOUBTS = 5


def judge(analysis: Analysis, team: Team) -> Analysis:
    verdicts: list[Verdict] = []
    whole = whole_design(analysis, team)
    for rule, severity in in_force(team):
        design = design_for(rule, whole)
        verdicts += _verdicts(rule, severity, design, rule.check(design), verdicts)
    return _with_verdicts(analysis, verdicts)


def judge_together(analyses: Sequence[Analysis], team: Team) -> list[Analysis]:
    """The analyses, with the verdicts that only show when the designs of one run are seen together."""
    verdicts: defaultdict[Analysis, list[Verdict]] = defaultdict(list)
    wholes = [whole_design(analysis, team) for analysis in analyses]
    for rule, severity in in_force(team):
        if rule.across and len(analyses) > 1:
            for design, fault in rule.across([design_for(rule, whole) for whole in wholes]):
                verdicts[design.analysis] += _verdicts(rule, severity, design, [fault], design.analysis.verdicts)
    return [_with_verdicts(analysis, verdicts[analysis]) for analysis in analyses]


def whole_design(analysis: Analysis, team: Team) -> Design:
    """The design as it would be judged if nothing in it ignored any rule."""
    return Design(analysis, team, tuple(icon for icon in analysis.layout.icons if icon.role != "decoration"))


def design_for(rule: Rule, whole: Design) -> Design:
    if not any(marks.ignores(rule.id) for marks in whole.marks):
        return whole
    return replace(whole, icons=tuple(icon for icon in whole.icons if not _ignores(icon, rule)))


def in_force(team: Team) -> Iterator[tuple[Rule, Severity]]:
    for rule in RULES.values():
        if severity := team.severity_of(rule.id, rule.severity):
            yield rule, severity


def _verdicts(
    rule: Rule, severity: Severity, design: Design, faults: Iterable[Fault], earlier: Sequence[Verdict]
) -> list[Verdict]:
    """The rule's faults as verdicts. One is dropped once each of its layers ignores the rule or has been reported."""
    reported = {subject for verdict in rule.covered_by(earlier) for subject in verdict.subjects}
    return [
        Verdict(
            rule=rule.id,
            severity="review" if fault.doubtful else severity,
            chore=rule.chore,
            message=fault.message,
            subjects=tuple(dict.fromkeys(fault.subjects)),
            wanted=fault.wanted,
            fix=fix_for(fault.wanted, fault.subjects, design.analysis, design.team),
        )
        for fault in (() if design.layout.scene.marks.ignores(rule.id) else rule.gather(rule.likely(faults)))
        if not (fault.subjects and all(subject in reported or _ignores(subject, rule) for subject in fault.subjects))
    ]


def _ignores(subject: Subject, rule: Rule) -> bool:
    """Marks on a group or a frame hold for everything in it."""
    layer = layer_of(subject)
    return layer is not None and any(outer.marks.ignores(rule.id) for outer in (layer, *layer.ancestors()))


def _with_verdicts(analysis: Analysis, verdicts: Iterable[Verdict]) -> Analysis:
    """The analysis with these verdicts added, the gravest first and chores last."""
    every = (*analysis.verdicts, *_with_doubts_folded(verdicts, analysis.layout))
    ranked = sorted(every, key=lambda verdict: (verdict.chore, get_args(Severity).index(verdict.severity)))
    return replace(analysis, verdicts=tuple(ranked))


def _with_doubts_folded(verdicts: Iterable[Verdict], layout: Layout) -> Iterator[Verdict]:
    """A sheet of hundreds of icons raises dozens of doubts. After a rule's first few, the rest share one verdict."""
    doubts: dict[str, list[Verdict]] = defaultdict(list)
    for verdict in verdicts:
        if verdict.severity == "review" and {type(subject) for subject in verdict.subjects} == {PlacedIcon}:
            doubts[verdict.rule].append(verdict)
        else:
            yield verdict
    for raised in doubts.values():
        if len(raised) > MOST_DOUBTS:
            rest = raised[MOST_DOUBTS - 1 :]
            doubted = {subject for verdict in rest for subject in verdict.subjects}
            subjects = tuple(icon for icon in layout.icons if icon in doubted)
            message = f"{len(rest)} more like these. Check a smaller part of the design to see each one."
            raised[MOST_DOUBTS - 1 :] = [replace(rest[0], message=message, subjects=subjects, wanted=None, fix=None)]
        yield from raised
