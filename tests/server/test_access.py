import hmac
import logging
import socket
import time

import pytest
from websockets import InvalidStatus

from companion_server.protocol.proof import proof_of
from companion_server.server import access, companion
from companion_server.server.listeners import listen
from companion_server.store.settings import Settings
from tests.server.rig import PATIENCE_S, ask, call, fetch, free_port, new_settings, post, running, websocket

DESIGN = {"kind": "picture", "name": "a.png", "data": "AAAA", "markings": [], "sidecar": None}


def refusal(settings, **connection):
    with pytest.raises(InvalidStatus) as refused, websocket(settings, **connection):
        pass
    return refused.value.response.status_code


def own_origin(settings):
    return f"http://localhost:{settings.port}"


def new_ticket(settings, **fields):
    page, ticket = post(settings, call("open-panel", **fields))["url"].split("#ticket=")
    assert page == f"{own_origin(settings)}/"
    return ticket


def new_pass(settings):
    with websocket(settings, new_ticket(settings), own_origin(settings)) as panel:
        return ask(panel, "hello")["pass"]


def first_line_after(settings, *head):
    with socket.create_connection(("127.0.0.1", settings.port), PATIENCE_S) as connection:
        connection.sendall("\r\n".join([*head, "", ""]).encode())
        return connection.recv(4096).splitlines()[0].decode()


def later(monkeypatch, seconds):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + seconds)


def test_listens_on_loopback_alone():
    listeners = listen(free_port())
    addresses = [listener.getsockname()[0] for listener in listeners]
    for listener in listeners:
        listener.close()
    assert addresses in (["127.0.0.1", "::1"], ["127.0.0.1"])


def test_answers_on_ipv6(served):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("This machine has no IPv6 loopback.")
    with websocket(served, host="[::1]") as client:
        assert ask(client, "hello")["type"] == "welcome"


@pytest.mark.parametrize("origin", [None, "null"])
def test_the_key_admits_scripts_and_figma(served, origin):
    with websocket(served, origin=origin) as client:
        assert client.subprotocol == "glyphwise"
        assert ask(client, "hello")["pass"] is None


def test_a_wrong_key_is_refused(served, stand_in):
    for secret in "x", served.key[:-1], served.key + "x", served.key.swapcase(), "a.9999999999.b":
        for origin in None, "null", own_origin(served):
            assert refusal(served, secret=secret, origin=origin) == 401
    for authorization in "", "Bearer", "Bearer x", "Bearer é", served.key, f"Basic {served.key}":
        assert fetch(served, "POST", "/rpc", call("tip"), Authorization=authorization).status == 401
    assert fetch(served, "GET", f"/ws?key={served.key}").status == 401
    assert not stand_in.done


def test_the_key_is_compared_in_constant_time(served, monkeypatch):
    monkeypatch.setattr(hmac, "compare_digest", lambda offered, secret: False)
    assert refusal(served) == 401
    assert fetch(served, "POST", "/rpc", call("hello"), Authorization=f"Bearer {served.key}").status == 401


@pytest.mark.parametrize("expect", [[], ["Expect: 100-continue"]])
def test_refused_before_the_body(served, expect):
    head = ["POST /rpc HTTP/1.1", f"Host: localhost:{served.port}", "Content-Length: 1000000", *expect]
    assert first_line_after(served, *head) == "HTTP/1.1 401 Unauthorized"
    if expect:
        assert first_line_after(served, *head, f"Authorization: Bearer {served.key}") == "HTTP/1.1 100 Continue"


@pytest.mark.parametrize("host", ["designs.example:{}", "localhost.example:{}", "localhost", "localhost:1{}", ""])
def test_only_exact_hosts(served, host):
    for method, path in ("GET", "/"), ("GET", "/ws"), ("POST", "/rpc"):
        response = fetch(served, method, path, Host=host.format(served.port), Authorization=f"Bearer {served.key}")
        assert response.status in ((421,) if host else (400, 421))


@pytest.mark.parametrize(
    "origin", ["https://designs.example", "http://localhost", "http://localhost:{}.example", "https://localhost:{}"]
)
def test_only_exact_origins(served, origin):
    assert refusal(served, origin=origin.format(served.port)) == 403


def test_http_refuses_every_origin(served):
    for origin in "null", own_origin(served):
        response = fetch(served, "POST", "/rpc", call("hello"), Origin=origin, Authorization=f"Bearer {served.key}")
        assert response.status == 403
    preflight = fetch(served, "OPTIONS", "/rpc", Origin="null")
    assert preflight.status == 405
    assert not preflight.getheader("Access-Control-Allow-Origin")


def test_the_page_holds_no_key(served):
    page = fetch(served, "GET", "/")
    assert (page.status, page.getheader("Content-Type")) == (200, "text/html; charset=utf-8")
    assert served.key not in page.text + str(page.headers)
    assert page.getheader("Content-Security-Policy") == "frame-ancestors 'none'"
    assert not page.getheader("Set-Cookie")


def test_neither_key_nor_design_is_logged(served, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    malformed = first_line_after(served, "POST /rpc HTTP/1.1", f"Authorization: Bearer {served.key}\0")
    assert "400" in malformed
    failure = post(served, call("tip", label="crash of Project Heron"))
    assert failure["code"] == "bug"
    said = caplog.text + "".join(capfd.readouterr()) + failure["message"]
    assert "KeyError" in said
    assert served.key not in said + repr(served)
    assert "Heron" not in said


def test_the_companion_proves_that_it_knows_each_secret(served):
    for secret in served.key, new_ticket(served), new_pass(served):
        proof = fetch(served, "GET", f"/proof?challenge=abc&claim={secret.rpartition('.')[0]}").text
        assert proof == proof_of(secret, served.port, "abc")
        assert proof not in (proof_of(secret, served.port, "abd"), proof_of(secret, served.port + 1, "abc"))
    assert fetch(served, "GET", "/proof?challenge=%ff&claim=%ff").status == 200
    assert fetch(served, "GET", "/proof", Origin="https://designs.example").status == 403


def test_a_proof_admits_nobody(served):
    proof = fetch(served, "GET", "/proof?challenge=a.9999999999").text
    for secret in proof, f"a.9999999999.{proof}":
        assert refusal(served, secret=secret, origin=own_origin(served)) == 401


def test_a_ticket_works_once(served):
    ticket = new_ticket(served)
    with websocket(served, ticket, own_origin(served)) as panel:
        assert served.key not in ticket + ask(panel, "hello")["pass"]
    assert refusal(served, secret=ticket, origin=own_origin(served)) == 401


def test_tickets_and_passes_expire(served, monkeypatch):
    ticket, pass_ = new_ticket(served), new_pass(served)
    later(monkeypatch, access.TICKET_LIFE_S + 1)
    assert refusal(served, secret=ticket, origin=own_origin(served)) == 401
    with websocket(served, pass_, own_origin(served)) as panel:
        assert ask(panel, "hello")["pass"] == pass_
    later(monkeypatch, access.PASS_LIFE_S)
    assert refusal(served, secret=pass_, origin=own_origin(served)) == 401


def test_a_pass_cannot_be_prolonged(served):
    name, expiry, signature = new_pass(served).split(".")
    assert refusal(served, secret=f"{name}.{int(expiry) + 1}.{signature}", origin=own_origin(served)) == 401


def test_tickets_and_passes_count_only_from_our_page(served):
    for secret in new_ticket(served), new_pass(served):
        assert refusal(served, secret=secret) == refusal(served, secret=secret, origin="null") == 401
        assert fetch(served, "POST", "/rpc", call("hello"), Authorization=f"Bearer {secret}").status == 401


def test_a_pass_allows_work_but_no_control(served):
    with websocket(served, new_pass(served), own_origin(served)) as panel:
        assert ask(panel, "stop")["code"] == ask(panel, "open-panel")["code"] == "forbidden"
        assert ask(panel, "tip")["type"] == "done"


def test_a_pass_outlives_a_restart_but_not_its_key(stand_in):
    settings = new_settings()
    with running(settings, stand_in):
        pass_ = new_pass(settings)
    with running(settings, stand_in), websocket(settings, pass_, own_origin(settings)) as panel:
        assert ask(panel, "hello")["pass"] == pass_
    with running(Settings(key="k" * 43, port=settings.port), stand_in):
        assert refusal(settings, secret=pass_, origin=own_origin(settings)) == 401


def test_a_held_design_goes_to_its_own_link_alone(served):
    ticket = new_ticket(served, designs=[DESIGN], team="max_length = 40")
    with websocket(served, new_ticket(served), own_origin(served)) as other:
        assert ask(other, "held")["designs"] == []
    assert post(served, call("held"))["designs"] == []
    with websocket(served, ticket, own_origin(served)) as panel:
        assert ask(panel, "held") == {"type": "held", "designs": [DESIGN], "team": "max_length = 40"}


def test_a_held_design_is_forgotten(served, monkeypatch):
    oldest, *_ = (new_ticket(served, designs=[DESIGN]) for _ in range(companion.MAX_HELD + 1))
    with websocket(served, oldest, own_origin(served)) as panel:
        assert ask(panel, "held")["designs"] == []
    monkeypatch.setattr(companion, "HOLD_S", 0)
    with websocket(served, new_ticket(served, designs=[DESIGN]), own_origin(served)) as panel:
        assert ask(panel, "held")["designs"] == []
