"""The headline figures, each beside its baseline."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice
from math import isnan, nan
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from benchmarks import asking, baselines, editing, inkscape
from benchmarks.inputs import Inputs
from benchmarks.measuring import (
    IDLE_S,
    Cost,
    duration,
    first_and_whole,
    glyphwise,
    idle_cpu_s,
    median_cost,
    median_of,
    megabytes,
    print_table,
    rested_memory_mb,
)
from benchmarks.scratch import own_companion
from companion_server.client import Client
from companion_server.protocol.requests import Asking, Check, SuggestTip
from companion_server.store.settings import Settings

COLUMNS = ("Work", "Time", "Processor time", "Baseline", "Its time", "Result", "Target", "Met")
QUICK_ROUNDS = 200
"""For requests that take milliseconds."""

FEW_ROUNDS = 5
"""For what takes seconds, or a pause."""
MOST_RESTED_MB = 300

Row = tuple[str, ...]


def targets(inputs: Inputs) -> None:
    print_table("Targets", COLUMNS, _rows(inputs))


def _rows(inputs: Inputs) -> Iterator[Row]:
    siglip = baselines.network_pass("siglip", 20)
    with own_companion() as (settings, pid):
        yield from _plugin_rows(inputs, settings)
        with asking.websocket(settings) as ask:
            yield _screenshot_row(_spread(inputs.screens, inputs.rounds + 1), ask, siglip)
            ratings = [*map(asking.rate, inputs.icons[:QUICK_ROUNDS], inputs.functions)]
            yield _faster("Rate an SVG icon", _warm(ask, ratings), "One SigLIP pass", siglip, 20)
            labels = inputs.labels[:QUICK_ROUNDS]
            tips = _warm(ask, [SuggestTip(label=label) for label in labels])
            yield _within("One tip", tips, "One MiniLM pass", baselines.minilm_pass(labels), 5)
            yield _rest_row(psutil.Process(pid))

    starts = [_start_to_answers(asking.check(phone)) for phone in inputs.phones[:FEW_ROUNDS]]
    first, whole = map(median_of, zip(*starts, strict=True))
    importing = "Importing onnxruntime, numpy, aiohttp", baselines.importing()
    yield _within("Start to first answer", first, *importing, 4)
    yield _within("Start to its whole answer", whole, *importing, 4)
    yield _folder_row(inputs)
    yield from _inkscape_rows(_spread(inputs.mockups, FEW_ROUNDS))


def _spread(paths: Sequence[Path], count: int) -> Sequence[Path]:
    """At most so many, at even steps."""
    return paths[:: max(len(paths) // count, 1)][:count]


def _warm(ask: asking.Ask, requests: Sequence[Asking[Any]]) -> Cost:
    ask(requests[0])
    return median_cost([partial(ask, request) for request in requests[1:] or requests])


def _plugin_rows(inputs: Inputs, settings: Settings) -> Iterator[Row]:
    detector = "Hourglass-104 CenterNet, 384x768", baselines.network_pass("centernet", 3)
    frames = [*map(asking.check_frame, islice(cycle(inputs.frames), FEW_ROUNDS))]
    phones = [*map(asking.check, inputs.phones[:FEW_ROUNDS])]
    with asking.websocket(settings) as ask:
        ask(phones[0])  # The companion has loaded its models once it answers.
    for design, checks, doing, edit in (
        ("a Figma frame", frames, "swapping", editing.with_icon_swapped),
        ("a phone SVG", phones, "moving", editing.with_icon_moved),
    ):
        if checks:
            first, whole, edited = editing.first_whole_and_edited(settings, checks, edit)
            yield _faster(f"First answer for {design}", first, *detector, 30)
            yield _aside(_faster("Its whole answer, with second opinions and tips", whole, *detector, 30))
            yield _faster(f"The answer after {doing} one icon of it", edited, *detector, 100)


def _screenshot_row(screens: Sequence[Path], ask: asking.Ask, siglip: Cost) -> Row:
    checks = [*map(asking.check, screens)]
    ours = _warm(ask, checks)
    counts = (len(editing.review_of(ask, check).icons) for check in checks)
    theirs = [
        Cost(page.wall_s + icons * siglip.wall_s, page.cpu_s + icons * siglip.cpu_s)
        for page, icons in zip(baselines.page_reading(screens), counts, strict=True)
    ]
    return _faster("A screenshot, with its labels", ours, "RapidOCR, and SigLIP for each icon", median_of(theirs), 10)


def _rest_row(companion: psutil.Process) -> Row:
    held_mb, idle_s = rested_memory_mb(companion), idle_cpu_s(companion, IDLE_S)
    met = "yes" if held_mb <= MOST_RESTED_MB and not idle_s else "no"
    target = f"{megabytes(MOST_RESTED_MB)}, no processor time"
    return "At rest", duration(IDLE_S), duration(idle_s), "", "", megabytes(held_mb), target, met


def _folder_row(inputs: Inputs) -> Row:
    export_s = sum(_exports_s(inputs))
    ours = glyphwise("check", "--json", *inputs.mockups).cost
    return _within(f"`check` of {len(inputs.mockups)} SVG mockups", ours, "Inkscape's exports", Cost(export_s, 0), 1)


def _inkscape_rows(mockups: Sequence[Path]) -> Iterator[Row]:
    """Each for the mockup whose ratio is the median."""
    timed = [timing for _, timing in inkscape.timings(mockups) if timing]
    for work, pairs in (
        ("First check in a running Inkscape", [(one.first_s, one.idle_s) for one in timed]),
        ("The same check again", [(one.again_s, one.idle_s) for one in timed]),
    ):
        check_s, idle_s = sorted(pairs, key=lambda pair: pair[0] / pair[1])[len(pairs) // 2]
        yield _within(work, Cost(check_s, nan), "An idle extension", Cost(idle_s, nan), 3)


def _exports_s(inputs: Inputs) -> Iterator[float]:
    png = inputs.folder / "export.png"
    baselines.inkscape_export(inputs.phones[0], png)  # Its first run builds a profile and a font cache.
    return (baselines.inkscape_export(mockup, png) for mockup in inputs.mockups)


def _start_to_answers(check: Check) -> tuple[Cost, Cost]:
    with ExitStack() as running:

        def start_and_ask() -> float:
            settings, _ = running.enter_context(own_companion())
            return asking.first_answer_at(running.enter_context(Client(settings)), check)

        return first_and_whole(start_and_ask)


def _faster(work: str, ours: Cost, baseline: str, theirs: Cost, times: int) -> Row:
    ratio = theirs.wall_s / ours.wall_s
    return _row(work, ours, baseline, theirs, f"{ratio:.0f}x faster", f"{times}x faster", ratio >= times)


def _within(work: str, ours: Cost, baseline: str, theirs: Cost, times: int) -> Row:
    ratio = ours.wall_s / theirs.wall_s
    return _row(work, ours, baseline, theirs, f"{ratio:.1f}x as long", f"within {times}x", ratio <= times)


def _aside(row: Row) -> Row:
    """The row, for work that has no target."""
    return *row[:-2], "", ""


def _row(work: str, ours: Cost, baseline: str, theirs: Cost, result: str, target: str, met: bool) -> Row:
    times = ("" if isnan(seconds) else duration(seconds) for seconds in ours)
    return work, *times, baseline, duration(theirs.wall_s), result, target, "yes" if met else "no"


def mockups(inputs: Inputs) -> None:
    """`check` as a whole process on each mockup, and then on all of them."""
    columns = ("Mockup", "`check`", "Processor time", "Peak memory", "Inkscape's export", "Ratio")
    print_table("SVG mockups", columns, _mockup_rows(inputs))


def _mockup_rows(inputs: Inputs) -> Iterator[Row]:
    ratios = []
    for mockup, export_s in zip(inputs.mockups, _exports_s(inputs), strict=True):
        ours, peak_mb = glyphwise("check", "--json", mockup)
        ratios.append(ours.wall_s / export_s)
        more, less = ("over ", "under ") if export_s == baselines.EXPORT_PATIENCE_S else ("", "")
        yield (
            mockup.name,
            *map(duration, ours),
            megabytes(peak_mb),
            more + duration(export_s),
            f"{less}{ratios[-1]:.1f}",
        )
    yield "**Median**", "", "", "", "", f"**{median(ratios):.1f}**"
    ours, peak_mb = glyphwise("check", "--json", *inputs.mockups)
    yield f"All {len(ratios)} in one `check`", *map(duration, ours), megabytes(peak_mb), "", ""
