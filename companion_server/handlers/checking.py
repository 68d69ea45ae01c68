"""Requests about whole designs."""

from companion_server.analysis import Analysis
from companion_server.core.errors import InputError
from companion_server.edits.overlay import Numbering, draw_overlay
from companion_server.edits.rename import name_layers
from companion_server.handlers.inputs import analysis_of, team_of
from companion_server.handlers.job import Job
from companion_server.protocol.replies import Checked, CheckedDesign, File, MenuDone
from companion_server.protocol.requests import Check, CheckReport, RunMenu
from companion_server.rules.ignored import count_ignored
from companion_server.rules.judging import judge_together
from companion_server.tasks import menu
from companion_server.tasks.inventory import take_inventory
from companion_server.tasks.preview import preview_of


def check(request: Check, job: Job) -> Checked:
    return Checked(designs=_checked(request, job)[0])


def _checked(request: Check, job: Job) -> tuple[list[CheckedDesign], list[Analysis]]:
    team = team_of(request.team)
    designs = [CheckedDesign() for _ in request.designs]
    analyses: list[Analysis] = []
    for checked, design in zip(designs, job.each(request.designs), strict=True):
        try:
            analysis = analysis_of(
                design, team, audience=request.audience, thumbnails=request.thumbnails, pixels_only=request.pixels_only
            )
            checked.preview = preview_of(analysis.scene) if request.preview else None
            analyses.append(analysis)
        except InputError as error:
            checked.error = str(error)

    analyses = judge_together(analyses, team)
    ignored = count_ignored(analyses, team)
    numbering = Numbering()
    for checked, analysis in zip((one for one in designs if not one.error), analyses, strict=True):
        checked.review, checked.ignored = analysis.review, ignored[analysis]
        if request.overlay:
            boxes = request.overlay == "boxes"
            checked.overlay = draw_overlay(analysis, boxes=boxes, legend=request.legend, numbering=numbering)
        if request.renames:
            checked.renames = name_layers(analysis)
    return designs, analyses


def check_report(request: CheckReport, job: Job) -> File:
    from companion_server.reports import check_report_html

    shown = Check(designs=request.designs, team=request.team, audience=request.audience, thumbnails=True, preview=True)
    designs, analyses = _checked(shown, job)
    inventory = (
        take_inventory({one: one.scene.name for one in analyses}, analyses[0].layout.library) if analyses else []
    )
    html = check_report_html(designs, request.title, inventory)
    return File(name="glyphwise-report.html", media_type="text/html", data=html.encode())


def run_menu(request: RunMenu, job: Job) -> MenuDone:
    return MenuDone(result=menu.run(request.design, request.options, team_of(request.team)))
