"""What a report says, in either format. It goes to other people, so it names files but never their folders."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import replace

from companion_server import __version__
from companion_server.edits.overlay import Numbering, mark_findings
from companion_server.protocol.replies import CheckedDesign
from companion_server.rating.audiences import audience_choice
from companion_server.rating.references import GOOD, references_for
from companion_server.readers import DESIGN_SUFFIXES
from companion_server.reports.inventory import inventory_csv
from companion_server.results.inventory import InventoryEntry
from companion_server.results.keys import recurrences
from companion_server.results.ratings import Rating, Reference, SetReview
from companion_server.results.review import RuleSummary, judged_for_meaning
from companion_server.rules import rule_summaries
from companion_server.store.team import Team
from companion_server.text.phrasing import counted

_END_OF_PATH = re.compile(
    f"({'|'.join(f'{re.escape(suffix)} ' for suffix in DESIGN_SUFFIXES)}| cannot be read: )", re.I
)

SCORES_NOTE = (
    "Semantics is how clearly a drawing says its function, and familiarity how often people will have seen one like "
    "it. Both run from 1 (Very Bad) to 5 (Very Good). They are a model's estimates, and do not replace testing with "
    "people."
)
FINDINGS_NOTE = (
    "Errors and warnings are faults to fix. “Worth a look” is where Glyphwise is unsure, and a designer should decide. "
    "A finding that several designs have is counted and listed once. An icon is judged for meaning only where a label, "
    "title or name says what it does. Tooltips are suggestions."
)
MAP_NOTE = (
    "On the map, icons that lie close together look alike. Red lines join the pairs that could be mixed up, and the "
    "odd ones out have a dashed blue frame."
)


class Figure(Struct):
    value: int
    label: str


class FunctionReferences(Struct):
    function: str
    references: list[Reference]


class Report(Struct, kw_only=True):
    """What a report says about either checked designs or an icon set."""

    title: str
    subtitle: str
    figures: list[Figure]
    notes: list[str]
    """How to read the report."""
    left_out: list[str] = []
    """Why files, or parts of them, are missing from the report."""
    designs: list[CheckedDesign] = []
    rules: list[RuleSummary] = []
    icon_set: SetReview | None = None
    references: list[FunctionReferences] = []
    """References for the functions whose icons are rated below Good."""
    inventory: list[InventoryEntry] = []
    inventory_csv: bytes = b""


def check_report(designs: Sequence[CheckedDesign], title: str = "", inventory: Sequence[InventoryEntry] = ()) -> Report:
    shown = []
    numbering = Numbering()
    for design in designs:
        if design.review and design.preview:
            overlay = mark_findings(design.review, design.preview.box, numbering)
            review = replace(design.review, file=_file_name(design.review.file))
            shown.append(CheckedDesign(review=review, preview=design.preview, overlay=overlay, ignored=design.ignored))

    reviews = [design.review for design in shown if design.review]
    icons = [icon for review in reviews for icon in review.icons if icon.role != "decoration"]
    ratings = [icon.rating for icon in icons if icon.rating]
    severities = Counter(finding.severity for finding, _ in recurrences(reviews) if not finding.chore)
    inventory = [replace(entry, screens=[*map(_file_name, entry.screens)]) for entry in inventory]
    references = _references_for_weak(ratings)
    return Report(
        title=title or f"Icon review: {reviews[0].file if len(reviews) == 1 else counted(len(reviews), 'design')}",
        subtitle=_subtitle(len(designs) - len(shown), sum(len(review.icons) for review in reviews) - len(icons)),
        figures=[
            Figure(len(icons), "Icons"),
            Figure(judged_for_meaning(icons), "Judged for meaning"),
            Figure(severities["error"] + severities["warning"], "To fix"),
            Figure(severities["review"], "Worth a look"),
        ],
        notes=[FINDINGS_NOTE, SCORES_NOTE, *_audience_notes(ratings), *_credits(references)],
        left_out=[_without_folder(design.error) for design in designs if design.error],
        designs=shown,
        rules=rule_summaries(),
        inventory=inventory,
        inventory_csv=inventory_csv(inventory),
        references=references,
    )


def set_report(review: SetReview, title: str = "") -> Report:
    icons = [replace(icon, file=_file_name(icon.file)) for icon in review.icons]
    ratings = [icon.rating for icon in icons]
    references = [FunctionReferences(function, best) for function, best in review.references.items() if best]
    return Report(
        title=title or "Icon set review",
        subtitle=_subtitle(len({one.file for one in review.unread})),
        figures=[
            Figure(len(icons), "Icons"),
            Figure(sum(rating.semantics is not None for rating in ratings), "Judged for meaning"),
            Figure(len(review.confusable), "Pairs that look alike"),
            Figure(len({odd.icon for odd in review.odd}), "Odd ones out"),
            Figure(sum(map(_is_weak, ratings)), "Semantics below Good"),
        ],
        notes=[SCORES_NOTE, MAP_NOTE, *_audience_notes(ratings), *_credits(references)],
        left_out=[_without_folder(one.error) for one in review.unread],
        icon_set=replace(review, icons=icons, references={}, unread=[]),
        references=references,
    )


def _is_weak(rating: Rating) -> bool:
    return rating.semantics is not None and rating.semantics < GOOD


def _references_for_weak(ratings: Iterable[Rating]) -> list[FunctionReferences]:
    weak = {rating.function: rating.audience for rating in ratings if rating.function and _is_weak(rating)}
    found = {function: references_for(function, Team(), audience=audience) for function, audience in weak.items()}
    return [FunctionReferences(function, best) for function, best in found.items() if best]


def _file_name(file: str) -> str:
    """The name without its folders. A frame's name may hold slashes too, but has no suffix."""
    path = PurePath(file)
    return path.name if path.suffix else file


def _without_folder(error: str) -> str:
    """An error starts with its file's name or path. The reason that follows may hold slashes of its own."""
    named, *reason = _END_OF_PATH.split(error.partition("\n")[0], maxsplit=1)
    return "".join([re.sub(r"^.*[/\\](?=\S)", "", named), *reason])


def _subtitle(unread: int, decorations: int = 0) -> str:
    today = date.today()
    left_out = [f"{counted(unread, 'file')} left out or incomplete"] if unread else []
    left_out += [f"{counted(decorations, 'decoration')} not judged"] if decorations else []
    return " · ".join([f"{today.day} {today:%B %Y}", f"Glyphwise {__version__}", *left_out])


def _audience_notes(ratings: Iterable[Rating]) -> list[str]:
    choices = map(audience_choice, {rating.audience for rating in ratings})
    return [f"Audience: {choice.label.lower()}. {choice.explanation}" for choice in choices]


def _credits(references: list[FunctionReferences]) -> list[str]:
    sets = sorted({f"{one.set} ({one.licence})" for entry in references for one in entry.references if not one.own})
    return [f"Reference icons are from {', '.join(sets)}."] if sets else []
