"""A handler's view of its call."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from companion_server.protocol.replies import Progress

Item = TypeVar("Item")


class AbandonedError(Exception):
    """Nobody waits for the reply any more."""


@dataclass
class Job:
    report: Callable[[Progress], object] = lambda progress: None
    abandoned: bool = False

    def each(self, items: Sequence[Item]) -> Iterator[Item]:
        """Reports progress between the items, and gives up there if the call was cancelled."""
        for done, item in enumerate(items):
            if self.abandoned:
                raise AbandonedError
            if done:
                self.report(Progress(done=done, total=len(items)))
            yield item
