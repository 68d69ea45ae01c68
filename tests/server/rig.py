"""A companion on a free loopback port, in a thread of the test."""

import asyncio
import http.client
import http.server
import json
import secrets
import socket
import sys
import threading
from concurrent.futures import Future
from contextlib import closing, contextmanager

from websockets.sync.client import connect

from companion_server.protocol import PROTOCOL
from companion_server.server.app import serving
from companion_server.server.listeners import listen
from companion_server.server.workers import Workers
from companion_server.store.settings import Settings

PATIENCE_S = 60


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def new_settings():
    return Settings(key=secrets.token_urlsafe(32), port=free_port())


@contextmanager
def running(settings, handle=None):
    """With `handle` in the place of the real handlers, where it is given."""
    started = Future()
    listeners = listen(settings.port)

    async def serve():
        async with serving(settings, listeners, Workers(lambda: handle) if handle else Workers()) as companion:
            started.set_result((asyncio.get_running_loop(), companion))
            await companion.stopping.wait()

    thread = threading.Thread(target=asyncio.run, args=[serve()])
    thread.start()
    loop, companion = started.result(PATIENCE_S)
    try:
        yield companion
    finally:
        if not companion.stopping.is_set():
            loop.call_soon_threadsafe(companion.stopping.set)
        thread.join()


@contextmanager
def another_program(port=0, server="Other/1", status=200):
    """A web server's port, and all that it has been told. It gives every request the same answer."""
    heard = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(self.requestline + str(self.headers))
            self.send_response_only(status)
            self.send_header("Server", server)
            self.end_headers()
            self.wfile.write(b"0" * 64)

        do_POST = do_CONNECT = do_GET

    with http.server.HTTPServer(("127.0.0.1", port), Handler) as listener:
        threading.Thread(target=listener.serve_forever, args=[0.01]).start()
        try:
            yield listener.server_port, heard
        finally:
            listener.shutdown()


def slow_to_start(delay_s):
    """A command that serves after holding its port in silence for a while, as under a virus scanner."""
    program = (
        "import time; from companion_server.cli import main, serve; take = serve._take_port; "
        f"serve._take_port = lambda settings: (take(settings), time.sleep({delay_s}))[0]; main()"
    )
    return [sys.executable, "-c", program, "serve"]


def call(type, id=1, channel=None, protocol=PROTOCOL, **fields):
    return json.dumps({"protocol": protocol, "id": id, "channel": channel, "request": {"type": type, **fields}})


def websocket(settings, secret=None, origin=None, host="127.0.0.1"):
    return connect(
        f"ws://{host}:{settings.port}/ws",
        subprotocols=["glyphwise", secret or settings.key],
        origin=origin,
        proxy=None,
        max_size=None,
    )


def receive(socket):
    answer = json.loads(socket.recv(PATIENCE_S))
    return answer["id"], answer["reply"]


def ask(socket, type, **fields):
    socket.send(call(type, **fields))
    return receive(socket)[1]


def fetch(settings, method, path, body=None, **headers):
    """The response, with its body in `text`."""
    with closing(http.client.HTTPConnection("127.0.0.1", settings.port, timeout=PATIENCE_S)) as connection:
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        return response


def post(settings, body):
    response = fetch(settings, "POST", "/rpc", body, Authorization=f"Bearer {settings.key}")
    assert response.status == 200
    return json.loads(response.text)["reply"]
