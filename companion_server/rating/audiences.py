"""How the scores differ between EvIcon's groups of age and occupation."""

from typing import NamedTuple

from companion_server.results.ratings import Audience, AudienceChoice, Scores
from companion_server.studies.applying import study_note


class _Group(NamedTuple):
    label: str
    explanation: str
    semantics_shift: float = 0
    familiarity_shift: float = 0


ESTIMATES = "Estimates from what icon families draw, not people's ratings."
_SAME_FOR_ALL = "the same for every icon, after the average difference in the EvIcon study"

# The shifts are effect sizes from the paper's F values, with a standard deviation taken as one level.
_GROUPS: dict[Audience, _Group] = {
    "everyone": _Group("Everyone", ESTIMATES),
    "adults": _Group("Aged 50 or under", "Not shifted, as nearly all raters in the EvIcon study were of this age."),
    "elders": _Group("Aged 51 or over", f"Familiarity is 0.29 lower, {_SAME_FOR_ALL}.", 0, -0.29),
    "technology": _Group(
        "Working in technology", f"Semantics is 0.22 and familiarity 0.15 higher, {_SAME_FOR_ALL}.", 0.22, 0.15
    ),
    "business": _Group("Working in business", "Not shifted: in the EvIcon study, only people in technology stood out."),
    "other": _Group("Other occupations", "Not shifted: in the EvIcon study, only people in technology stood out."),
}


def audience_choice(audience: Audience) -> AudienceChoice:
    group = _GROUPS[audience]
    return AudienceChoice(audience, group.label, study_note(audience) or group.explanation)


def audience_choices() -> list[AudienceChoice]:
    return [audience_choice(audience) for audience in _GROUPS]


def as_seen_by(audience: Audience, estimates: list[Scores]) -> list[Scores]:
    """The default scores, which a team's studies have to beat."""
    group = _GROUPS[audience]
    return [
        Scores(semantics and semantics + group.semantics_shift, min(familiarity + group.familiarity_shift, 5))
        for semantics, familiarity, _ in estimates
    ]
