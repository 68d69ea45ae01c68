import threading

import pytest

from companion_server.core.errors import InputError
from companion_server.protocol.replies import Done, File
from companion_server.protocol.requests import SuggestTip
from tests.server.rig import PATIENCE_S, new_settings, running


class StandIn:
    """Handlers that do what a tip's label, or each design's name, tells them to."""

    def __init__(self):
        self.done = []
        self.hanging = threading.Semaphore(0)
        self.released = threading.Event()

    def __call__(self, request, job):
        orders = [request.label] if isinstance(request, SuggestTip) else [design.name for design in request.designs]
        for order in job.each(orders):
            self.done.append(order)
            if order == "hang":
                self.hanging.release()
                self.released.wait(PATIENCE_S)
            elif order == "refuse":
                raise InputError("That is no design.")
            elif order == "unencodable":
                return File(name=object(), media_type="", data=b"")
            elif order.startswith("crash"):
                raise KeyError(order)
        return Done()

    def wait_until_hanging(self, count=1):
        assert all(self.hanging.acquire(timeout=PATIENCE_S) for _ in range(count))


@pytest.fixture
def stand_in():
    return StandIn()


@pytest.fixture
def served(stand_in):
    """The settings of a running companion whose handlers are the stand-in."""
    settings = new_settings()
    with running(settings, stand_in):
        yield settings
        stand_in.released.set()
