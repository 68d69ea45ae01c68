"""Remembers results, so that nothing is worked out twice. All that a design leaves behind is here, to be forgotten.

Keep only hashes, codes and results, never pixels or documents: docs/privacy.md promises that. A result is shared by all
who ask for it, so nobody may change it.
"""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Generic, ParamSpec, TypeVar, cast

if TYPE_CHECKING:
    from numpy import generic
    from numpy.typing import NDArray

Arguments = ParamSpec("Arguments")
Item = TypeVar("Item")
Result = TypeVar("Result")

_forgetters: list[Callable[[], None]] = []


def forget() -> None:
    for forgetter in _forgetters:
        forgetter()


def remembered(most: int) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Keeps the `most` recent results of a function of words or labels, which are too short to be worth hashing."""

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        cached = lru_cache(most)(function)
        _forgetters.append(cached.cache_clear)
        return cast(Callable[Arguments, Result], cached)

    return decorate


def digest(content: "bytes | NDArray[generic]", *details: object) -> bytes:
    """A hash of some content and of all else that a result depends on. The details count by their `repr`."""
    if not isinstance(content, bytes):
        return digest(content.tobytes(), content.shape, *details)
    hashed = hashlib.sha256(repr(details).encode() + b"\0")
    hashed.update(content)
    return hashed.digest()


class Memory(Generic[Result]):
    """The `most` recently used results, each under the digest of what it was worked out from."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._results: OrderedDict[bytes, Result] = OrderedDict()
        self._lock = threading.Lock()
        _forgetters.append(self._forget)

    def one(self, key: bytes, work_out: Callable[[], Result]) -> Result:
        return self.each([key], [key], lambda _: [work_out()])[0]

    def each(
        self, keys: Sequence[bytes], items: Sequence[Item], work_out: Callable[[list[Item]], Sequence[Result]]
    ) -> list[Result]:
        """A result for each item. New items are worked out together, and repeats only once."""
        with self._lock:
            results = {key: self._results[key] for key in keys if key in self._results}
        if new := {key: item for key, item in zip(keys, items, strict=True) if key not in results}:
            results.update(zip(new, work_out([*new.values()]), strict=True))
        with self._lock:
            for key, result in results.items():
                self._results[key] = result
                self._results.move_to_end(key)
            while len(self._results) > self._most:
                self._results.popitem(last=False)
        return [results[key] for key in keys]

    def _forget(self) -> None:
        with self._lock:
            self._results.clear()
