"""One websocket: many calls at once, answered in any order, each in the encoding that it came in."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, NamedTuple

from aiohttp import WSMsgType
from aiohttp.web import WebSocketResponse

from companion_server.protocol.envelope import Answer, Call
from companion_server.protocol.replies import Failure, Progress
from companion_server.protocol.requests import Cancel
from companion_server.protocol.wire import decode_call
from companion_server.server.access import Caller
from companion_server.server.companion import Companion, encode_answer, failure_of
from companion_server.server.workers import BusyError

MAX_CALLS = 64
"""Half of the companion's backlog, so that no one client can fill it."""

CANCELLED = Failure(code="cancelled", message="The request was cancelled, or replaced by a newer one.")


class _Unanswered(NamedTuple):
    task: asyncio.Task[None]
    channel: str | None
    binary: bool


class Conversation:
    def __init__(self, socket: WebSocketResponse, companion: Companion, caller: Caller) -> None:
        self._socket = socket
        self._companion = companion
        self._caller = caller
        self._unanswered: dict[int, _Unanswered] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def hold(self) -> None:
        """Answers calls until the socket closes, which cancels all that is unanswered."""
        try:
            while await self._receive():
                pass
        finally:
            for task in self._tasks:
                task.cancel()

    async def _receive(self) -> bool:
        """A function of its own, so that no variable keeps the last design alive while the socket is idle."""
        message = await self._socket.receive()
        if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
            return False
        binary = message.type is WSMsgType.BINARY
        call = decode_call(message.data, binary=binary)
        if isinstance(call, Answer):
            await self._send(call, binary)
        else:
            await self._begin(call, len(message.data), binary)
        return True

    async def _begin(self, call: Call, size_bytes: int, binary: bool) -> None:
        for id, other in list(self._unanswered.items()):
            named = isinstance(call.request, Cancel) and call.request.id == id
            superseded = id == call.id or (call.channel is not None and call.channel == other.channel)
            if (named or superseded) and id in self._unanswered:
                del self._unanswered[id]
                other.task.cancel()
                await self._send(Answer(id=id, reply=CANCELLED), other.binary)
        # Messages that arrived together are read without a pause, in which finished tasks could leave the count.
        await asyncio.sleep(0)
        if len(self._tasks) >= MAX_CALLS and not isinstance(call.request, Cancel):
            await self._send(Answer(id=call.id, reply=failure_of(BusyError())), binary)
        else:
            task = self._start(self._answer(call, size_bytes, binary))
            self._unanswered[call.id] = _Unanswered(task, call.channel, binary)

    async def _answer(self, call: Call, size_bytes: int, binary: bool) -> None:
        def report(progress: Progress) -> None:
            if len(self._tasks) < MAX_CALLS:
                self._start(self._send(Answer(id=call.id, reply=progress), binary))

        reply = await self._companion.reply_to(call.request, self._caller, size_bytes, report)
        del self._unanswered[call.id]
        await self._send(Answer(id=call.id, reply=reply), binary)

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _send(self, answer: Answer, binary: bool) -> None:
        with suppress(ConnectionError):
            kind = WSMsgType.BINARY if binary else WSMsgType.TEXT
            await self._socket.send_frame(encode_answer(answer, binary=binary), kind)
