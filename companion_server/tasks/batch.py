"""Checks many files as one run, on every core where that pays."""

import os
import signal
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from companion_server.analysis import Analysis
from companion_server.core.bug_report import bug_report
from companion_server.core.errors import InputError, StoreError
from companion_server.core.geometry import Box
from companion_server.core.runtime import limit_threads
from companion_server.library.icons import Library
from companion_server.library.reading import library_of
from companion_server.protocol.designs import PlacedPicture
from companion_server.readers import read_file
from companion_server.results.inventory import InventoryEntry
from companion_server.results.ratings import Audience
from companion_server.results.review import Review
from companion_server.rules.judging import judge_together
from companion_server.tasks.check import analyse
from companion_server.tasks.inventory import take_inventory
from companion_server.tasks.preview import preview_of
from companion_server.tasks.team_file import find_team_file, team_in
from companion_server.text import language
from companion_server.vision import second_opinion

# Starting a pool takes about as long as checking this many screenshots, and a drawn mockup counts for several.
POOL_COST = 30
SVG_COST = 8
MAX_PROCESSES = 61
"""The most that Windows allows."""
NUDGES_PX = ((3, 5), (7, 2), (4, 7), (10, 13), (14, 10))
"""Each puts a screenshot elsewhere on the detector's grid."""


@dataclass(frozen=True)
class Options:
    pixels_only: bool = False
    audience: Audience = "everyone"
    pictures: bool = False
    """Thumbnails and a preview, for a report."""
    nudge_px: tuple[int, int] | None = None
    """How far a screenshot's pixels move right and down. Its size and its coordinates stay as they are."""


@dataclass(frozen=True)
class Outcome:
    """The result for one file. Either `analysis` or `error` is set."""

    path: Path
    analysis: Analysis | None = None
    preview: PlacedPicture | None = None
    error: str | None = None
    is_bug: bool = False


_team_of_run = cache(team_in)
"""A Team looks at its library's files once, so all the designs of a run share one."""


def check_files(paths: Sequence[Path], options: Options) -> Iterator[Outcome]:
    """Checks each file, in order. Call `relate_files` on all the outcomes afterwards."""
    _team_of_run.cache_clear()
    work = partial(_check_file, options=options)
    cost = sum(SVG_COST if path.suffix.lower() in (".svg", ".svgz") else 1 for path in paths)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    processes = min(cores, len(paths), MAX_PROCESSES)
    if processes < 2 or cost <= POOL_COST:
        return map(work, paths)
    language.ready()  # Here and once, rather than in each process. So too with a library that has changed.
    second_opinion.DOWNLOAD.ready()
    for team_file in set(map(find_team_file, paths)):
        with suppress(InputError):  # Each of its designs will say so.
            library_of(_team_of_run(team_file))
    return in_processes(work, paths, processes)


def relate_files(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """The outcomes with the findings that span files. Files under different team files are different products."""
    related: dict[Analysis | None, Analysis] = {}
    for team_file, analyses in _by_team(outcomes).items():
        team = _team_of_run(team_file)
        # `_lightened` took the library out, and a fix offers its icons first.
        whole = [replace(one, layout=replace(one.layout, library=library_of(team))) for one in analyses]
        related.update(zip(analyses, judge_together(whole, team), strict=True))
    return [replace(outcome, analysis=related.get(outcome.analysis)) for outcome in outcomes]


def nudged_runs(outcomes: Sequence[Outcome], options: Options) -> Iterator[dict[Path, Review]]:
    """The run's reviews again for each nudge of its screenshots, which shows the findings that come and go.

    `outcomes` are those of `check_files`, not yet related.
    """
    pictures = [one.path for one in outcomes if one.analysis and one.analysis.scene.source == "picture"]
    for nudge in NUDGES_PX if pictures else ():
        nudged = check_files(pictures, replace(options, pictures=False, nudge_px=nudge))
        again = {one.path: one for one in nudged if one.analysis}
        run = relate_files([again.get(one.path, one) for one in outcomes])
        yield {one.path: one.analysis.review for one in run if one.analysis}


def inventory_of(outcomes: Sequence[Outcome]) -> list[InventoryEntry]:
    """The inventory of each team in turn, as each has its own library."""
    return [
        entry
        for team_file, screens in _by_team(outcomes).items()
        for entry in take_inventory(screens, library_of(_team_of_run(team_file)))
    ]


def _by_team(outcomes: Sequence[Outcome]) -> dict[Path | None, dict[Analysis, str]]:
    """Under each team file, its designs with their files' names."""
    by_team: defaultdict[Path | None, dict[Analysis, str]] = defaultdict(dict)
    for outcome in outcomes:
        if outcome.analysis:
            by_team[find_team_file(outcome.path)][outcome.analysis] = os.fsencode(outcome.path).decode(errors="replace")
    return by_team


def in_processes(work: Callable[[Path], Outcome], paths: Sequence[Path], processes: int) -> Iterator[Outcome]:
    """A file that takes its process down is reported, and the rest go on."""
    waiting = deque(paths)
    alone = False
    while waiting:
        # A broken pool does not say whose fault it was, so the next file is then tried by itself.
        turn = [waiting[0]] if alone else list(waiting)
        try:
            with _pool(min(processes, len(turn))) as pool:
                for outcome in pool.map(work, turn):
                    waiting.popleft()
                    yield outcome
            alone = False
        except BrokenExecutor:
            if alone:
                path = waiting.popleft()
                yield Outcome(path, error=f"Checking {path.name} crashed, most likely for lack of memory.")
            alone = not alone


def _pool(processes: int) -> Executor:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    return ProcessPoolExecutor(processes, get_context("spawn"), initializer=_start_worker)


def _start_worker() -> None:
    limit_threads(1)
    # Ctrl+C reaches the workers too, and each would print a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def _check_file(path: Path, options: Options) -> Outcome:
    try:
        scene = read_file(path, pixels_only=options.pixels_only)
        scene.name = os.fsencode(scene.name).decode(errors="replace")  # Findings quote it, and JSON is UTF-8.
        if options.nudge_px:
            left, top = options.nudge_px
            scene.pages = [Box(-left, -top, scene.width, scene.height)]
        analysis = analyse(
            scene, _team_of_run(find_team_file(path)), thumbnails=options.pictures, audience=options.audience
        )
        preview = preview_of(scene) if options.pictures else None
        return Outcome(path, _lightened(analysis), preview)
    except InputError as error:
        return Outcome(path, error=str(error))
    except StoreError:
        raise  # It would be the same for every file.
    except Exception as error:
        if os.environ.get("GLYPHWISE_DEBUG"):
            raise
        return Outcome(path, error=f"{path.name} could not be checked. {bug_report(error)}", is_bug=True)


def _lightened(analysis: Analysis) -> Analysis:
    """The analysis without its picture and its tree, which is taken apart: a run of thousands could not keep them.

    The layers of icons and controls stay, each with its ancestors.
    """
    for layer in analysis.scene.layers:
        layer.children = []
    scene = replace(analysis.scene, picture=None, roots=[])  # type: ignore[arg-type]
    return replace(analysis, layout=replace(analysis.layout, scene=scene, library=Library()))
