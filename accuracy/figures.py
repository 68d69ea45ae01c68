"""What a measure returns."""

from collections.abc import Iterable
from typing import NamedTuple


class Figure(NamedTuple):
    value: float
    cases: int
    """How many it rests on."""
    lower_is_better: bool = False


Figures = dict[str, Figure]


def share(outcomes: Iterable[bool], *, lower_is_better: bool = False) -> Figure:
    listed = list(outcomes)
    return Figure(sum(listed) / max(len(listed), 1), len(listed), lower_is_better)
