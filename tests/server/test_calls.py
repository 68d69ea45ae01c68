import gc
import http.client
import json
import subprocess
import sys
import time
import weakref
from contextlib import closing

import msgspec
import pytest
from websockets import ConnectionClosed

from companion_server import __version__
from companion_server.core.remembering import Memory
from companion_server.protocol import HOST_HEADER, PROTOCOL
from companion_server.protocol.replies import Done
from companion_server.server import app, conversation, workers
from tests.server.rig import PATIENCE_S, ask, call, fetch, new_settings, post, receive, running, websocket


def check(*orders, **envelope):
    return call("check", designs=[{"kind": "picture", "name": order, "data": ""} for order in orders], **envelope)


def until(condition):
    deadline_s = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline_s
        time.sleep(0.01)


def test_every_transport_gives_the_same_reply(served):
    with websocket(served) as client:
        as_text = ask(client, "hello")
        client.send(msgspec.msgpack.encode(json.loads(call("hello", id=7))))
        assert msgspec.msgpack.decode(client.recv(PATIENCE_S)) == {"id": 7, "reply": as_text}
    assert post(served, call("hello")) == as_text
    assert (as_text["version"], as_text["protocol"]) == (__version__, PROTOCOL)


def test_progress_comes_before_the_reply(served):
    with websocket(served) as client:
        client.send(check("a", "b", "c", id=4))
        assert [receive(client) for _ in range(3)] == [
            (4, {"type": "progress", "done": 1, "total": 3, "first_answer": None}),
            (4, {"type": "progress", "done": 2, "total": 3, "first_answer": None}),
            (4, {"type": "done"}),
        ]


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ("{", "bad-message"),
        ("[" * 100_000, "bad-message"),
        (call("paint"), "bad-message"),
        (call("tip", lable="Save"), "bad-message"),
        (call("tip", protocol=PROTOCOL + 1), "wrong-protocol"),
        (call("paint", protocol=PROTOCOL - 1), "wrong-protocol"),
        (call("tip", label="refuse"), "bad-input"),
        (call("tip", label="crash"), "bug"),
        (call("tip", label="unencodable"), "bug"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_call_ends_nothing(served, message, code):
    with websocket(served) as client:
        client.send(message)
        assert receive(client)[1]["code"] == post(served, message)["code"] == code
        assert ask(client, "tip")["type"] == "done"


def test_any_version_may_greet_and_stop(stand_in):
    settings = new_settings()
    with running(settings, stand_in) as companion, websocket(settings) as bystander:
        assert post(settings, call("hello", protocol=PROTOCOL + 1))["protocol"] == PROTOCOL
        assert post(settings, call("stop", protocol=PROTOCOL + 1))["type"] == "done"
        assert companion.stopping.is_set()
        with pytest.raises(ConnectionClosed):
            bystander.recv(PATIENCE_S)


def test_a_slow_call_stalls_no_other(served, stand_in):
    with websocket(served) as client:
        client.send(check("hang", id=1))
        stand_in.wait_until_hanging()
        client.send(check("quick", id=2))
        assert receive(client) == (2, {"type": "done"})
        client.send(check("hang", id=3))
        stand_in.wait_until_hanging()
        assert ask(client, "tip", id=4)["type"] == "done"
        assert post(served, call("hello"))["type"] == "welcome"


def test_listens_before_the_models_are_loaded(stand_in, monkeypatch):
    def load_slowly():
        stand_in.released.wait(PATIENCE_S)
        return stand_in

    monkeypatch.setattr(workers.Workers.__init__, "__defaults__", (load_slowly,))
    settings = new_settings()
    with running(settings), websocket(settings) as client:
        client.send(call("tip", id=1))
        assert ask(client, "hello", id=2)["type"] == "welcome"
        stand_in.released.set()
        assert receive(client) == (1, {"type": "done"})


def test_cancel_answers_at_once_and_ends_the_work(stand_in):
    settings = new_settings()
    with running(settings, stand_in), websocket(settings) as client:
        client.send(check("hang", "never", id=1))
        stand_in.wait_until_hanging()
        client.send(json.dumps({"protocol": PROTOCOL, "id": 2, "request": {"type": "cancel", "id": 1}}))
        (cancelled, failure), acknowledged = receive(client), receive(client)
        assert (cancelled, failure["code"], acknowledged) == (1, "cancelled", (2, {"type": "done"}))
        stand_in.released.set()
        assert ask(client, "tip", id=3, label="next")["type"] == "done"
    assert stand_in.done == ["hang", "next"]


def test_a_newer_call_supersedes_one_of_its_channel(served, stand_in):
    with websocket(served) as client, websocket(served) as other:
        for id in range(workers.THREADS_PER_LANE):
            other.send(call("tip", id=id, label="hang", channel="icon" if id else None))
        stand_in.wait_until_hanging(workers.THREADS_PER_LANE)
        for id in range(1, 201):
            client.send(call("tip", id=id, label=f"edit {id}", channel="icon"))
        assert {receive(client)[1]["code"] for _ in range(199)} == {"cancelled"}
        stand_in.released.set()
        assert receive(client) == (200, {"type": "done"})
        assert {receive(other)[1]["type"] for _ in range(workers.THREADS_PER_LANE)} == {"done"}
    assert stand_in.done[workers.THREADS_PER_LANE :] == ["edit 200"]


@pytest.mark.parametrize("over_http", [False, True])
def test_an_abandoned_call_is_dropped(served, stand_in, monkeypatch, over_http):
    monkeypatch.setattr(workers, "MAX_BACKLOG_CALLS", 1)
    with closing(http.client.HTTPConnection("127.0.0.1", served.port)) if over_http else websocket(served) as client:
        if over_http:
            client.request("POST", "/rpc", check("hang", "never"), {"Authorization": f"Bearer {served.key}"})
        else:
            client.send(check("hang", "never"))
        stand_in.wait_until_hanging()
        assert post(served, call("tip"))["code"] == "busy"
    until(lambda: post(served, call("tip"))["type"] == "done")
    stand_in.released.set()
    assert post(served, check("next"))["type"] == "done"
    assert "never" not in stand_in.done


def test_one_client_cannot_fill_the_queue(served, stand_in):
    with websocket(served) as greedy:
        for id in range(conversation.MAX_CALLS + 1):
            greedy.send(check("hang", id=id))
        id, failure = receive(greedy)
        assert (id, failure["code"]) == (conversation.MAX_CALLS, "busy")
        assert post(served, call("tip"))["type"] == "done"
        stand_in.released.set()
        assert {receive(greedy)[1]["type"] for _ in range(conversation.MAX_CALLS)} == {"done"}


def test_the_queue_is_bounded_in_bytes(served, stand_in, monkeypatch):
    monkeypatch.setattr(workers, "MAX_BACKLOG_BYTES", len(check("hang")) + 10)
    with websocket(served) as client:
        client.send(check("hang"))
        stand_in.wait_until_hanging()
        assert post(served, check("more"))["code"] == "busy"


def test_a_message_past_the_limit_is_refused(stand_in, monkeypatch):
    monkeypatch.setattr(app, "MAX_MESSAGE_BYTES", 1000)
    settings = new_settings()
    with running(settings, stand_in), websocket(settings) as client:
        assert post(settings, check("x" * 1000))["code"] == "too-large"
        client.send(check("x" * 1000))
        with pytest.raises(ConnectionClosed, match="1009"):
            client.recv(PATIENCE_S)
        assert post(settings, check("x"))["type"] == "done"


@pytest.mark.parametrize("until_when", ["the last client leaves", "it has been idle"])
def test_results_are_forgotten_when_idle_or_left_alone(until_when, monkeypatch):
    class Result:
        pass

    def leave_a_result(request, job):
        alive.add(memory.one(b"key", Result))
        return Done()

    alive, memory, releases, release = weakref.WeakSet(), Memory(1), [], workers.release_memory
    monkeypatch.setattr(workers, "release_memory", lambda **what: releases.append(release(**what)))
    monkeypatch.setattr(workers, "PAUSE_S", 0)
    settings = new_settings()
    with running(settings, leave_a_result), websocket(settings) as client:
        ask(client, "tip")
        until(lambda: releases)
        assert alive
        if until_when == "it has been idle":
            monkeypatch.setattr(workers, "IDLE_S", 0)
            ask(client, "tip")
        else:
            client.close()
        until(lambda: not alive)


@pytest.mark.parametrize("until_when", ["it quits", "it has been idle"])
def test_results_are_kept_for_a_host_only_while_it_runs(until_when, monkeypatch):
    releases, settings = [], new_settings()
    monkeypatch.setattr(workers, "release_memory", lambda results_too=False: releases.append(results_too))
    monkeypatch.setattr(workers, "PAUSE_S", 0.01)

    def post_for(host):
        headers = {"Authorization": f"Bearer {settings.key}", HOST_HEADER: str(host)}
        assert fetch(settings, "POST", "/rpc", call("tip"), **headers).status == 200

    with running(settings, lambda request, job: Done()):
        for no_process in "Inkscape", -1, 10**30:
            post_for(no_process)
            until(lambda: True in releases)
            releases.clear()
        with subprocess.Popen([sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE) as host:
            for _ in range(2):
                post_for(host.pid)
                until(lambda: releases)
                assert releases.pop() is False
            if until_when == "it has been idle":
                monkeypatch.setattr(workers, "IDLE_S", 0)
                post_for(host.pid)
                until(lambda: True in releases)
        until(lambda: True in releases)


def test_a_design_is_let_go_once_the_work_pauses(monkeypatch):
    class Tree:
        pass

    def leave_a_cycle(request, job):
        tree = Tree()
        tree.parent = tree
        alive.add(tree)
        return Done()

    alive = weakref.WeakSet()
    monkeypatch.setattr(workers, "PAUSE_S", 0)
    settings = new_settings()
    gc.disable()
    try:
        with running(settings, leave_a_cycle):
            assert post(settings, call("tip"))["type"] == "done"
            until(lambda: not alive)
    finally:
        gc.enable()
