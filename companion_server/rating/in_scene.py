"""Rates the icons of a design, each for the function that the design states."""

from msgspec.structs import replace

from companion_server.layout.records import Layout, PlacedIcon
from companion_server.rating.rater import drawings_of, rate
from companion_server.results.ratings import Audience, Rating
from companion_server.store.team import Team


def rate_icons(layout: Layout, team: Team, *, audience: Audience = "everyone") -> dict[PlacedIcon, Rating]:
    icons = layout.icons
    drawings = drawings_of([icon.glyph for icon in icons])._replace(sources=[icon.source for icon in icons])
    vouched = {row for row, icon in enumerate(icons) if icon.own and icon.own.stands_for(icon.function or "")}
    ratings = rate(drawings._replace(vouched=vouched), [icon.function for icon in icons], team, audience=audience)
    return {
        icon: replace(rating, function_source=icon.function_source) for icon, rating in zip(icons, ratings, strict=True)
    }
