"""Asks the companion over HTTP, and starts it when it is not running."""

from __future__ import annotations

import hmac
import json
import os
import secrets
import socket
import time
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any, NamedTuple

from .failure import Failure
from .processes import let_go, outside_environment, start_detached

PROTOCOL = 1
CONNECTION_FILE = Path(__file__).parents[1] / "connection.json"

_KNOCK_TIMEOUT_S = 20
_START_TIMEOUT_S = 180
_ANSWER_TIMEOUT_S = 150
_POLL_S = 0.05


class _NoAnswer(Failure):
    """A companion takes its port before it loads anything, which a virus scanner can make slow."""


class Connection(NamedTuple):
    """What `glyphwise setup` wrote beside the extension."""

    port: int
    key: str
    home: str
    command: list[str]
    """Starts the companion. Empty where Inkscape runs in a sandbox."""


def ask(request: dict[str, Any]) -> dict[str, Any]:
    connection = _load_connection()
    try:
        with closing(_reach(connection) or _start(connection)) as http:
            return _post(http, connection, request)
    except socket.timeout as error:
        raise Failure("The companion took too long to answer; select a smaller part and try again.") from error
    except (OSError, HTTPException) as error:
        raise Failure("The companion stopped before it had answered; try again, or run `glyphwise doctor`.") from error


def _post(http: HTTPConnection, connection: Connection, request: dict[str, Any]) -> dict[str, Any]:
    call = json.dumps({"protocol": PROTOCOL, "id": 1, "request": request}).encode()
    headers = {"Authorization": f"Bearer {connection.key}", "Content-Type": "application/json"}
    if connection.command:  # A sandbox numbers its processes by itself.
        headers["Glyphwise-Host-Process"] = str(os.getppid())
    http.request("POST", "/rpc", call, headers)
    response = http.getresponse()
    body = response.read()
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


def _reach(connection: Connection) -> HTTPConnection | None:
    """A connection on which the companion has proved that it knows the key. None when the port is free."""
    port, challenge = connection.port, secrets.token_hex(16)
    expected = hmac.digest(f"proof:{connection.key}".encode(), f"{port}:{challenge}".encode(), "sha256").hex().encode()
    http = HTTPConnection("127.0.0.1", port, timeout=_KNOCK_TIMEOUT_S)
    try:
        http.request("GET", f"/proof?challenge={challenge}")
        response = http.getresponse()
        offered, server = response.read(len(expected)), response.getheader("Server", "")
    except ConnectionRefusedError:
        return None
    except socket.timeout as error:
        raise _NoAnswer(
            f"Port {port} gives no answer, perhaps as the companion is still starting; "
            "try again in a minute, or run `glyphwise doctor`."
        ) from error
    except (OSError, HTTPException):
        offered, server = b"", ""
    if hmac.compare_digest(offered, expected) and http.sock:
        http.auto_open = 0  # A new connection would not be the proven one.
        http.sock.settimeout(_ANSWER_TIMEOUT_S)
        return http
    if server.startswith("glyphwise/"):
        raise Failure("The companion does not know this extension's key; run `glyphwise setup` again.")
    raise Failure(f"Another program is using port {port}; close it, or run `glyphwise setup --port` with another.")


def _start(connection: Connection) -> HTTPConnection:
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
    while not process.poll() and time.monotonic() < deadline:
        with suppress(_NoAnswer):
            http = _reach(connection)
            if http:
                let_go(process)
                return http
        time.sleep(_POLL_S)
    raise Failure("The companion did not start; run `glyphwise doctor` in a terminal to see why.")
