"""Does the semantics score tell an icon that fits a function from one that does not?"""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from accuracy import command
from accuracy.figures import Figure, Figures, share

COMPLAINT_BELOW = 2.5
APPROVAL_FROM = 3.5
CLEAR_LEAD = 0.25


def by_function(folder: Path) -> Figures:
    """Rates each `FOLDER/FUNCTION/*.svg` for every function there. A tie or a missing score is a miss."""
    files = sorted(folder.glob("*/*.svg"))
    functions = sorted({file.parent.name for file in files})
    drawings = [file.read_text(encoding="utf-8") for file in files]
    scores = _semantics([(svg, function) for svg in drawings for function in functions]).reshape(len(files), -1)
    is_own = np.equal.outer([file.parent.name for file in files], functions)
    own, others = scores[is_own], np.ma.masked_invalid(scores[~is_own].reshape(len(files), -1))
    others[np.isnan(own)] = np.ma.masked
    return {
        "own function scores highest": share((own > others.max(axis=1)).filled(False).tolist()),
        "false alarms": share((own < COMPLAINT_BELOW).tolist(), lower_is_better=True),
        "waved through": share((others >= APPROVAL_FROM).filled(False).ravel().tolist(), lower_is_better=True),
        "lead over other functions": Figure(float((own - others.mean(axis=1)).filled(0).mean()), len(files)),
    }


def pairs(folder: Path) -> Figures:
    """`pairs.csv` gives each `label` the icon `shipped` for it and an unrelated `decoy`; `icons.json` their SVG."""
    rows = command.read_rows(folder / "pairs.csv")
    drawings = json.loads((folder / "icons.json").read_text(encoding="utf-8"))
    asked = [(drawings[row[side]], row["label"]) for side in ("shipped", "decoy") for row in rows]
    shipped, decoy = _semantics(asked).reshape(2, -1)
    return {
        "judged": share(np.isfinite(shipped + decoy).tolist()),
        "shipped icon clearly ahead": share((shipped > decoy + CLEAR_LEAD).tolist()),
        "shipped icons flagged": share((shipped < COMPLAINT_BELOW).tolist(), lower_is_better=True),
        "unrelated icons flagged": share((decoy < COMPLAINT_BELOW).tolist()),
    }


def _semantics(asked: Sequence[tuple[str, str]]) -> NDArray[np.float64]:
    """NaN where there is no score, which is then neither above nor below anything."""
    return np.array([rating.get("semantics") for rating in command.rate(asked)], float)
