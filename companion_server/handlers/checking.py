"""Requests about whole designs."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from companion_server.analysis import Analysis
from companion_server.core.errors import InputError
from companion_server.edits.overlay import Numbering, draw_overlay
from companion_server.edits.rename import name_layers
from companion_server.handlers.inputs import marked_scene_of, team_of
from companion_server.handlers.job import Job
from companion_server.protocol.replies import Checked, CheckedDesign, File, MenuDone, Progress
from companion_server.protocol.requests import Check, CheckReport, RunMenu
from companion_server.rules.ignored import count_ignored
from companion_server.rules.judging import judge_together
from companion_server.tasks import menu
from companion_server.tasks.check import Glance, finished, glance_at, rated
from companion_server.tasks.first_answer import first_answer
from companion_server.tasks.inventory import take_inventory
from companion_server.tasks.preview import MAX_PIXELS, SCREENFUL_PIXELS, preview_of


def check(request: Check, job: Job) -> Checked:
    return Checked(designs=_checked(request, job, SCREENFUL_PIXELS)[0])


def _checked(request: Check, job: Job, preview_pixels: int) -> tuple[list[CheckedDesign], list[Analysis]]:
    team = team_of(request.team)
    rate = partial(rated, team=team, thumbnails=request.thumbnails, audience=request.audience)
    designs = [CheckedDesign() for _ in request.designs]
    glances: dict[int, Glance] = {}
    analyses: dict[int, Analysis] = {}
    firsts: dict[int, Analysis] = {}

    def look(place: int) -> None:
        scene = marked_scene_of(request.designs[place], request.pixels_only)
        glances[place] = glance_at(scene, team)
        designs[place].preview = preview_of(scene, preview_pixels) if request.preview else None

    def answer_first(place: int) -> None:
        look(place)
        analyses[place] = rate(glances[place].layout)
        firsts[place] = first_answer(glances[place].detection, analyses[place], team)

    def finish(place: int) -> None:
        if place not in glances:
            look(place)
        layout, analysis = glances.pop(place).settled(), analyses.pop(place, None)
        if not analysis or analysis.layout is not layout:
            analysis = rate(layout)
        analyses[place] = finished(analysis, team)

    if request.first_answer:
        _with_each_readable(designs, job, answer_first)
        # A legend would say "no faults" of a design whose findings are held back.
        first = Checked(designs=_shown(designs, firsts, replace(request, legend=False)))
        job.report(Progress(done=0, total=len(designs), first_answer=first))
    _with_each_readable(designs, job, finish)

    places = [place for place, design in enumerate(designs) if not design.error]
    related = dict(zip(places, judge_together([analyses[place] for place in places], team), strict=True))
    shown, ignored = _shown(designs, related, request), count_ignored([*related.values()], team)
    for place, analysis in related.items():
        shown[place].ignored = ignored[analysis]
        shown[place].renames = name_layers(analysis) if request.renames else []
    return shown, [*related.values()]


def _with_each_readable(designs: list[CheckedDesign], job: Job, step: Callable[[int], None]) -> None:
    """Takes the step with each design's place. One that cannot be read gets its error, and is left out from then on."""
    for place in job.each(range(len(designs))):
        try:
            if not designs[place].error:
                step(place)
        except InputError as error:
            designs[place] = CheckedDesign(error=str(error))


def _shown(designs: list[CheckedDesign], analyses: dict[int, Analysis], request: Check) -> list[CheckedDesign]:
    """Copies of the designs, with their reviews and overlays."""
    shown, numbering = [replace(design) for design in designs], Numbering()
    for place, analysis in analyses.items():
        shown[place].review = analysis.review
        if request.overlay:
            boxes = request.overlay == "boxes"
            shown[place].overlay = draw_overlay(analysis, boxes=boxes, legend=request.legend, numbering=numbering)
    return shown


def check_report(request: CheckReport, job: Job) -> File:
    from companion_server.reports import check_report_html

    shown = Check(designs=request.designs, team=request.team, audience=request.audience, thumbnails=True, preview=True)
    designs, analyses = _checked(shown, job, MAX_PIXELS)
    inventory = (
        take_inventory({one: one.scene.name for one in analyses}, analyses[0].layout.library) if analyses else []
    )
    html = check_report_html(designs, request.title, inventory)
    return File(name="glyphwise-report.html", media_type="text/html", data=html.encode())


def run_menu(request: RunMenu, job: Job) -> MenuDone:
    return MenuDone(result=menu.run(request.design, request.options, team_of(request.team)))
