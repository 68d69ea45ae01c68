"""The headline figures, each beside its baseline."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from statistics import median
from typing import Any

import psutil

from benchmarks import asking, baselines
from benchmarks.inputs import LARGE_SET, Inputs
from benchmarks.measuring import (
    IDLE_S,
    Cost,
    cost_of,
    duration,
    glyphwise,
    idle_cpu_s,
    median_cost,
    megabytes,
    print_table,
    rested_memory_mb,
)
from benchmarks.scratch import own_companion
from companion_server.protocol.requests import Asking, SuggestTip

COLUMNS = ("Work", "Time", "Processor time", "Baseline", "Its time", "Result", "Target", "Met")
QUICK_ROUNDS = 200
"""For requests that take milliseconds."""

Row = tuple[str, ...]


def targets(inputs: Inputs) -> None:
    with own_companion() as (settings, pid), asking.websocket(settings) as ask:
        print_table("Targets", COLUMNS, _rows(inputs, ask))
        companion = psutil.Process(pid)
        rested = megabytes(rested_memory_mb(companion)), duration(idle_cpu_s(companion, IDLE_S))
    print_table("The companion at rest after that work", ("Memory", f"Processor time in {IDLE_S} s"), [rested])


def _rows(inputs: Inputs, ask: asking.Ask) -> Iterator[Row]:
    def warm(requests: Sequence[Asking[Any]]) -> Cost:
        ask(requests[0])
        return median_cost([partial(ask, request) for request in requests[1:] or requests])

    detector = "Hourglass-104 CenterNet, 384x768", baselines.network_pass("centernet", 3)
    screens = inputs.screens[:: len(inputs.screens) // 50 + 1]
    yield _faster("Check a phone screenshot", warm([*map(asking.check, screens)]), *detector, 30)
    if inputs.frames:
        yield _faster("Check a Figma frame", warm([*map(asking.check_frame, inputs.frames)]), *detector, 30)
    yield _faster("Check a phone SVG", warm([*map(asking.check, inputs.phones)]), *detector, 30)

    whole = glyphwise("check", "--json", *inputs.screens).cost
    work = f"`check` of {len(inputs.screens)} screenshots"
    yield _within(work, whole, "Pillow decoding them", baselines.decoding(inputs.screens), 20)

    siglip = baselines.network_pass("siglip", 20)
    ratings = [*map(asking.rate, inputs.icons[:QUICK_ROUNDS], inputs.functions)]
    yield _faster("Rate an SVG icon", warm(ratings), "One SigLIP pass", siglip, 10)
    all_passes = f"One SigLIP pass, times {LARGE_SET:,}", Cost(*(LARGE_SET * part for part in siglip))
    whole = glyphwise("compare", "--json", inputs.icons[0].parent).cost
    yield _faster(f"`compare` of {LARGE_SET:,} icons", whole, *all_passes, 30)

    labels = inputs.labels[:QUICK_ROUNDS]
    tips = warm([SuggestTip(label=label) for label in labels])
    yield _within("One tip", tips, "One MiniLM pass", baselines.minilm_pass(labels), 8)

    starts = [_start_to_answer(asking.check(phone)) for phone in inputs.phones[:5]]
    start = Cost(*map(median, zip(*starts, strict=True)))
    yield _within("Start to first check", start, "Importing onnxruntime, numpy, aiohttp", baselines.importing(), 4)


def _start_to_answer(request: Asking[Any]) -> Cost:
    with ExitStack() as running:

        def start_and_ask() -> None:
            settings, _ = running.enter_context(own_companion())
            running.enter_context(asking.websocket(settings))(request)

        return cost_of(start_and_ask)


def _faster(work: str, ours: Cost, baseline: str, theirs: Cost, times: int) -> Row:
    ratio = theirs.wall_s / ours.wall_s
    return _row(work, ours, baseline, theirs, f"{ratio:.0f}x faster", f"{times}x faster", ratio >= times)


def _within(work: str, ours: Cost, baseline: str, theirs: Cost, times: int) -> Row:
    ratio = ours.wall_s / theirs.wall_s
    return _row(work, ours, baseline, theirs, f"{ratio:.1f}x as long", f"within {times}x", ratio <= times)


def _row(work: str, ours: Cost, baseline: str, theirs: Cost, result: str, target: str, met: bool) -> Row:
    return work, *map(duration, ours), baseline, duration(theirs.wall_s), result, target, "yes" if met else "no"


def mockups(inputs: Inputs) -> None:
    """`check` as a whole process on each mockup, and then on all of them."""
    columns = ("Mockup", "`check`", "Processor time", "Peak memory", "Inkscape's export", "Ratio (target: 4)")
    print_table("SVG mockups", columns, _mockup_rows(inputs))


def _mockup_rows(inputs: Inputs) -> Iterator[Row]:
    png = inputs.folder / "export.png"
    baselines.inkscape_export(inputs.phones[0], png)  # Its first run builds a profile and a font cache.
    ratios = []
    for mockup in inputs.mockups:
        (ours, peak_mb), export_s = glyphwise("check", "--json", mockup), baselines.inkscape_export(mockup, png)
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
