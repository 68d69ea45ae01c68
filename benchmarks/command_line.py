"""Every feature as a command. Each run is a new process, so each is cold."""

from collections import Counter
from collections.abc import Iterator
from statistics import median

from benchmarks.features import SMALL_SET
from benchmarks.inputs import LARGE_SET, Inputs
from benchmarks.measuring import duration, glyphwise, megabytes, print_table
from benchmarks.scratch import scratch_home
from companion_server.results.keys import Culprit
from companion_server.rules import RULES
from companion_server.tasks.baseline import Baseline, BaselineEntry

COLUMNS = ("Feature", "Small input", "Time", "Peak memory", "Large input", "Time", "Peak memory")
ROUNDS = 3
WITH_REFERENCES = 100
LONG_RUN = 500
FINDINGS_PER_SCREEN = 20

Case = tuple[str, list[object]]
"""What it is given, in words, and the arguments."""


def command_line(inputs: Inputs) -> None:
    with scratch_home():  # Imported wording would change the tips of the other parts.
        rows = ((name, *_cells(small, ROUNDS), *_cells(large, 1)) for name, small, large in _features(inputs))
        print_table("Command line", COLUMNS, rows)


def long_run(inputs: Inputs) -> None:
    """One `check` of many screenshots, with the findings that span them."""
    screens = inputs.many_screens(LONG_RUN)
    (wall_s, cpu_s), peak_mb = glyphwise("check", "--json", *screens)
    row = f"{len(screens):,}", duration(wall_s), duration(wall_s / len(screens)), duration(cpu_s), megabytes(peak_mb)
    print_table("A long run", ("Screenshots", "Time", "For each", "Processor time", "Peak memory"), [row])


def _cells(case: Case, rounds: int) -> tuple[str, str, str]:
    what, arguments = case
    runs = [glyphwise(*arguments) for _ in range(rounds)]
    return what, duration(median(one.cost.wall_s for one in runs)), megabytes(max(one.peak_mb for one in runs))


def _features(inputs: Inputs) -> Iterator[tuple[str, Case, Case]]:
    phone, large, icons, labels = inputs.phones[0], inputs.large_mockup, inputs.icons, inputs.labels[:LARGE_SET]
    few, many, function = f"{SMALL_SET} icons", f"{LARGE_SET:,} icons", ["--function", inputs.functions[0]]
    yield "check", ("a phone SVG", ["check", phone]), (large.name, ["check", large])

    pairs = [(icon, inputs.functions[row % len(inputs.functions)]) for row, icon in enumerate(icons)]
    table = inputs.table("ratings.csv", ("file", "function"), pairs)
    yield "rate", ("an icon", ["rate", icons[0], *function]), (many, ["rate", "--from", table])
    yield "compare", (few, ["compare", *icons[:SMALL_SET]]), (many, ["compare", icons[0].parent])

    table = inputs.table("references.csv", ("file", "function"), pairs[:WITH_REFERENCES])
    yield (
        "references",
        ("an icon", ["rate", "--references", icons[0], *function]),
        (f"{WITH_REFERENCES} icons", ["rate", "--references", "--from", table]),
    )
    table = inputs.table("labels.csv", ["label"], zip(labels))
    yield "tip", ("a label", ["tip", "--", labels[0]]), (f"{LARGE_SET:,} labels", ["tip", "--from", table])

    html, pdf = (["--report", inputs.folder / f"report.{suffix}"] for suffix in ("html", "pdf"))
    yield "report, HTML", ("a phone SVG", ["check", phone, *html]), (large.name, ["check", large, *html])
    yield (
        "report, PDF",
        (few, ["compare", *icons[:SMALL_SET], *pdf]),
        (f"{WITH_REFERENCES} icons", ["compare", *icons[:WITH_REFERENCES], *pdf]),
    )
    exports = ["--sarif", inputs.folder / "findings.sarif", "--inventory", inputs.folder / "inventory.csv"]
    yield "SARIF and inventory", ("a phone SVG", ["check", phone, *exports]), (large.name, ["check", large, *exports])
    yield "check against a baseline", _gate(inputs, 10), _gate(inputs, 10_000)
    yield "import", _wording(inputs, 10), _wording(inputs, 10_000)


def _gate(inputs: Inputs, count: int) -> Case:
    """The listed files are gone. That is the slow case, since any of them may be the checked one, renamed."""
    labels, rules = inputs.labels, [*RULES]
    entries = Counter(
        BaselineEntry(f"{row // FINDINGS_PER_SCREEN}.png", rules[row % len(rules)], Culprit(labels[row % len(labels)]))
        for row in range(count)
    )
    baseline = Baseline(inputs.folder / f"baseline of {count}.toml", entries)
    baseline.write()
    return f"{entries.total():,} findings", ["check", inputs.phones[0], "--baseline", baseline.path]


def _wording(inputs: Inputs, count: int) -> Case:
    labels = inputs.labels
    rows = ((labels[row % len(labels)], f"Screen {row}", f"Does what step {row} needs.") for row in range(count))
    return f"{count:,} tips", ["tips", "import", inputs.table(f"{count}.csv", ("label", "screen", "infotip"), rows)]
