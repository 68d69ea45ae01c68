"""Answers calls, however they arrived."""

import asyncio
import os
import sys
from collections.abc import Callable

from companion_server import __version__
from companion_server.core.bug_report import bug_report
from companion_server.core.errors import GlyphwiseError
from companion_server.protocol import PROTOCOL
from companion_server.protocol.envelope import Answer
from companion_server.protocol.replies import Done, Drafted, Failure, Held, PanelLink, Progress, Reply, Welcome
from companion_server.protocol.requests import Cancel, DraftTip, FetchHeld, Hello, OpenPanel, Request, Stop
from companion_server.protocol.wire import encode
from companion_server.server.access import Access, Caller
from companion_server.server.workers import Workers
from companion_server.store.settings import Settings

HOLD_S = 300
MAX_HELD = 4


def failure_of(error: Exception) -> Failure:
    if isinstance(error, GlyphwiseError):
        return Failure(code=error.code, message=str(error))
    report = bug_report(error)
    print(report, file=sys.stderr)
    return Failure(code="bug", message=report)


def encode_answer(answer: Answer, *, binary: bool) -> bytes:
    """A reply that cannot be encoded is our bug, and the client must hear of it rather than wait for ever."""
    try:
        return encode(answer, binary=binary)
    except (TypeError, ValueError, OverflowError) as error:
        return encode(Answer(id=answer.id, reply=failure_of(error)), binary=binary)


async def _drafted(request: DraftTip) -> Drafted:
    """Asks for a draft. That waits on the network, so it takes no worker, and ends at once when it is cancelled."""
    from companion_server.drafting import draft
    from companion_server.handlers.inputs import team_of

    team = team_of(request.team)
    return Drafted(infotip=await draft(request.label, request.menu, request.screen, request.nearby, team))


class Companion:
    def __init__(self, settings: Settings, workers: Workers) -> None:
        self.access = Access(settings.key, settings.port)
        self.stopping = asyncio.Event()
        self._port = settings.port
        self._workers = workers
        self._held_by_pass: dict[str | None, Held] = {}

    async def reply_to(
        self, request: Request, caller: Caller, size_bytes: int, report: Callable[[Progress], object] = lambda _: None
    ) -> Reply:
        match request:
            case Hello():
                return Welcome(version=__version__, protocol=PROTOCOL, pid=os.getpid(), pass_=caller.pass_)
            case Stop() | OpenPanel() if caller.pass_:
                return Failure(code="forbidden", message="The panel in a browser may not ask for this.")
            case Stop():
                self.stopping.set()
                return Done()
            case OpenPanel():
                return self._open_panel(request)
            case FetchHeld():
                return self._held_by_pass.get(caller.pass_, Held(designs=[]))
            case Cancel():  # A websocket has done it by now; over HTTP, closing the connection cancels.
                return Done()
        try:
            if isinstance(request, DraftTip):
                return await _drafted(request)
            return await self._workers.run(request, size_bytes, report)
        except Exception as error:
            return failure_of(error)

    def _open_panel(self, request: OpenPanel) -> PanelLink:
        invitation = self.access.invite()
        held = self._held_by_pass
        if len(held) == MAX_HELD:
            del held[next(iter(held))]
        held[invitation.pass_] = Held(designs=request.designs, team=request.team)
        asyncio.get_running_loop().call_later(HOLD_S, held.pop, invitation.pass_, None)
        # A browser sends no fragment to any server.
        return PanelLink(url=f"http://localhost:{self._port}/#ticket={invitation.ticket}")
