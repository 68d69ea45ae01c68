"""Reviews an icon set, as the command line, the panel and both plugins ask for it."""

from collections.abc import Sequence

from companion_server.core.errors import InputError
from companion_server.rating.members import Member
from companion_server.rating.set_review import review_set
from companion_server.results.ratings import Audience, SetReview, Unread
from companion_server.store.team import Team


def compare_icons(
    members: Sequence[Member],
    team: Team,
    *,
    unread: Sequence[Unread] = (),
    size_px: float = 24,
    audience: Audience = "everyone",
    pictures: bool = False,
) -> SetReview:
    """What could not be read is listed in the review, and stops it only when nothing else is left."""
    if not members:
        raise InputError(unread[0].error if unread else "There are no icons to compare.")
    review = review_set(members, team, size_px=size_px, audience=audience, pictures=pictures)
    review.unread = [*unread]
    return review
