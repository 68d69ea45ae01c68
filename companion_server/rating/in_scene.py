"""Rates the icons of a design, each for the function that the design states."""

from msgspec.structs import replace

from companion_server.layout.records import Layout, PlacedIcon
from companion_server.rating.rater import rate
from companion_server.results.ratings import Audience, Rating
from companion_server.store.team import Team
from companion_server.vision.glyph import codes_of


def rate_icons(layout: Layout, team: Team, *, audience: Audience = "everyone") -> dict[PlacedIcon, Rating]:
    icons = layout.icons
    ratings = rate(codes_of([icon.glyph for icon in icons]), [icon.function for icon in icons], team, audience=audience)
    return {
        icon: replace(rating, function_source=icon.function_source) for icon, rating in zip(icons, ratings, strict=True)
    }
