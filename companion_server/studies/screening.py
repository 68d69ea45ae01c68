"""EvIcon's three reasons for leaving a rater out, and the ratings that remain."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from companion_server.results.ratings import SCORES, Score
from companion_server.studies.records import IconAnswer, Rater

Reason = Literal["unfinished", "same-rating", "contradictory"]

NEUTRAL = 3


class Vote(NamedTuple):
    """One rater's answer to one question."""

    rater: str
    point: int


def reason_to_drop(rater: Rater) -> Reason | None:
    answers = first_answers(rater)
    left_open = any(None in (answer.semantics, answer.familiarity) for answer in rater.answers)
    if left_open or len(answers) < rater.asked:
        return "unfinished"
    if len(answers) > 1 and len({(answer.semantics, answer.familiarity) for answer in answers.values()}) == 1:
        return "same-rating"
    if any(_contradicts(answer, answers[answer.icon]) for answer in rater.answers):
        return "contradictory"
    return None


def _contradicts(again: IconAnswer, first: IconAnswer) -> bool:
    """The paper does not say how far apart is contradictory. We take opposite sides of the scale."""
    return any((getattr(again, score) - NEUTRAL) * (getattr(first, score) - NEUTRAL) < 0 for score in SCORES)


def first_answers(rater: Rater) -> dict[int, IconAnswer]:
    """The rater's first answer for each icon. A check item is not a second vote."""
    return {answer.icon: answer for answer in reversed(rater.answers)}


def kept(raters: Iterable[Rater]) -> list[Rater]:
    return [rater for rater in raters if not reason_to_drop(rater)]


def votes_of(raters: Iterable[Rater], question: Score | Literal["function_familiarity"]) -> dict[int, list[Vote]]:
    """The votes on one question, by icon."""
    votes = defaultdict(list)
    for rater in raters:
        for icon, answer in first_answers(rater).items():
            if point := getattr(answer, question):
                votes[icon].append(Vote(rater.id, point))
    return votes
