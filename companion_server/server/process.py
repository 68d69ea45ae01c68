"""Finds, starts and stops the companion from another process."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterator

from packaging.version import Version

from companion_server import __version__
from companion_server.client import Client, NotRunningError
from companion_server.core.errors import GlyphwiseError
from companion_server.protocol.replies import Welcome
from companion_server.protocol.requests import Hello, Stop
from companion_server.store.settings import Settings

PATIENCE_S = 20
POLL_S = 0.05


def serve_command() -> list[str]:
    # -P: a folder of designs that we are started in is no place to import from.
    return [sys.executable, "-P", "-m", "companion_server.cli", "serve"]


def find_companion(settings: Settings) -> Welcome | None:
    """None when the port is free. Raises when something else holds it, or a companion with another key."""
    try:
        with Client(settings, timeout_s=PATIENCE_S) as client:
            return client.ask(Hello())
    except NotRunningError:
        return None


def is_outdated(running: Welcome) -> bool:
    return Version(running.version) < Version(__version__)


def stop_companion(settings: Settings) -> bool:
    """Whether it was running. The port is free afterwards."""
    try:
        with Client(settings, timeout_s=PATIENCE_S) as client:
            client.ask(Stop())
    except NotRunningError:
        return False
    for _ in _polls():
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
    for _ in _polls():
        ended = process.poll() is not None
        if running := find_companion(settings):
            process.returncode = 0  # Or Popen warns that it is still running.
            return running
        if ended:
            break
    raise GlyphwiseError("The companion did not start; run `glyphwise serve` to see why.")


def _polls() -> Iterator[None]:
    deadline_s = time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline_s:
        yield
        time.sleep(POLL_S)
