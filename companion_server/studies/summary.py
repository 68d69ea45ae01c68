"""What the participants of a study said. Unlike every other score of Glyphwise, these are people's ratings."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean, multimode, stdev

from msgspec import Struct

from companion_server.results.ratings import AUDIENCES, LEVELS, Audience, Level
from companion_server.studies.records import Rater, Study
from companion_server.studies.screening import Reason, Vote, kept, reason_to_drop, votes_of


class Tally(Struct):
    counts: list[int]
    """How many chose each point, from 1 to 5."""
    mean: float
    deviation: float | None
    level: Level
    """The level that most chose."""


class IconResult(Struct):
    file: str
    function: str
    semantics: Tally | None
    familiarity: Tally | None
    function_familiarity: Tally | None
    """Each tally is None when nobody in the audience was asked."""


class Summary(Struct, kw_only=True):
    name: str
    audience: Audience
    raters: dict[Audience, int]
    """How many raters of each audience were kept."""
    dropped: dict[str, Reason]
    """Why each dropped rater was dropped."""
    icons: list[IconResult]


def summarise(study: Study, raters: Sequence[Rater], audience: Audience = "everyone") -> Summary:
    sound = kept(raters)
    chosen = [rater for rater in sound if rater.is_in(audience)]
    semantics, familiarity = votes_of(chosen, "semantics"), votes_of(chosen, "familiarity")
    # A table may repeat a rater's familiarity with a function beside each of its icons.
    of_function: dict[str, dict[str, Vote]] = defaultdict(dict)
    for row, votes in votes_of(chosen, "function_familiarity").items():
        of_function[study.icons[row].function].update((vote.rater, vote) for vote in votes)
    tallies = {function: _tally(list(votes.values())) for function, votes in of_function.items()}
    return Summary(
        name=study.name,
        audience=audience,
        raters={group: sum(rater.is_in(group) for rater in sound) for group in AUDIENCES},
        dropped={rater.id: reason for rater in raters if (reason := reason_to_drop(rater))},
        icons=[
            IconResult(
                icon.file, icon.function, _tally(semantics[row]), _tally(familiarity[row]), tallies.get(icon.function)
            )
            for row, icon in enumerate(study.icons)
        ],
    )


def commonest(votes: Sequence[Vote]) -> int:
    """The paper's score for an icon. A tie goes to the point nearest the mean, and then to the lower."""
    points = [vote.point for vote in votes]
    mean = fmean(points)
    return min(multimode(points), key=lambda point: (abs(point - mean), point))


def _tally(votes: Sequence[Vote]) -> Tally | None:
    points = [vote.point for vote in votes]
    if not points:
        return None
    return Tally(
        counts=[points.count(point) for point in range(1, len(LEVELS) + 1)],
        mean=round(fmean(points), 3),
        deviation=round(stdev(points), 3) if len(points) > 1 else None,
        level=LEVELS[commonest(votes) - 1],
    )
