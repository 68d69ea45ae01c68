"""Warm render workers. Each caller has its own, so a file that hangs or crashes one harms no other request."""

import atexit
import io
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import Empty, Full, LifoQueue

from PIL import Image

from companion_server.core import limits
from companion_server.core.errors import InputError, LimitError

AT_ONCE = 2
"""How many workers share the documents of one call."""
_KEPT_WARM = AT_ONCE + 1
_BATCH_CHARACTERS = 4_000_000


class _Worker:
    def __init__(self) -> None:
        # A plain subprocess, because multiprocessing lets no daemonic process have children.
        self.process = subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("worker.py"), str(limits.RENDER_MEMORY_BYTES)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def draw(self, documents: list[str]) -> list[bytes]:
        assert self.process.stdin and self.process.stdout
        pickle.dump((documents, limits.RENDER_TIMEOUT_S), self.process.stdin)
        self.process.stdin.flush()
        return pickle.load(self.process.stdout)

    def stop(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()


_idle: LifoQueue[_Worker] = LifoQueue(_KEPT_WARM)


def render(documents: Iterable[str], name: str) -> Iterator[Image.Image]:
    """Each SVG as RGBA at its own size. They must hold no outside reference, as resvg would follow it."""
    for batch in _batches(documents):
        for png in _draw_shared(batch, name):
            yield Image.open(io.BytesIO(png), formats=["PNG"])


def warm_up() -> None:
    """Starts workers without waiting for them."""
    for worker in [_take() for _ in range(AT_ONCE)]:
        _put_back(worker)


@atexit.register
def stop_idle_workers() -> None:
    with suppress(Empty):
        while True:
            _idle.get_nowait().stop()


def _batches(documents: Iterable[str]) -> Iterator[list[str]]:
    batch, characters = [], 0
    for document in documents:
        batch.append(document)
        characters += len(document)
        if characters > _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _draw_shared(documents: list[str], name: str) -> list[bytes]:
    """Draws the documents on several workers, dealt out in turn, since neighbours tend to cost the same."""
    if len(documents) < AT_ONCE:
        return _draw(documents, name)
    pictures = [b""] * len(documents)
    with ThreadPoolExecutor(AT_ONCE) as threads:
        shares = [threads.submit(_draw, documents[turn::AT_ONCE], name) for turn in range(AT_ONCE)]
        for turn, share in enumerate(shares):
            pictures[turn::AT_ONCE] = share.result()
    return pictures


def _draw(documents: list[str], name: str) -> list[bytes]:
    worker, started = _take(), time.monotonic()
    try:
        pictures = worker.draw(documents)
    except (OSError, EOFError, pickle.UnpicklingError):
        worker.stop()
        if time.monotonic() - started >= limits.RENDER_TIMEOUT_S:
            raise LimitError(
                f"{name} took over {limits.RENDER_TIMEOUT_S:g} seconds to draw; check a PNG export of it instead."
            ) from None
        raise InputError(f"The renderer could not draw {name}; check a PNG export of it instead.") from None
    except BaseException:
        worker.stop()
        raise
    _put_back(worker)
    return pictures


def _take() -> _Worker:
    with suppress(Empty):
        while True:
            worker = _idle.get_nowait()
            if worker.process.poll() is None:
                return worker
            worker.stop()
    return _Worker()


def _put_back(worker: _Worker) -> None:
    try:
        _idle.put_nowait(worker)
    except Full:
        worker.stop()


def _leave_workers_to_parent() -> None:
    global _idle
    _idle = LifoQueue(_KEPT_WARM)


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_leave_workers_to_parent)
