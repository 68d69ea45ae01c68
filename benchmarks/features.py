"""Times each feature of one interface in the same way: cold, warm, and on a large input."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from functools import partial
from time import perf_counter
from typing import Generic, NamedTuple, TypeVar

from benchmarks.measuring import cost_of, duration, median_cost, megabytes, memory_samples_mb, print_table
from benchmarks.scratch import own_companion
from companion_server.store.settings import Settings

COLUMNS = ("Feature", "Small input", "Cold", "Warm", "Large input", "Time", "Peak memory")
SMALL_SET = 12

Task = TypeVar("Task")


class Feature(NamedTuple, Generic[Task]):
    name: str
    small_input: str
    small: Sequence[Task]
    """The first is for the cold call."""
    large_input: str
    large: Sequence[Task]
    """They are done in a row, and timed together."""


Connect = Callable[[Settings], AbstractContextManager[Callable[[Task], object]]]


def print_features(title: str, features: Iterable[Feature[Task]], connect: Connect[Task]) -> None:
    print_table(title, COLUMNS, (_row(feature, connect) for feature in features))


def _row(feature: Feature[Task], connect: Connect[Task]) -> tuple[str, ...]:
    """With a new companion, whose start counts towards the cold call."""
    first, *rest = feature.small
    started = perf_counter()
    with own_companion() as (settings, pid), connect(settings) as do:
        do(first)
        cold_s = perf_counter() - started
        warm = median_cost([partial(do, task) for task in rest])
        with memory_samples_mb(pid) as samples:
            large = cost_of(lambda: [do(task) for task in feature.large])
    return row_of(feature, cold_s, warm.wall_s, large.wall_s, max(samples))


def row_of(feature: Feature[Task], cold_s: float, warm_s: float, large_s: float, peak_mb: float) -> tuple[str, ...]:
    small = feature.small_input, duration(cold_s), duration(warm_s)
    return feature.name, *small, feature.large_input, duration(large_s), megabytes(peak_mb)
