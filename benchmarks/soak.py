"""Soaks a companion of its own: many clients at once, then many requests in a row, with its memory watched.

python -m benchmarks.soak [--clients 20] [--requests 5000]
"""

import os
import secrets
import shutil
import socket
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import click
import psutil

from companion_server import language
from companion_server.cli.output import progress
from companion_server.client import Client
from companion_server.home import home
from companion_server.protocol.designs import IconFile, SvgDesign
from companion_server.protocol.requests import Asking, Check, Compare, Rate, SuggestTip
from companion_server.server.process import start_companion, stop_companion
from companion_server.server.workers import PAUSE_S
from companion_server.settings import Settings, save_port

PHONE = Path(__file__).parents[1] / "examples" / "phone.svg"
FUNCTIONS = ("add", "close", "search", "delete invoice", "share")
ROUND = 25
"""Requests in the repeating mix: one check, one compare, and live ratings and tips in turn."""


class Soaked(NamedTuple):
    """Memory is that of the companion with its render workers, around and during the requests in a row."""

    rested_before_mb: float
    working_mb: list[float]
    """After each tenth."""
    rested_after_mb: float
    idle_cpu_s: float


def icon(number: int) -> IconFile:
    """No two are alike, so that a cache without a bound shows."""
    path = f"M12 4v16M4 12h{8 + number % 1000 / 125}M4 20h{1 + number // 1000 % 8}"
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="{path}" stroke="#000"/></svg>'
    return IconFile(name=f"icon {number}", data=svg.encode(), function=FUNCTIONS[number % len(FUNCTIONS)])


def request(number: int) -> Asking[Any]:
    if number % ROUND == 0:
        design = SvgDesign(name=f"phone {number}", data=PHONE.read_bytes())
        return Check(designs=[design], thumbnails=True, overlay="findings")
    if number % ROUND == 1:
        return Compare(icons=[icon(number + other) for other in range(5)])
    return Rate(icon=icon(number)) if number % 2 else SuggestTip(label=f"Archive shipment {secrets.token_hex(3)}")


def ask_all(settings: Settings, numbers: range) -> None:
    """Raises at the first failure."""
    with Client(settings) as client:
        for number in numbers:
            reply = client.ask(request(number))
            if errors := [design.error for design in getattr(reply, "designs", []) if design.error]:
                raise RuntimeError(errors[0])


def soak(settings: Settings, pid: int, *, clients: int, each: int, in_a_row: int, idle_s: float) -> Soaked:
    companion = psutil.Process(pid)
    with ThreadPoolExecutor(clients) as threads:
        shares = [range(start, start + each) for start in range(0, clients * each, each)]
        list(threads.map(lambda numbers: ask_all(settings, numbers), shares))

    rested_before_mb = rested_memory_mb(companion)
    working_mb = []
    tenth = in_a_row // 10
    for start in progress(range(0, in_a_row, tenth), "tenths"):
        ask_all(settings, range(start, start + tenth))
        working_mb.append(memory_mb(companion))
    rested_after_mb = rested_memory_mb(companion)

    before_s = sum(companion.cpu_times()[:2])
    time.sleep(idle_s)
    return Soaked(rested_before_mb, working_mb, rested_after_mb, sum(companion.cpu_times()[:2]) - before_s)


def memory_mb(companion: psutil.Process) -> float:
    return sum(process.memory_info().rss for process in (companion, *companion.children())) / 1e6


def rested_memory_mb(companion: psutil.Process) -> float:
    """Once it has given back what the allocator kept, so that only what it still holds counts."""
    time.sleep(PAUSE_S + 1.5)
    return memory_mb(companion)


@contextmanager
def own_companion() -> Iterator[tuple[Settings, int]]:
    """Its settings and process id. It takes a free port, and saves that in the present home."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        settings = save_port(probe.getsockname()[1])
    pid = start_companion(settings).pid
    try:
        yield settings, pid
    finally:
        stop_companion(settings)


@click.command()
@click.option("--clients", type=click.IntRange(1), default=20)
@click.option("--requests", type=click.IntRange(10), default=5000)
def main(clients: int, requests: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        if language.available():
            shutil.copytree(home() / "minilm", Path(folder, "minilm"))
        os.environ["GLYPHWISE_HOME"] = folder
        with own_companion() as (settings, pid):
            soaked = soak(settings, pid, clients=clients, each=ROUND, in_a_row=requests, idle_s=5)
    click.echo(f"{clients} clients at once with {ROUND} requests each, then {requests:,} in a row: no error.")
    click.echo(f"Memory after each tenth: {', '.join(f'{mb:.0f}' for mb in soaked.working_mb)} MB")
    click.echo(f"Memory at rest: {soaked.rested_before_mb:.0f} MB before, {soaked.rested_after_mb:.0f} MB after")
    click.echo(f"Processor time in five idle seconds: {soaked.idle_cpu_s:.2f} s")


if __name__ == "__main__":
    main()
