"""Requests about tooltip text."""

from itertools import chain, repeat

from companion_server.core.errors import InputError
from companion_server.edits import tooltips
from companion_server.handlers.inputs import analysis_of, team_of
from companion_server.handlers.job import Job
from companion_server.protocol.replies import Done, Edits, File, Suggested, WordingState
from companion_server.protocol.requests import (
    AskWordingState,
    FillTooltips,
    HandOff,
    Remember,
    SuggestLayerTip,
    SuggestTip,
)
from companion_server.results.tips import Wording
from companion_server.store.own_model import load_own_model
from companion_server.text.cells import as_csv
from companion_server.tips import handoff, wording
from companion_server.tips.in_scene import tip_for_layer
from companion_server.tips.writer import suggest


def tip(request: SuggestTip, job: Job) -> Suggested:
    team = team_of(request.team)
    return Suggested(
        tip=suggest(request.label, request.icon or None, request.menu, request.screen, request.nearby, team)
    )


def layer_tip(request: SuggestLayerTip, job: Job) -> Suggested:
    team = team_of(request.team)
    analysis = analysis_of(request.design, team)
    layer = analysis.scene.by_id.get(request.layer)
    if not layer:
        raise InputError(f'{request.design.name} has no layer with the id "{request.layer}".')
    return Suggested(tip=tip_for_layer(analysis.layout, layer, team))


def fill_tooltips(request: FillTooltips, job: Job) -> Edits:
    return Edits(edits=tooltips.fill_tooltips(analysis_of(request.design, team_of(request.team)), request.options))


def remember(request: Remember, job: Job) -> Done:
    wording.remember(Wording(**{field: getattr(request, field) for field in Wording.__struct_fields__}), request.scope)
    return Done()


def wording_state(request: AskWordingState, job: Job) -> WordingState:
    model = load_own_model()
    return WordingState(revision=wording.revision(), model=str(model) if model else None)


def hand_off(request: HandOff, job: Job) -> File:
    team = team_of(request.team)
    rows = []
    for design, chosen in zip(job.each(request.designs), chain(request.chosen, repeat([])), strict=False):
        rows += handoff.rows_of(analysis_of(design, team), chosen)
    if request.format == "csv":
        return File(name="tooltips.csv", media_type="text/csv", data=as_csv(rows, handoff.HandoffRow).encode())
    return File(name="tooltips.json", media_type="application/json", data=handoff.as_json(rows).encode())
