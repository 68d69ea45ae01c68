"""Rules turn an Analysis into findings. What the designer or the team chose to ignore is taken out here, for all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from companion_server.analysis import Analysis
from companion_server.core.scene import Layer
from companion_server.results.review import Finding, Severity
from companion_server.rules import access, naming, tooltips, usability
from companion_server.rules.subjects import ignores
from companion_server.store.team import Team

RULES = (*access.RULES, *usability.RULES, *tooltips.RULES, *naming.RULES)
ACROSS_SCENES = (*usability.ACROSS_SCENES, *tooltips.ACROSS_SCENES)
MOST_DOUBTS = 5


def apply(analysis: Analysis, team: Team) -> None:
    _add(analysis, (finding for rule in RULES for finding in rule(analysis, team)), team)


def apply_across(analyses: Sequence[Analysis], team: Team) -> None:
    if len(analyses) > 1:
        for rule in ACROSS_SCENES:
            for place, finding in rule(analyses, team):
                _add(analyses[place], [finding], team)


def _add(analysis: Analysis, findings: Iterable[Finding], team: Team) -> None:
    kept = analysis.review.findings
    kept += _with_doubts_folded(finding for finding in findings if not _is_ignored(finding, analysis, team))
    kept.sort(key=lambda finding: (finding.chore, get_args(Severity).index(finding.severity)))


def _with_doubts_folded(findings: Iterable[Finding]) -> Iterator[Finding]:
    """A sheet of hundreds of icons raises dozens of doubts. After a rule's first few, the rest share one finding."""
    doubts: dict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        if finding.severity == "review" and finding.icons and not (finding.controls or finding.tooltips):
            doubts[finding.rule].append(finding)
        else:
            yield finding
    for rule, raised in doubts.items():
        if len(raised) > MOST_DOUBTS:
            rest = raised[MOST_DOUBTS - 1 :]
            icons = sorted({place for finding in rest for place in finding.icons})
            message = f"{len(rest)} more like these. Check a smaller part of the design to see each one."
            raised[MOST_DOUBTS - 1 :] = [Finding(rule=rule, severity="review", message=message, icons=icons)]
        yield from raised


def _is_ignored(finding: Finding, analysis: Analysis, team: Team) -> bool:
    """A finding about several layers goes once they all ignore it."""
    scene, review = analysis.scene, analysis.review
    if finding.rule in team.ignored_rules or scene.marks.ignores(finding.rule):
        return True
    ids = [review.controls[place].layer for place in finding.controls]
    ids += [review.tooltips[place].text_layers[0] for place in finding.tooltips]
    layers: list[Layer | None] = [analysis.layers[place] for place in finding.icons]
    layers += [scene.by_id.get(layer_id or "") for layer_id in ids]
    return bool(layers) and all(layer is not None and ignores(layer, finding.rule) for layer in layers)
