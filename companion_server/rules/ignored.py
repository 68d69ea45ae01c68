"""How much the designer's own marks keep out of a review."""

from collections import Counter
from collections.abc import Sequence

from companion_server.analysis import Analysis
from companion_server.rules.judging import in_force, whole_design
from companion_server.rules.rule import Design, Fault, Rule
from companion_server.store.team import Team


def count_ignored(analyses: Sequence[Analysis], team: Team) -> Counter[Analysis]:
    """For each of the judged analyses of one run, how many more findings it would have if it ignored nothing."""
    designs = [whole_design(analysis, team) for analysis in analyses]
    marks = {marks for design in designs for marks in design.marks}
    counts: Counter[Analysis] = Counter()
    for rule, _ in in_force(team):
        if any(one.ignores(rule.id) for one in marks):
            faults = [(design, fault) for design in designs for fault in rule.check(design)]
            faults += rule.across(designs) if rule.across and len(designs) > 1 else ()
            counts.update(design.analysis for design, fault in faults if not _is_reported(fault, rule, design))
    return counts


def _is_reported(fault: Fault, rule: Rule, design: Design) -> bool:
    verdicts = rule.covered_by(design.analysis.verdicts)
    return bool(verdicts) and set(fault.subjects) <= {subject for verdict in verdicts for subject in verdict.subjects}
