"""What a piece of work costs, and tables of such figures."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from math import nan
from statistics import median
from typing import NamedTuple

import click
import psutil

from companion_server.server.workers import PAUSE_S

SAMPLE_EVERY_S = 0.05
IDLE_S = 5
REST_S = PAUSE_S + 1.5
"""By then the companion has let go of a design, and of its results too unless a client is connected."""

Work = Callable[[], object]


class Cost(NamedTuple):
    wall_s: float
    cpu_s: float
    """Of this process and those that it started. Unlike `wall_s`, it changes little on a busy machine."""


def cost_of(work: Work) -> Cost:
    return median_cost([work])


def first_and_whole(work: Callable[[], float]) -> tuple[Cost, Cost]:
    """The costs of work that returns the `perf_counter` of its first result. That has no processor time of its own."""
    first_s = []

    def timed() -> None:
        started = time.perf_counter()
        first_s.append(work() - started)

    whole = cost_of(timed)
    return Cost(first_s[0], nan), whole


def median_cost(rounds: Sequence[Work]) -> Cost:
    """With the mean processor time, as the system counts that in ticks that are longer than some rounds."""
    times_s, before_s = [], _cpu_s()
    for work in rounds:
        started = time.perf_counter()
        work()
        times_s.append(time.perf_counter() - started)
    return Cost(median(times_s), (_cpu_s() - before_s) / len(rounds))


def median_of(costs: Sequence[Cost]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


def _cpu_s() -> float:
    ended = os.times()
    running = sum(cpu_s(child) for child in psutil.Process().children())
    return time.process_time() + ended.children_user + ended.children_system + running


def cpu_s(process: psutil.Process) -> float:
    """With its descendants, whether running or ended."""
    return _summed(process, lambda member: sum(member.cpu_times()[:4]))


def memory_mb(process: psutil.Process) -> float:
    """Resident, with its descendants. Pages that they share count for each."""
    return _summed(process, lambda member: member.memory_info().rss / 1e6)


def rested_memory_mb(companion: psutil.Process) -> float:
    """Once it has given back what the allocator kept, so that only what it still holds counts."""
    time.sleep(REST_S)
    return memory_mb(companion)


def idle_cpu_s(companion: psutil.Process, during_s: float) -> float:
    before_s = cpu_s(companion)
    time.sleep(during_s)
    return cpu_s(companion) - before_s


def _summed(process: psutil.Process, figure_of: Callable[[psutil.Process], float]) -> float:
    total = 0.0
    with suppress(psutil.NoSuchProcess):
        for member in process, *process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                total += figure_of(member)
    return total


@contextmanager
def memory_samples_mb(pid: int) -> Iterator[list[float]]:
    """A list that grows while the block runs."""
    process, done = psutil.Process(pid), threading.Event()
    samples = [memory_mb(process)]

    def sample() -> None:
        while not done.wait(SAMPLE_EVERY_S):
            samples.append(memory_mb(process))

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield samples
    finally:
        done.set()
        sampler.join()
        samples.append(memory_mb(process))


class Run(NamedTuple):
    cost: Cost
    peak_mb: float


def run(*command: object) -> Run:
    """A whole process. One that fails ends the benchmark, since a failure is often quick."""
    peaks_mb = []

    def work() -> None:
        arguments = list(map(str, command))
        with (
            subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process,
            memory_samples_mb(process.pid) as samples,
        ):
            errors = process.communicate()[1]
        if process.returncode:
            raise click.ClickException(f"{' '.join(arguments)} ended with status {process.returncode}:\n{errors}")
        peaks_mb.append(max(samples))

    own_before_s = time.process_time()
    wall_s, all_cpu_s = cost_of(work)
    sampling_s = time.process_time() - own_before_s
    return Run(Cost(wall_s, all_cpu_s - sampling_s), peaks_mb[0])


def glyphwise(*arguments: object) -> Run:
    return run(sys.executable, "-P", "-m", "companion_server.cli", *arguments)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f} ms"


def megabytes(count: float) -> str:
    return f"{count:,.0f} MB"


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """In Markdown, each row as soon as it has been measured."""
    click.echo(f"\n### {title}\n\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for row in rows:
        click.echo(f"| {' | '.join(row)} |")
