"""Runs handlers on threads, so that the event loop only ever moves messages."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress

from companion_server.core.errors import GlyphwiseError
from companion_server.handlers.job import Job
from companion_server.protocol.replies import Progress, Reply
from companion_server.protocol.requests import AskWordingState, ListChoices, Rate, Request, SuggestTip
from companion_server.server.memory import release_memory, share_one_heap

THREADS_PER_LANE = 2
MAX_BACKLOG_CALLS = 128
MAX_BACKLOG_BYTES = 512 * 2**20
PAUSE_S = 3
IDLE_S = 300
"""Results are remembered for so long after the last work, if a client stays connected."""

Handle = Callable[[Request, Job], Reply]


class BusyError(GlyphwiseError):
    code = "busy"

    def __init__(self) -> None:
        super().__init__("The companion has too much to do; try again in a moment.")


def _load_handlers() -> Handle:
    from companion_server.rendering import renderer

    with suppress(OSError):
        renderer.warm_up()  # Its workers start on another core while the rest is imported.
    from companion_server.handlers import dispatch

    # What fails here fails again for the client that needs it, who is told why; the rest goes on working.
    with suppress(Exception):
        dispatch.warm_up()
    return dispatch.handle


class _Lane:
    """Calls wait here rather than in the executor, whose queue would keep the designs of cancelled ones."""

    def __init__(self, on_finished: Callable[[], object]) -> None:
        self.threads = ThreadPoolExecutor(THREADS_PER_LANE)
        self._free = asyncio.Semaphore(THREADS_PER_LANE)
        self._on_finished = on_finished

    async def run(self, work: Callable[[], Reply]) -> Reply:
        loop = asyncio.get_running_loop()
        await self._free.acquire()
        running = self.threads.submit(work)
        # A cancelled call keeps its place until its thread has really finished.
        running.add_done_callback(lambda _: _tell(loop, self._finished))
        return await asyncio.wrap_future(running)

    def _finished(self) -> None:
        self._free.release()
        self._on_finished()


def _tell(loop: asyncio.AbstractEventLoop, callback: Callable[[], object]) -> None:
    with suppress(RuntimeError):  # The companion stopped while the thread was at work.
        loop.call_soon_threadsafe(callback)


class Workers:
    """Two lanes, so that live feedback on an icon or a label never waits behind whole designs."""

    def __init__(self, load: Callable[[], Handle] = _load_handlers) -> None:
        share_one_heap()
        self._quick, self._slow = _Lane(self._release_memory_soon), _Lane(self._release_memory_soon)
        self._handle: Future[Handle] = self._slow.threads.submit(load)
        self._backlog_calls = 0
        self._backlog_bytes = 0
        self._release: asyncio.TimerHandle | None = None
        self._clients = 0
        self._is_host_running: Callable[[], bool] | None = None

    @contextmanager
    def client_connected(self) -> Iterator[None]:
        self._clients += 1
        try:
            yield
        finally:
            self._clients -= 1
            if not self._clients:
                self._release_memory_soon()

    def note_host(self, process_id: str) -> None:
        """Inkscape's extension lives for one request, so Inkscape itself stands for its connection."""
        import psutil

        with suppress(psutil.Error, ValueError, OverflowError):
            self._is_host_running = psutil.Process(int(process_id)).is_running

    async def run(self, request: Request, size_bytes: int, report: Callable[[Progress], object]) -> Reply:
        if self._backlog_calls >= MAX_BACKLOG_CALLS or self._backlog_bytes + size_bytes > MAX_BACKLOG_BYTES:
            raise BusyError
        loop = asyncio.get_running_loop()
        job = Job(lambda progress: _tell(loop, lambda: job.abandoned or report(progress)))
        lane = self._quick if isinstance(request, Rate | SuggestTip | ListChoices | AskWordingState) else self._slow
        self._backlog_calls += 1
        self._backlog_bytes += size_bytes
        try:
            return await lane.run(lambda: self._handle.result()(request, job))
        finally:
            job.abandoned = True
            self._backlog_calls -= 1
            self._backlog_bytes -= size_bytes

    def _release_memory_soon(self) -> None:
        """Releases memory once the work has paused, and later the results that a client may have wanted again."""
        if self._release:
            self._release.cancel()
        loop = asyncio.get_running_loop()
        self._release = loop.call_later(PAUSE_S, self._release_memory, loop.time() + IDLE_S)

    def _release_memory(self, idle_at: float) -> None:
        self._slow.threads.submit(release_memory)
        self._forget_when_unwanted(idle_at)

    def _forget_when_unwanted(self, idle_at: float) -> None:
        """A socket says when it closes, but a host's process has to be looked at."""
        loop = asyncio.get_running_loop()
        left_s = idle_at - loop.time()
        if left_s > 0 and (self._clients or (self._is_host_running and self._is_host_running())):
            wait_s = left_s if self._clients else min(left_s, PAUSE_S)
            self._release = loop.call_later(wait_s, self._forget_when_unwanted, idle_at)
        else:
            self._slow.threads.submit(release_memory, results_too=True)

    def close(self) -> None:
        """A handler that is at work finishes its step, so a write is never cut short."""
        if self._release:
            self._release.cancel()
        for lane in self._quick, self._slow:
            lane.threads.shutdown(wait=False, cancel_futures=True)
