"""The request for the edits that fix findings."""

from contextlib import suppress

from companion_server.analysis import Analysis
from companion_server.core.errors import InputError
from companion_server.fixes.editing import edits_for, faults_chosen
from companion_server.handlers.inputs import analysis_of, team_of
from companion_server.handlers.job import Job
from companion_server.protocol.replies import Fixes
from companion_server.protocol.requests import FixFindings
from companion_server.rules.judging import judge_together


def fix_findings(request: FixFindings, job: Job) -> Fixes:
    """The designs with nothing chosen are only looked at for a finding that no design raises by itself."""
    if len(request.chosen) != len(request.designs):
        raise InputError("`chosen` needs one list for each design, which may be empty.")
    team, chosen = team_of(request.team), request.chosen

    def analysed(place: int) -> Analysis:
        return analysis_of(request.designs[place], team, audience=request.audience)

    analyses = {place: analysed(place) for place in job.each([place for place, own in enumerate(chosen) if own])}
    if not all(faults_chosen(analysis, one) for place, analysis in analyses.items() for one in chosen[place]):
        for place in job.each([place for place, own in enumerate(chosen) if not own]):
            with suppress(InputError):
                analyses[place] = analysed(place)
        places = sorted(analyses)
        analyses = dict(zip(places, judge_together([analyses[place] for place in places], team), strict=True))
    outcomes = [edits_for(analyses[place], own, team) if own else ([], []) for place, own in enumerate(chosen)]
    reasons = dict.fromkeys(reason for _, left in outcomes for reason in left)
    return Fixes(edits=[edits for edits, _ in outcomes], left=[*reasons])
