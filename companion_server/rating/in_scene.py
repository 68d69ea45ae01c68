"""Rates the icons of a design, each for the function that the design states."""

from msgspec.structs import replace

from companion_server.layout.records import Layout, PlacedIcon
from companion_server.rating.own import as_own
from companion_server.rating.rater import drawings_of, rate
from companion_server.results.ratings import Audience, Rating
from companion_server.store.team import Team
from companion_server.vision.vocabulary import vocabulary


def rate_icons(layout: Layout, team: Team, *, audience: Audience = "everyone") -> dict[PlacedIcon, Rating]:
    icons = layout.icons
    drawings = drawings_of([icon.glyph for icon in icons])._replace(sources=[icon.source for icon in icons])
    functions = [icon.function for icon in icons]
    ratings = rate(as_own(drawings, [icon.own for icon in icons], functions), functions, team, audience=audience)
    return {icon: _in_place(rating, icon) for icon, rating in zip(icons, ratings, strict=True)}


def _in_place(rating: Rating, icon: PlacedIcon) -> Rating:
    """A drawing of no set is taken for nothing if, with its words and its row, it got another name or none."""
    is_disputed = not icon.glyph.is_identified and rating.taken_for in vocabulary().keys() - {icon.drawing}
    return replace(rating, function_source=icon.function_source, taken_for=None if is_disputed else rating.taken_for)
