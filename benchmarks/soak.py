"""Soaks a companion of its own: many clients at once, then many requests in a row, with its memory watched."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import psutil

from benchmarks.inputs import EXAMPLES, Inputs
from benchmarks.measuring import IDLE_S, duration, idle_cpu_s, megabytes, memory_mb, print_table, rested_memory_mb
from benchmarks.scratch import own_companion
from companion_server.cli.output import progress
from companion_server.client import Client
from companion_server.protocol.designs import IconFile, SvgDesign
from companion_server.protocol.requests import Asking, Check, Compare, Rate, SuggestTip
from companion_server.store.settings import Settings

PHONE = EXAMPLES / "phone.svg"
CLIENTS, IN_A_ROW = 20, 5000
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
    return Soaked(rested_before_mb, working_mb, rested_memory_mb(companion), idle_cpu_s(companion, idle_s))


def full_soak(inputs: Inputs) -> None:
    with own_companion() as (settings, pid):
        soaked = soak(settings, pid, clients=CLIENTS, each=ROUND, in_a_row=IN_A_ROW, idle_s=IDLE_S)
    rows = [
        ("Memory at rest, before", megabytes(soaked.rested_before_mb)),
        ("Memory after each tenth", ", ".join(map(megabytes, soaked.working_mb))),
        ("Memory at rest, after", megabytes(soaked.rested_after_mb)),
        (f"Processor time in {IDLE_S} idle seconds", duration(soaked.idle_cpu_s)),
    ]
    title = f"Soak: {CLIENTS} clients at once with {ROUND} requests each, then {IN_A_ROW:,} in a row, with no error"
    print_table(title, ("Measure", "Figure"), rows)
