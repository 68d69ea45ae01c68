"""Asks the companion over HTTP, and starts it when it is not running."""

from __future__ import annotations

import json
import socket
import time
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any, NamedTuple

from .failure import Failure
from .processes import let_go, outside_environment, start_detached

PROTOCOL = 1
CONNECTION_FILE = Path(__file__).parents[1] / "connection.json"

_KNOCK_TIMEOUT_S = 10
_START_TIMEOUT_S = 60
_ANSWER_TIMEOUT_S = 150
_POLL_S = 0.05


class Connection(NamedTuple):
    """What `glyphwise setup` wrote beside the extension."""

    port: int
    key: str
    home: str
    command: list[str]
    """Starts the companion. Empty where Inkscape runs in a sandbox."""


def ask(request: dict[str, Any]) -> dict[str, Any]:
    connection = _load_connection()
    if not _is_running(connection):
        _start(connection)
    try:
        # The key is tried first: a refusal in the middle of a long upload would only reset the socket.
        _post(connection, {"type": "hello"})
        return _post(connection, request)
    except socket.timeout as error:
        raise Failure("The companion took too long to answer; select a smaller part and try again.") from error
    except (OSError, HTTPException) as error:
        raise Failure("The companion stopped before it had answered; try again, or run `glyphwise doctor`.") from error


def _post(connection: Connection, request: dict[str, Any]) -> dict[str, Any]:
    call = json.dumps({"protocol": PROTOCOL, "id": 1, "request": request}).encode()
    headers = {"Authorization": f"Bearer {connection.key}", "Content-Type": "application/json"}
    with closing(HTTPConnection("127.0.0.1", connection.port, timeout=_ANSWER_TIMEOUT_S)) as http:
        http.request("POST", "/rpc", call, headers)
        response = http.getresponse()
        body = response.read()
    if response.status == HTTPStatus.UNAUTHORIZED:
        raise Failure("The companion does not know this extension's key; run `glyphwise setup` again.")
    if response.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        raise Failure("The document is too large for the companion; copy a part of it into a new one.")
    if response.status != HTTPStatus.OK:
        raise Failure(f"The companion refused the request ({response.reason}); run `glyphwise doctor`.")
    reply = json.loads(body)["reply"]
    if reply["type"] == "failure":
        raise Failure(reply["message"])
    return reply


def _load_connection() -> Connection:
    try:
        stored = json.loads(CONNECTION_FILE.read_bytes())
        return Connection(*(stored[field] for field in Connection._fields))
    except (OSError, ValueError, KeyError) as error:
        raise Failure("This extension has not been set up; run `glyphwise setup` in a terminal.") from error


def _is_running(connection: Connection) -> bool:
    """Knocks without the key, so that another program on our port is given neither the key nor the design."""
    try:
        with closing(HTTPConnection("127.0.0.1", connection.port, timeout=_KNOCK_TIMEOUT_S)) as http:
            http.request("POST", "/rpc")
            server = http.getresponse().getheader("Server", "")
    except ConnectionRefusedError:
        return False
    except (OSError, HTTPException):
        server = ""
    if not server.startswith("glyphwise/"):
        raise Failure(
            f"Another program is using port {connection.port}; close it, or run `glyphwise setup --port` with another."
        )
    return True


def _start(connection: Connection) -> None:
    if not connection.command:
        raise Failure(
            "The companion is not running, and this Inkscape may not start programs; "
            "run `glyphwise setup --autostart` once in a terminal."
        )
    try:
        process = start_detached(connection.command, {**outside_environment(), "GLYPHWISE_HOME": connection.home})
    except OSError as error:
        raise Failure("Glyphwise is no longer where it was installed; run `glyphwise setup` again.") from error
    deadline = time.monotonic() + _START_TIMEOUT_S
    while not _is_running(connection):
        if process.poll() or time.monotonic() > deadline:
            raise Failure("The companion did not start; run `glyphwise doctor` in a terminal to see why.")
        time.sleep(_POLL_S)
    let_go(process)
