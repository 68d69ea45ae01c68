"""Reviews an icon set, as the command line, the panel and both plugins ask for it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion_server.core.errors import InputError
from companion_server.rating.members import Member
from companion_server.rating.set_review import review_set
from companion_server.results.ratings import NEUTRAL, Audience, SetReview, Unread
from companion_server.results.review import Finding, Severity
from companion_server.store.team import Team
from companion_server.tasks.upgrading import refit_studies_if_stale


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
    refit_studies_if_stale()
    review = review_set(members, team, size_px=size_px, audience=audience, pictures=pictures)
    return replace(review, unread=[*unread])


def findings_of(review: SetReview, team: Team) -> Iterator[Finding]:
    """A set's review under the rules of `check`, so that the team file's severities hold for both."""
    misread = (icon for icon in review.icons if (icon.rating.semantics or NEUTRAL) < NEUTRAL)
    remarks: list[tuple[str, Severity, str]] = [
        *(("not-checked", "warning", one.error) for one in review.unread),
        *(("confusable-icons", "warning", pair.message) for pair in review.confusable),
        *(("odd-size" if odd.trait == "optical-size" else "odd-weight", "review", odd.message) for odd in review.odd),
        *(("unclear-icon", "review", f"{icon.name} is rated {icon.rating.semantics_level}.") for icon in misread),
    ]
    for rule, usual, message in remarks:
        if severity := team.severity_of(rule, usual):
            yield Finding(rule=rule, severity=severity, message=message)
