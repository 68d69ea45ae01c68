"""Finished products have faults too. `judged.csv` lists those that a model saw in pictures of the suspects."""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from model_export.verdicts.cases import Case


def as_judged(cases: Iterable[Case]) -> Iterator[Case]:
    """The cases with the real faults marked, and without those on which designers would disagree."""
    with Path(__file__).with_name("judged.csv").open(encoding="utf-8", newline="") as table:
        verdicts = {(row["rule"], row["product"], row["about"]): row["verdict"] for row in csv.DictReader(table)}
    for case in cases:
        verdict = None if case.planted else verdicts.get((case.rule, case.product, case.about))
        if verdict != "arguable":
            yield replace(case, is_real=verdict == "fault")
