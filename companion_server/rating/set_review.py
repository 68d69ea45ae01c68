"""Reviews an icon set as a whole: ratings, look-alikes, odd ones out and the map."""

from collections.abc import Sequence
from statistics import median

from msgspec.structs import replace
from PIL import Image

from companion_server.core.errors import InputError
from companion_server.core.png import png_of
from companion_server.meaning.functions import understand
from companion_server.meaning.words import are_states
from companion_server.rating.audiences import audience_choice
from companion_server.rating.catalogue import catalogue
from companion_server.rating.icon_map import map_points, nearest_references, places_among
from companion_server.rating.likeness import SAME_PIXELS, alike_pairs, pixel_correlation, told_apart
from companion_server.rating.members import Member
from companion_server.rating.own import drawings_for
from companion_server.rating.rater import rate
from companion_server.rating.references import references_for
from companion_server.rating.stored import thresholds
from companion_server.rating.style import odd_ones, style_of
from companion_server.results.ratings import GOOD, Audience, ConfusablePair, OddOne, Rating, SetIcon, SetReview
from companion_server.store.team import Team
from companion_server.vision.encoder import Codes
from companion_server.vision.glyph import glyphs_of
from companion_server.vision.ink import Inks, inks_of


def review_set(
    members: Sequence[Member],
    team: Team,
    *,
    size_px: float = 24,
    audience: Audience = "everyone",
    pictures: bool = False,
) -> SetReview:
    """`pictures` adds what a panel or a report shows: thumbnails, the map's drawings and references."""
    if not members:
        raise InputError("There are no icons to compare.")
    usual_span = median([member.span for member in members if member.span] or [size_px])
    inks = inks_of([member.pixels for member in members])
    drawings = drawings_for(glyphs_of(inks), [member.function for member in members], team)
    codes = drawings.codes

    ratings = rate(drawings, [member.function for member in members], team, audience=audience)
    neighbours, similarities = nearest_references(codes)
    functions = dict.fromkeys(rating.function for rating in ratings if rating.function)
    intents = filter(None, map(understand, functions))
    wanting = {rating.function: None for rating in ratings if rating.function and (rating.semantics or GOOD) < GOOD}
    styles = [
        style_of(member.pixels, (member.span or usual_span) / member.pixels.shape[1], rating.taken_for)
        for member, rating in zip(members, ratings, strict=True)
    ]
    odd = odd_ones(styles, catalogue().extents[neighbours], [member.name for member in members])

    return SetReview(
        icons=[
            _set_icon(member, rating, place, thumbnail=pictures)
            for member, rating, place in zip(members, ratings, places_among(neighbours, similarities), strict=True)
        ],
        confusable=_confusable(members, inks, codes, ratings, size_px),
        odd=_without_states(odd, ratings),
        map=map_points(intents, drawings=pictures),
        size_px=size_px,
        threshold=thresholds().confusable,
        audience=audience_choice(audience),
        references={function: references_for(function, team, audience=audience) for function in wanting if pictures},
    )


def _set_icon(member: Member, rating: Rating, place: tuple[float, float], *, thumbnail: bool) -> SetIcon:
    return SetIcon(
        file=member.file,
        name=member.name,
        rating=replace(rating, function_source=member.function_source),
        place=place,
        layer=member.layer,
        box=member.box,
        thumbnail=png_of(Image.fromarray(member.pixels)) if thumbnail else None,
    )


def _without_states(odd: list[OddOne], ratings: list[Rating]) -> list[OddOne]:
    """A filled star beside an outlined one is that star's other state."""
    subjects = [rating.reads_as[0].name if rating.reads_as else icon for icon, rating in enumerate(ratings)]
    unusual = {one.icon for one in odd if one.trait == "fill"}
    usual = {subject for icon, subject in enumerate(subjects) if icon not in unusual}
    return [one for one in odd if one.trait != "fill" or subjects[one.icon] not in usual]


def _confusable(
    members: Sequence[Member], inks: Inks, codes: Codes, ratings: list[Rating], size_px: float
) -> list[ConfusablePair]:
    def is_repeat(first: int, second: int) -> bool:
        """Whether the two members are one icon that was found in two designs."""
        one, other = members[first], members[second]
        apart = one.box and other.box and (one.file != other.file or one.name == other.name)
        fitting = all((ratings[row].semantics or GOOD) >= GOOD for row in (first, second))
        return bool(apart) and fitting and pixel_correlation(inks[first], inks[second]) >= SAME_PIXELS

    return [
        ConfusablePair(
            icons=(first, second),
            similarity=similarity,
            message=f"{members[first].name} and {members[second].name} look alike at {size_px:g} px.",
        )
        for first, second, similarity in alike_pairs(inks, codes, [size_px] * len(members))
        if not are_states(members[first].name, members[second].name)
        and not is_repeat(first, second)
        and not told_apart(inks[first], inks[second], ratings[first], ratings[second])
    ]
