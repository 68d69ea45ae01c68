import os
import socket

import pytest

from companion_server.client import Client, NoAnswerError, NotRunningError, RefusedError
from companion_server.core.errors import GlyphwiseError
from companion_server.protocol.designs import PictureDesign
from companion_server.protocol.replies import Done, Progress
from companion_server.protocol.requests import Check, Hello, SuggestTip
from companion_server.store.settings import Settings
from tests.server.rig import another_program, new_settings, running


def test_reports_progress_and_takes_large_designs(served):
    designs = [PictureDesign(name="a", data=bytes(3_000_000))] * 2
    seen = []
    with Client(served) as client:
        assert client.ask(Check(designs=designs), seen.append) == Done()
    assert seen == [Progress(done=1, total=2)]


def test_a_failure_is_raised_with_its_code(served):
    with Client(served) as client, pytest.raises(RefusedError, match="That is no design") as refused:
        client.ask(SuggestTip(label="refuse"))
    assert refused.value.code == "bad-input"


def test_a_late_answer_is_not_taken_for_the_next(served, stand_in):
    with Client(served, timeout_s=0.5) as client:
        with pytest.raises(GlyphwiseError, match="no answer"):
            client.ask(SuggestTip(label="hang"))
        stand_in.released.set()
        assert client.ask(Hello()).pid == os.getpid()


def test_recovers_from_a_restart(stand_in):
    settings = new_settings()
    with Client(settings) as client:
        with pytest.raises(NotRunningError, match="glyphwise serve"):
            client.ask(Hello())
        for _ in range(2):
            with running(settings, stand_in):
                assert client.ask(SuggestTip()) == Done()


def test_says_when_the_companion_has_another_key(served):
    with pytest.raises(GlyphwiseError, match="another key"):
        Client(Settings(key="k" * 43, port=served.port)).ask(Hello())


@pytest.mark.parametrize(
    ("server", "status", "cause"),
    [("Other/1", 200, "another program"), ("glyphwise/9", 200, "another key"), ("glyphwise/0", 404, "older companion")],
)
def test_the_key_is_not_shown_to_another_program(server, status, cause):
    with another_program(0, server, status) as (port, heard), pytest.raises(GlyphwiseError, match=cause):
        Client(Settings(key="k" * 43, port=port)).ask(Hello())
    assert heard
    assert "kkk" not in "".join(heard)


def test_a_silent_program_on_the_port_is_no_companion(monkeypatch):
    monkeypatch.setattr("companion_server.client.CONNECT_TIMEOUT_S", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(NoAnswerError):
        Client(Settings(key="k" * 43, port=silent.getsockname()[1])).ask(Hello())


def test_goes_through_no_proxy(served, monkeypatch):
    with another_program() as (port, heard), Client(served) as client:
        for name in "http_proxy", "https_proxy", "ws_proxy", "all_proxy":
            monkeypatch.setenv(name, f"http://127.0.0.1:{port}")
        monkeypatch.setenv("no_proxy", "")
        assert client.ask(SuggestTip()) == Done()
    assert not heard
