"""Requests about one icon, or a set of them."""

from PIL import Image

from companion_server.core.errors import InputError
from companion_server.core.png import png_of
from companion_server.edits.cards import draw_rating, draw_revision
from companion_server.handlers.inputs import analysis_of, team_of
from companion_server.handlers.job import Job
from companion_server.meaning.functions import known_functions
from companion_server.protocol.designs import IconLayer
from companion_server.protocol.replies import Choices, Compared, File, Rated
from companion_server.protocol.requests import Compare, ListChoices, Rate, SetReport
from companion_server.rating import rater
from companion_server.rating.audiences import audience_choices
from companion_server.rating.members import file_member, members_of
from companion_server.rating.references import references_for
from companion_server.rating.revision import review_revision, snapshot_of
from companion_server.rating.set_review import review_set
from companion_server.readers.icon import layer_as_svg, read_icon, read_icons
from companion_server.results.ratings import AUDIENCES, Audience, Rating, Unread
from companion_server.vision.encoder import encode
from companion_server.vision.ink import inks_of

ICONS_PER_STEP = 100


def choices(request: ListChoices, job: Job) -> Choices:
    return Choices(audiences=audience_choices(), functions=known_functions())


def rate(request: Rate, job: Job) -> Rated:
    team, icon = team_of(request.team), request.icon
    pixels = read_icon(layer_as_svg(icon.data, icon.layer) if isinstance(icon, IconLayer) else icon.data, icon.name)
    member = file_member(icon.name, pixels, icon.function)
    codes = encode(inks_of([pixels]))

    def rating_by(audience: Audience) -> Rating:
        (rating,) = rater.rate(codes, [member.function], team, audience=audience)
        rating.function_source = member.function_source
        return rating

    rated = Rated(
        rating=rating_by(request.audience), thumbnail=png_of(Image.fromarray(pixels)), snapshot=snapshot_of(pixels)
    )
    if request.every_audience:
        rated.by_audience = [rating_by(audience) for audience in AUDIENCES]
    if request.references and member.function:
        rated.references = references_for(member.function, team, audience=request.audience)
    if request.previous:
        rated.revision = review_revision(request.previous, pixels, member.function, team, audience=request.audience)
    if request.box:
        rated.card = draw_rating(request.box, rated.rating, rated.references, rated.revision)
        rated.marks = draw_revision(request.box, rated.revision) if rated.revision else []
    return rated


def compare(request: Compare, job: Job) -> Compared:
    team = team_of(request.team)
    members, unread = [], []
    for start in job.each(range(0, len(request.icons), ICONS_PER_STEP)):
        icons = request.icons[start : start + ICONS_PER_STEP]
        for icon, pixels in zip(icons, read_icons([(icon.data, icon.name) for icon in icons]), strict=True):
            if isinstance(pixels, InputError):
                unread.append(Unread(icon.name, str(pixels)))
            else:
                members.append(file_member(icon.name, pixels, icon.function))
    for design in job.each(request.designs):
        try:
            members += members_of(analysis_of(design, team))
        except InputError as error:
            unread.append(Unread(design.name, str(error)))
    if unread and not members:
        raise InputError(unread[0].error)
    review = review_set(members, team, size_px=request.size_px, audience=request.audience, pictures=request.pictures)
    review.unread = unread
    return Compared(review=review)


def set_report(request: SetReport, job: Job) -> File:
    from companion_server.reports import set_report_html, set_report_pdf

    request.compare.pictures = True
    review = compare(request.compare, job).review
    if request.format == "pdf":
        return File(name="glyphwise-icon-set.pdf", media_type="application/pdf", data=set_report_pdf(review))
    return File(name="glyphwise-icon-set.html", media_type="text/html", data=set_report_html(review).encode())
