"""Finds, starts and stops the companion from another process."""

import http.client
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from http import HTTPStatus

from packaging.version import Version

from companion_server import __version__
from companion_server.client import Client, NoAnswerError, NotRunningError
from companion_server.core.errors import GlyphwiseError
from companion_server.protocol import PROTOCOL
from companion_server.protocol.envelope import Call
from companion_server.protocol.replies import Welcome
from companion_server.protocol.requests import Hello, Stop
from companion_server.protocol.wire import encode
from companion_server.store.settings import Settings

PATIENCE_S = 20
START_PATIENCE_S = 180
"""At a first start, a virus scanner reads every library."""
POLL_S = 0.05


def serve_command() -> list[str]:
    # -P: a folder of designs that we are started in is no place to import from.
    return [sys.executable, "-P", "-m", "companion_server.cli", "serve"]


def find_companion(settings: Settings) -> Welcome | None:
    """The running companion, or None on a free port. Raises if another program or another key has the port."""
    try:
        with Client(settings, timeout_s=PATIENCE_S) as client:
            return client.ask(Hello())
    except NotRunningError:
        return None


def is_outdated(running: Welcome) -> bool:
    return Version(running.version) < Version(__version__)


def stop_companion(settings: Settings) -> bool:
    """Stops the companion, and says whether it was running. The port is free afterwards."""
    try:
        with Client(settings, timeout_s=PATIENCE_S) as client:
            client.ask(Stop())
    except NotRunningError:
        return False
    return _wait_for_free_port(settings)


def stop_unproven(retired: Settings) -> bool:
    """Stops a companion that is too old to prove itself. That gives the key away, so it must be out of use."""
    call = encode(Call(protocol=PROTOCOL, id=1, request=Stop()), binary=False)
    try:
        with closing(http.client.HTTPConnection("127.0.0.1", retired.port, timeout=PATIENCE_S)) as connection:
            connection.request("POST", "/rpc", call, {"Authorization": f"Bearer {retired.key}"})
            obeyed = connection.getresponse().status == HTTPStatus.OK
    except (OSError, http.client.HTTPException):
        return False
    return obeyed and _wait_for_free_port(retired)


def _wait_for_free_port(settings: Settings) -> bool:
    for _ in _polls(PATIENCE_S):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", settings.port)):
                return True
    raise GlyphwiseError(f"The companion on port {settings.port} was asked to stop, but is still running.")


def start_companion(settings: Settings) -> Welcome:
    """Leaves a companion of this version, or a newer one, running after this process has ended."""
    if running := find_companion(settings):
        if not is_outdated(running):
            return running
        stop_companion(settings)
    process = subprocess.Popen(
        [*serve_command(), "--port", str(settings.port)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    for _ in _polls(START_PATIENCE_S):
        ended = process.poll() is not None
        with suppress(NoAnswerError):
            if running := find_companion(settings):
                process.returncode = 0  # Or Popen warns that it is still running.
                return running
        if ended:
            break
    raise GlyphwiseError("The companion did not start; run `glyphwise serve` to see why.")


def _polls(patience_s: float) -> Iterator[None]:
    deadline_s = time.monotonic() + patience_s
    while time.monotonic() < deadline_s:
        yield
        time.sleep(POLL_S)
