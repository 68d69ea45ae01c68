"""The Python client of the companion."""

import hmac
import http.client
import itertools
import secrets
from collections.abc import Callable
from contextlib import ExitStack
from http import HTTPStatus
from typing import Self, cast

import msgspec
from websockets import ConnectionClosed, InvalidHandshake, Subprotocol
from websockets.sync.client import ClientConnection, connect

from companion_server.core.errors import CHOOSE_ANOTHER_PORT, GlyphwiseError, LimitError, PortTakenError
from companion_server.protocol import MAX_MESSAGE_BYTES, PROTOCOL, SERVER_NAME, SUBPROTOCOL, TOO_LARGE
from companion_server.protocol.envelope import Answer, Call
from companion_server.protocol.proof import PROOF_PATH, proof_of
from companion_server.protocol.replies import Failure, Progress, Reply
from companion_server.protocol.requests import Asking, ReplyT, Request
from companion_server.protocol.wire import encode
from companion_server.store.settings import Settings, load_settings

CONNECT_TIMEOUT_S = 20
"""A companion takes its port before it loads anything, which a virus scanner can make slow."""

OnProgress = Callable[[Progress], object]


class NotRunningError(GlyphwiseError):
    def __init__(self, port: int) -> None:
        super().__init__(f"The companion is not running on port {port}; start it with `glyphwise serve`.")


class NoAnswerError(GlyphwiseError):
    def __init__(self, port: int) -> None:
        super().__init__(
            f"Port {port} gives no answer: the companion is still starting or is suspended, or another program has the"
            f" port; try again in a minute, or {CHOOSE_ANOTHER_PORT}."
        )


class UnprovenError(GlyphwiseError):
    """The program on the port calls itself a companion, of a version that cannot prove it."""

    def __init__(self, port: int) -> None:
        super().__init__(f"An older companion is running on port {port}; `glyphwise setup` replaces it.")


class RefusedError(GlyphwiseError):
    """The companion answered with a failure. `code` is that failure's."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.message)
        self.code = failure.code


class Client:
    """A connection to the companion.

    It connects on first use, and again after the companion has restarted. For one thread at a time.
    """

    def __init__(self, settings: Settings | None = None, *, timeout_s: float = 120) -> None:
        self._settings = settings or load_settings()
        self._timeout_s = timeout_s
        self._ids = itertools.count(1)
        self._socket: ClientConnection | None = None
        self._opened = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._opened.close()
        self._socket = None

    def ask(self, request: Asking[ReplyT], on_progress: OnProgress = lambda _: None) -> ReplyT:
        """Sends a request, and waits for its reply through no silence longer than `timeout_s`."""
        call = Call(protocol=PROTOCOL, id=next(self._ids), request=cast(Request, request))
        message = encode(call, binary=True)
        if len(message) >= MAX_MESSAGE_BYTES:
            raise LimitError(TOO_LARGE)
        try:
            if not self._socket or self._socket.close_code is not None:
                self.close()
                self._socket = _connect(self._settings, self._opened)
            reply = self._exchange(self._socket, message, on_progress)
        except BaseException:
            self.close()  # This cancels the call, whose answer would otherwise be taken for the next one's.
            raise
        if isinstance(reply, Failure):
            raise RefusedError(reply)
        return cast(ReplyT, reply)

    def _exchange(self, socket: ClientConnection, message: bytes, on_progress: OnProgress) -> Reply:
        try:
            socket.send(message)
            while True:
                reply = msgspec.msgpack.decode(socket.recv(self._timeout_s, decode=False), type=Answer).reply
                if not isinstance(reply, Progress):
                    return reply
                on_progress(reply)
        except TimeoutError as error:
            raise GlyphwiseError(f"The companion gave no answer for {self._timeout_s:g} seconds.") from error
        except ConnectionClosed as error:
            raise GlyphwiseError("The companion stopped before it had answered.") from error


def _connect(settings: Settings, opened: ExitStack) -> ClientConnection:
    """The key goes over the very connection that gave the proof, so nothing can take the port in between."""
    proven = http.client.HTTPConnection("127.0.0.1", settings.port, timeout=CONNECT_TIMEOUT_S)
    opened.callback(proven.close)
    _require_proof(proven, settings)
    if not proven.sock:
        raise NotRunningError(settings.port)
    proven.sock.settimeout(None)
    try:
        connection = connect(
            f"ws://127.0.0.1:{settings.port}/ws",
            sock=proven.sock,
            subprotocols=[Subprotocol(SUBPROTOCOL), Subprotocol(settings.key)],
            compression=None,
            max_size=None,
            ping_interval=None,
            open_timeout=CONNECT_TIMEOUT_S,
        )
        return opened.enter_context(connection)
    except (OSError, InvalidHandshake, ConnectionClosed) as error:
        raise NotRunningError(settings.port) from error


def _require_proof(connection: http.client.HTTPConnection, settings: Settings) -> None:
    port, challenge = settings.port, secrets.token_hex(16)
    expected = proof_of(settings.key, port, challenge).encode()
    try:
        connection.request("GET", f"{PROOF_PATH}?challenge={challenge}")
        with connection.getresponse() as response:
            offered = response.read(len(expected))
    except ConnectionRefusedError as error:
        raise NotRunningError(port) from error
    except TimeoutError as error:
        raise NoAnswerError(port) from error
    except (OSError, http.client.HTTPException) as error:
        raise PortTakenError(port) from error
    if hmac.compare_digest(offered, expected):
        return
    if not response.getheader("Server", "").startswith(f"{SERVER_NAME}/"):
        raise PortTakenError(port)
    if response.status == HTTPStatus.NOT_FOUND:
        raise UnprovenError(port)
    raise GlyphwiseError(
        f"The companion on port {port} has another key, so it belongs to another user or GLYPHWISE_HOME;"
        " stop it there, or choose another port with `glyphwise setup --port N`."
    )
