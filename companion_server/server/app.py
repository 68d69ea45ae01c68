"""The four routes, and the checks that stand before them."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import HttpVersion11, WSCloseCode, hdrs, web
from aiohttp.typedefs import Handler

from companion_server import __version__
from companion_server.core.errors import LimitError
from companion_server.protocol import HOST_HEADER, MAX_MESSAGE_BYTES, SERVER_NAME, SUBPROTOCOL, TOO_LARGE
from companion_server.protocol.envelope import Answer
from companion_server.protocol.proof import PROOF_PATH
from companion_server.protocol.wire import decode_call
from companion_server.server.access import Caller
from companion_server.server.companion import Companion, encode_answer, failure_of
from companion_server.server.conversation import Conversation
from companion_server.server.workers import Workers
from companion_server.store.settings import Settings

PANEL_PAGE = Path(__file__).parents[1] / "bundles" / "panel.html"
SHUTDOWN_GRACE_S = 1

HEADERS = {
    "Server": f"{SERVER_NAME}/{__version__}",
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
NO_KEY = "The key is missing or wrong; run `glyphwise setup`."
WRONG_ORIGIN = "Requests from other web pages are refused."


class _Routes:
    def __init__(self, companion: Companion, workers: Workers) -> None:
        self._companion = companion
        self._workers = workers
        self._access = companion.access
        self._sockets: set[web.WebSocketResponse] = set()

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._only_loopback_names], client_max_size=MAX_MESSAGE_BYTES)
        app.router.add_get("/", self._panel)
        app.router.add_get(PROOF_PATH, self._proof, allow_head=False)
        app.router.add_get("/ws", self._websocket, allow_head=False)
        app.router.add_post("/rpc", self._rpc, expect_handler=self._invite_body)
        app.on_response_prepare.append(self._add_headers)
        app.on_shutdown.append(self._close_sockets)
        return app

    def _check_host(self, request: web.Request) -> None:
        """A page whose own domain has been pointed at 127.0.0.1 still names that domain here."""
        if request.headers.get(hdrs.HOST) not in self._access.hosts:
            raise web.HTTPMisdirectedRequest(text="The companion answers only as localhost.")

    @web.middleware
    async def _only_loopback_names(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._check_host(request)
        return await handler(request)

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(HEADERS)

    async def _panel(self, request: web.Request) -> web.StreamResponse:
        return web.FileResponse(PANEL_PAGE, headers={"Content-Type": "text/html; charset=utf-8"})

    def _checked_origin(self, request: web.Request) -> str | None:
        origin = request.headers.get(hdrs.ORIGIN)
        if origin not in self._access.socket_origins:
            raise web.HTTPForbidden(text=WRONG_ORIGIN)
        return origin

    async def _proof(self, request: web.Request) -> web.StreamResponse:
        """Gives the proof, over a websocket too, since Figma's plugins can read no other answer of ours."""
        self._checked_origin(request)
        proof = self._access.proof(request.query.get("challenge", ""), request.query.get("claim", ""))
        websocket = web.WebSocketResponse(max_msg_size=len(proof), compress=False, timeout=SHUTDOWN_GRACE_S)
        if not websocket.can_prepare(request):
            return web.Response(text=proof)
        await websocket.prepare(request)
        await websocket.send_str(proof)
        await websocket.close()
        return websocket

    async def _websocket(self, request: web.Request) -> web.StreamResponse:
        origin = self._checked_origin(request)
        subprotocol, _, secret = request.headers.get(hdrs.SEC_WEBSOCKET_PROTOCOL, "").partition(",")
        caller = self._access.admit(secret.strip(), origin) if subprotocol == SUBPROTOCOL else None
        if not caller:
            raise web.HTTPUnauthorized(text=NO_KEY)
        websocket = web.WebSocketResponse(
            protocols=[SUBPROTOCOL], max_msg_size=MAX_MESSAGE_BYTES, compress=False, timeout=SHUTDOWN_GRACE_S
        )
        await websocket.prepare(request)
        self._sockets.add(websocket)
        try:
            with self._workers.client_connected():
                await Conversation(websocket, self._companion, caller).hold()
        finally:
            self._sockets.discard(websocket)
        return websocket

    def _check_rpc_headers(self, request: web.Request) -> None:
        if hdrs.ORIGIN in request.headers:
            raise web.HTTPForbidden(text=WRONG_ORIGIN)
        scheme, _, secret = request.headers.get(hdrs.AUTHORIZATION, "").partition(" ")
        if scheme.lower() != "bearer" or not self._access.is_key(secret):
            raise web.HTTPUnauthorized(text=NO_KEY, headers={hdrs.WWW_AUTHENTICATE: "Bearer"})

    async def _invite_body(self, request: web.Request) -> None:
        """aiohttp would answer `Expect: 100-continue` before any check has run."""
        self._check_host(request)
        self._check_rpc_headers(request)
        if request.version == HttpVersion11 and request.transport:
            request.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")

    async def _rpc(self, request: web.Request) -> web.StreamResponse:
        self._check_rpc_headers(request)
        if host := request.headers.get(HOST_HEADER):
            self._workers.note_host(host)
        return web.json_response(body=encode_answer(await self._answer(request), binary=False))

    async def _answer(self, request: web.Request) -> Answer:
        try:
            body = await request.read()
        except web.HTTPRequestEntityTooLarge:
            return Answer(id=None, reply=failure_of(LimitError(TOO_LARGE)))
        call = decode_call(body, binary=False)
        if isinstance(call, Answer):
            return call
        return Answer(id=call.id, reply=await self._companion.reply_to(call.request, Caller(), len(body)))

    async def _close_sockets(self, app: web.Application) -> None:
        closing = [websocket.close(code=WSCloseCode.GOING_AWAY, drain=False) for websocket in self._sockets]
        await asyncio.gather(*closing)


@asynccontextmanager
async def serving(settings: Settings, listeners: Sequence[socket.socket], workers: Workers) -> AsyncIterator[Companion]:
    # aiohttp quotes the headers of a malformed request in its log, and one of them is the key.
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL + 1)
    companion = Companion(settings, workers)
    runner = web.AppRunner(
        _Routes(companion, workers).application(),
        access_log=None,
        auto_decompress=False,
        handler_cancellation=True,
        shutdown_timeout=SHUTDOWN_GRACE_S,
    )
    await runner.setup()
    try:
        for listener in listeners:
            await web.SockSite(runner, listener).start()
        yield companion
    finally:
        await runner.cleanup()
        workers.close()
