"""The requests that the benchmarks send, and the two ways of sending them."""

import http.client
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, cast

import click
import msgspec

from companion_server.client import Client
from companion_server.protocol import PROTOCOL
from companion_server.protocol.designs import Design, FigmaDesign, IconFile, PictureDesign, SvgDesign
from companion_server.protocol.envelope import Answer, Call
from companion_server.protocol.replies import Checked, Compared, Failure, Progress, Reply
from companion_server.protocol.requests import Asking, Check, Compare, Rate, Request
from companion_server.protocol.wire import encode
from companion_server.store.settings import Settings

Ask = Callable[[Asking[Any]], Reply]


def design_of(path: Path) -> Design:
    if path.suffix.lower() in (".svg", ".svgz"):
        return SvgDesign(name=path.name, data=path.read_bytes())
    return PictureDesign(name=path.name, data=path.read_bytes())


def check(path: Path) -> Check:
    return Check(designs=[design_of(path)])


def check_frame(png: Path) -> Check:
    tree = png.with_suffix(".json").read_text(encoding="utf-8")
    return Check(designs=[FigmaDesign(name=png.name, data=png.read_bytes(), tree=tree)])


def rate(icon: Path, function: str, *, references: bool = False) -> Rate:
    return Rate(icon=IconFile(name=icon.name, data=icon.read_bytes(), function=function), references=references)


def compare(icons: Sequence[Path]) -> Compare:
    return Compare(icons=[IconFile(name=icon.name, data=icon.read_bytes()) for icon in icons])


@contextmanager
def websocket(settings: Settings) -> Iterator[Ask]:
    with Client(settings) as client:
        yield over(client)


def over(client: Client) -> Ask:
    return lambda request: _succeeded(client.ask(request))


def first_answer_at(client: Client, check: Check) -> float:
    """Asks as a panel does, and waits for the whole answer. Returns the `perf_counter` at which the first one came."""
    times = []

    def note(progress: Progress) -> None:
        if progress.first_answer:
            times.append(time.perf_counter())

    _succeeded(client.ask(msgspec.structs.replace(check, first_answer=True), note))
    return times[0]


@contextmanager
def http_posts(settings: Settings) -> Iterator[Ask]:
    """Each on a connection of its own, as Inkscape's extension sends them."""

    def ask(request: Asking[Any]) -> Reply:
        body = encode(Call(protocol=PROTOCOL, id=1, request=cast(Request, request)), binary=False)
        with closing(http.client.HTTPConnection("127.0.0.1", settings.port)) as connection:
            connection.request("POST", "/rpc", body, {"Authorization": f"Bearer {settings.key}"})
            return _succeeded(msgspec.json.decode(connection.getresponse().read(), type=Answer).reply)

    yield ask


def _succeeded(reply: Reply) -> Reply:
    """A failure ends the benchmark, since it is often quick."""
    match reply:
        case Failure():
            raise click.ClickException(reply.message)
        case Checked() if errors := [design.error for design in reply.designs if design.error]:
            raise click.ClickException(errors[0])
        case Compared() if reply.review.unread:
            raise click.ClickException(reply.review.unread[0].error)
    return reply
