"""What rating returns. Scores are estimates from 1 to 5, never people's ratings."""

from msgspec import Struct


class Reading(Struct):
    name: str
    share: float


class Rating(Struct, kw_only=True):
    function: str | None
    semantics: float | None
    """None when there is no function, or it cannot be judged."""
    familiarity: float
    reads_as: list[Reading]
