"""Are known faults reported, and is the rest left alone?

A folder's `labels.jsonl` has a line a screen: `file`, its `clean` twin, its number of `icons`, and its `faults`. Each
has a `kind`, the point that it is `at`, the points of the icons that it clashes `with`, and whether it is `labelled`
by visible text. A fault is caught when a rule blames its icon, and did not in the twin. Chores do not count.
"""

import json
import shutil
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

import resvg_py

from accuracy import command
from accuracy.command import Record
from accuracy.figures import Figure, Figures, share
from companion_server.core.geometry import Box

Form = Literal["plain", "pictures", "library"]
"""As drawn; as screenshots; or with the `icons` folder beside each screen as the team's library."""

PICTURE_SCALE = 2
REACH_PX = 14
KINDS_THAT_NEED_A_LABEL = {"wrong-icon", "same-icon"}
KINDS_OF_CRAFT = {"other-family", "stroke", "size", "off-line", "contrast"}
RULES_OF_MEANING = {"unclear-icon", "unfamiliar-icon"}
"""One of these on a fault of craft is luck."""


class Blame(NamedTuple):
    rule: str
    at: tuple[float, float]


def measure(folder: Path, form: Form = "plain") -> Figures:
    screens = command.read_labels(folder)
    with TemporaryDirectory() as scratch:
        copies = [_set_apart(folder / one["file"], Path(scratch, str(row)), form) for row, one in enumerate(screens)]
        reviews = command.check(copies)
    scale = PICTURE_SCALE if form == "pictures" else 1
    blamed = {screen["file"]: _blames(review, scale) for screen, review in zip(screens, reviews, strict=True)}

    caught = defaultdict(list)
    alarms = 0
    for screen in screens:
        now, before = blamed[screen["file"]], blamed.get(screen["clean"], []) if screen["faults"] else []
        excused = [blame.at for blame in before]
        for fault in screen["faults"]:
            excused += [fault["at"], *fault["with"]]
            if form != "pictures" or fault["kind"] not in KINDS_THAT_NEED_A_LABEL or fault["labelled"]:
                caught[fault["kind"]].append(_is_caught(fault, now, before))
        alarms += len({blame.at for blame in now if not any(_near(blame.at, point) for point in excused)})
    clean_icons = sum(screen["icons"] for screen in screens if not screen["faults"])
    return {
        "caught": share(outcome for outcomes in caught.values() for outcome in outcomes),
        "alarms for each clean icon": Figure(alarms / clean_icons, clean_icons, lower_is_better=True),
        **{f"caught, {kind}": share(caught[kind]) for kind in sorted(caught)},
    }


def screenshot(svg: Path) -> bytes:
    return bytes(resvg_py.svg_to_bytes(svg_path=str(svg), zoom=PICTURE_SCALE))


def _set_apart(source: Path, folder: Path, form: Form) -> Path:
    """Under a team file of its own, as `check` would otherwise compare a screen with its twin."""
    folder.mkdir()
    library = f"icons_folder = {json.dumps(str(source.resolve().with_name('icons')), ensure_ascii=False)}"
    (folder / "glyphwise.toml").write_text(library if form == "library" else "", encoding="utf-8")
    if form == "pictures":
        copy = folder / f"screen@{PICTURE_SCALE}x.png"
        copy.write_bytes(screenshot(source))
        return copy
    return shutil.copyfile(source, folder / "screen.svg")


def _blames(review: Record, scale: float) -> list[Blame]:
    centres = [Box(*icon["box"]).scaled(1 / scale).centre for icon in review.get("icons", ())]
    findings = (finding for finding in review.get("findings", ()) if not finding.get("chore"))
    return [Blame(finding["rule"], centres[index]) for finding in findings for index in finding["icons"]]


def _is_caught(fault: Record, now: Iterable[Blame], before: Iterable[Blame]) -> bool:
    rules, old = ({blame.rule for blame in blames if _near(blame.at, fault["at"])} for blames in (now, before))
    return bool(rules - old - (RULES_OF_MEANING if fault["kind"] in KINDS_OF_CRAFT else set()))


def _near(one: Sequence[float], other: Sequence[float]) -> bool:
    return all(abs(a - b) < REACH_PX for a, b in zip(one, other, strict=True))
