"""Fits the confidence of tooltips and infotips to judged examples."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from companion_server.layout.records import Context
from companion_server.readers import read_file
from companion_server.readers.table import read_table
from companion_server.results.tips import PARTS, Part
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from companion_server.tips.confidence import AT_MOST, FITS_PATH, Evidence, LogisticFit
from companion_server.tips.in_scene import suggestions_in
from companion_server.tips.label_tips import label_tip

PRESELECTED: dict[Part, float] = {"tooltip": 0.9, "infotip": 0.96}
"""Higher ones preselect far fewer of the judged examples, and those are hardly more often right."""
FOLDS = 5


class Example(Struct, kw_only=True):
    source: str
    """The design or product. Examples of one source are never split between fitting and measuring."""
    at: str
    """Where in it the control is."""
    said: str
    right: bool | None = None
    """None until it is judged."""
    evidence: dict[str, float]


def judged_path(part: Part) -> Path:
    return Path(__file__).with_name(f"judged-{part}.jsonl")


def examples_in(path: Path, part: str) -> Iterator[Example]:
    """A table has the columns label, screen and product."""
    if path.suffix == ".csv":
        for row in read_table(path, ["label"], ["screen", "product"]):
            tip, evidence = label_tip(row["label"], Context(screen_title=row["screen"]), Team())
            if tip.infotip and not tip.familiar:
                yield _example(row["product"], f"{row['screen']} / {row['label']}", tip.infotip, evidence)
        return
    for control, (tip, evidence, is_icon, _) in suggestions_in(analyse(read_file(path), Team()).layout, Team()):
        if evidence and is_icon == (part == "tooltip") and (is_icon or not tip.familiar):
            at = ",".join(str(round(side)) for side in control.box) if is_icon else tip.label
            yield _example(path.stem, at, tip.tooltip if is_icon else tip.infotip or "", evidence)


def write_fits(report: Callable[[str], object]) -> None:
    decoder = msgspec.json.Decoder(Example)
    fits = {part: fit_to(decoder.decode_lines(judged_path(part).read_bytes()), part, report) for part in PARTS}
    FITS_PATH.write_bytes(msgspec.json.format(msgspec.json.encode(fits)) + b"\n")


def fit_to(examples: Sequence[Example], part: Part, report: Callable[[str], object]) -> LogisticFit:
    """It reports on probabilities that were each fitted without the example's own source."""
    judged = [example for example in examples if example.right is not None]
    columns = DictVectorizer(sparse=False)
    weighed = [{name: one for name, one in example.evidence.items() if name != AT_MOST} for example in judged]
    evidence = columns.fit_transform(weighed)
    right = np.array([example.right for example in judged])
    sources = [re.sub(r"-\d\d-.*", "", example.source) for example in judged]  # The pages of one template are one.
    model = LogisticRegression(C=4.0, max_iter=1000)
    folds = GroupKFold(FOLDS)
    held_out = cross_val_predict(model, evidence, right, groups=sources, cv=folds, method="predict_proba")[:, 1]
    held_out = np.minimum(held_out, [example.evidence.get(AT_MOST, 1) for example in judged])
    threshold = PRESELECTED[part]
    chosen = held_out >= threshold
    report(
        f"{part}: {len(judged)} examples, {right.mean():.2f} right. From {threshold:.2f}, held out:"
        f" {chosen.sum()} preselected, {(~right[chosen]).sum()} of them wrong."
    )
    for low, high in ((0, 0.5), (0.5, 0.8), (0.8, 0.9), (0.9, 0.95), (0.95, 1.01)):
        if (band := (held_out >= low) & (held_out < high)).any():
            report(f"  said {held_out[band].mean():.2f}, was {right[band].mean():.2f}, of {band.sum()}")
    model.fit(evidence, right)
    weights = {
        name: round(float(weight), 3) for name, weight in zip(columns.feature_names_, model.coef_[0], strict=True)
    }
    return LogisticFit(round(float(model.intercept_[0]), 3), weights, threshold)


def _example(source: str, at: str, said: str, evidence: Evidence) -> Example:
    return Example(
        source=source, at=at, said=said, evidence={name: round(one, 2) for name, one in evidence.items() if one}
    )
