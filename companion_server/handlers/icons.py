"""Requests about one icon, or a set of them."""

from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace
from PIL import Image

from companion_server.core.errors import InputError
from companion_server.core.png import png_of
from companion_server.edits.cards import draw_rating, draw_revision
from companion_server.handlers.inputs import analysis_of, team_of
from companion_server.handlers.job import Job
from companion_server.meaning.functions import known_functions, understand
from companion_server.protocol.designs import IconLayer
from companion_server.protocol.replies import Choices, Compared, File, Rated
from companion_server.protocol.requests import Compare, ListChoices, Rate, SetReport
from companion_server.rating.audiences import audience_choices
from companion_server.rating.members import file_member, members_of
from companion_server.readers.icon import layer_as_svg, read_icon, read_icons
from companion_server.results.ratings import Unread
from companion_server.rules import rule_summaries
from companion_server.tasks.compare import compare_icons
from companion_server.tasks.left_out import left_out_of
from companion_server.tasks.rate import rate_icon

ICONS_PER_STEP = 100


def choices(request: ListChoices, job: Job) -> Choices:
    return Choices(audiences=audience_choices(), functions=known_functions(), rules=rule_summaries())


def rate(request: Rate, job: Job) -> Rated:
    team, icon = team_of(request.team), request.icon
    with ThreadPoolExecutor(1) as thread:
        thread.submit(understand, icon.function or "")  # While the icon is drawn. The rater finds it remembered.
        pixels = read_icon(layer_as_svg(icon.data, icon.layer) if isinstance(icon, IconLayer) else icon.data, icon.name)
        thumbnail = png_of(Image.fromarray(pixels), compress_level=1)
    result = rate_icon(
        file_member(icon.name, pixels, icon.function),
        team,
        audience=request.audience,
        every_audience=request.every_audience,
        references=request.references,
        previous=request.previous,
    )
    rated = Rated(
        rating=result.by_audience[request.audience],
        thumbnail=thumbnail,
        snapshot=result.snapshot,
        by_audience=[*result.by_audience.values()] if request.every_audience else [],
        references=result.references,
        revision=result.revision,
    )
    if request.box:
        rated.card = draw_rating(request.box, rated.rating, rated.references, rated.revision)
        rated.marks = draw_revision(request.box, rated.revision) if rated.revision else []
    return rated


def compare(request: Compare, job: Job) -> Compared:
    team = team_of(request.team)
    members, unread = [], [*request.unread]
    for start in job.each(range(0, len(request.icons), ICONS_PER_STEP)):
        icons = request.icons[start : start + ICONS_PER_STEP]
        for icon, pixels in zip(icons, read_icons([(icon.data, icon.name) for icon in icons]), strict=True):
            if isinstance(pixels, InputError):
                unread.append(Unread(icon.name, str(pixels)))
            else:
                members.append(file_member(icon.name, pixels, icon.function))
    for design in job.each(request.designs):
        try:
            analysis = analysis_of(design, team)
            members += (found := members_of(analysis))
            unread += left_out_of(analysis.scene, found)
        except InputError as error:
            unread.append(Unread(design.name, str(error)))
    review = compare_icons(
        members, team, unread=unread, size_px=request.size_px, audience=request.audience, pictures=request.pictures
    )
    return Compared(review=review)


def set_report(request: SetReport, job: Job) -> File:
    from companion_server.reports import set_report_html, set_report_pdf

    review = compare(replace(request.compare, pictures=True), job).review
    if request.format == "pdf":
        return File(
            name="glyphwise-icon-set.pdf", media_type="application/pdf", data=set_report_pdf(review, request.title)
        )
    return File(
        name="glyphwise-icon-set.html", media_type="text/html", data=set_report_html(review, request.title).encode()
    )
