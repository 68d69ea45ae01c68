"""The worst that each figure may be on the drawn data, as `floors.toml` holds it."""

import tomllib
from pathlib import Path

FILE = Path(__file__).with_name("floors.toml")
GATED = ("screens", "mockups", "functions", "pairs", "faults", "faults-pictures", "faults-library", "tips")

SPARE_CASES = 1.5
"""One case near a threshold may fall the other way on another processor, or with other fonts. Two may not."""
LEAST_SLACK = 0.01


def shortfalls(figures, floors):
    """A sentence for each figure that is worse than its floor, or that has none."""
    found = [f"{title}: only one of figure and floor exists" for title in sorted(figures.keys() ^ floors.keys())]
    for title in sorted(figures.keys() & floors.keys()):
        value, floor = figures[title].value, floors[title]
        if not floor.get("at_least", value) <= value <= floor.get("at_most", value):
            found.append(f"{title}: {value:.3f}, where {floor} is wanted")
    return found


def read():
    return tomllib.loads(FILE.read_text(encoding="utf-8"))


def write(figures_by_measure):
    lines = ["# Written by `python -m tests.accuracy`. Each comment is the figure at that time."]
    for measure, figures in figures_by_measure.items():
        lines += ["", f"[{measure}]", *(_line(title, figure) for title, figure in figures.items())]
    FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")


def _line(title, figure):
    slack = max(SPARE_CASES / figure.cases, LEAST_SLACK)
    if figure.lower_is_better:
        bound = f"at_most = {figure.value + slack:.3f}"
    else:
        bound = f"at_least = {max(figure.value - slack, 0):.3f}"
    return f'"{title}" = {{ {bound} }}  # {figure.value:.3f} of {figure.cases}'
