"""All the tooltips and accessible names of a design, for the people who build it."""

import csv
import hashlib
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

import msgspec
from msgspec import Struct

from companion_server.analysis import Analysis
from companion_server.layout.wrappers import attached_text
from companion_server.protocol.edits import Wording as Choice
from companion_server.results.review import Control, Icon
from companion_server.results.tips import Wording
from companion_server.text.cells import as_cell
from companion_server.text.labels import is_placeholder, is_sentence

HANDOFF_FORMAT = 1

Status = Literal["chosen", "in design", "confident", "unsure"]


class Row(Struct, kw_only=True):
    key: str
    file: str
    layer: str
    kind: Literal["icon", "button", "menu-item"]
    screen: str
    menu: str
    label: str
    accessible_name: str
    tooltip: str
    infotip: str
    status: Status
    """Whether the designer picked the text, wrote it in the design, or has yet to look at our suggestion."""
    checksum: str
    """Of our suggestions, so that an import can tell a writer's text from them."""


def checksum_of(tooltip: str, infotip: str) -> str:
    """Copies of the text would be caught by a find and replace. The letters keep a spreadsheet from seeing a number."""
    digests = (hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:6] for text in (tooltip, infotip))
    return "t{}-i{}".format(*digests)


def rows_of(analysis: Analysis, chosen: Iterable[Choice] = ()) -> list[Row]:
    """The designer's text comes before ours: first what they chose, then what their design holds."""
    review = analysis.review
    choices = {(choice.icon, choice.control): choice for choice in chosen}
    drawn = {(one.icon, one.control): one.text for one in reversed(review.tooltips) if not one.placeholder}
    subjects: dict[tuple[int | None, int | None], Icon | Control] = {
        **{(place, None): icon for place, icon in enumerate(review.icons)},
        **{(None, place): control for place, control in enumerate(review.controls)},
    }
    return [
        _row_of(subject, analysis, drawn.get(place, ""), choices.get(place))
        for place, subject in subjects.items()
        if subject.tip
    ]


def written_in(analysis: Analysis) -> Iterator[Wording]:
    """The tooltips that the designer wrote, as wording to import."""
    review = analysis.review
    subjects: list[Icon | Control] = [*review.icons, *review.controls]
    for tip, row in zip((one.tip for one in subjects if one.tip), rows_of(analysis), strict=True):
        if row.status == "in design":
            tooltip = row.tooltip if row.tooltip != tip.tooltip or row.kind == "icon" else ""
            infotip = row.infotip if row.infotip != tip.infotip else ""
            if tooltip or infotip:
                yield Wording(label=tip.label, menu=tip.menu, screen=tip.screen, tooltip=tooltip, infotip=infotip)


def _row_of(subject: Icon | Control, analysis: Analysis, drawn: str, choice: Choice | None) -> Row:
    tip = subject.tip
    assert tip
    layer = analysis.scene.by_id.get(subject.layer or "")
    title, description = attached_text(layer)
    visible_label = subject.label if isinstance(subject, Control) or subject.role == "labelled" else None
    row = Row(
        key=tip.key,
        file=analysis.review.file,
        layer=subject.layer or "",
        kind=subject.kind if isinstance(subject, Control) else "icon",
        screen=tip.screen,
        menu=tip.menu,
        label=tip.label,
        accessible_name="",
        tooltip=tip.tooltip,
        infotip=tip.infotip or "",
        status="confident" if tip.preselected or tip.familiar else "unsure",
        checksum=checksum_of(tip.tooltip, tip.infotip or ""),
    )
    if choice:
        row.tooltip, row.infotip, row.status = choice.tooltip, choice.infotip or "", "chosen"
    elif (written := drawn or title) and (visible_label or is_sentence(written)) and written != visible_label:
        row.infotip, row.status = written, "in design"
    elif written or description:
        row.tooltip, row.infotip, row.status = written or row.tooltip, description or row.infotip, "in design"
    # People who use speech input say the label that they see.
    row.accessible_name = visible_label if visible_label and not is_placeholder(visible_label) else row.tooltip
    return row


def as_json(rows: Sequence[Struct]) -> str:
    return msgspec.json.format(msgspec.json.encode({"format": HANDOFF_FORMAT, "tips": rows})).decode() + "\n"


def as_csv(rows: Sequence[Struct], kind: type[Struct] = Row) -> str:
    """It starts with a byte order mark, without which Excel garbles accents."""
    text = io.StringIO()
    table = csv.writer(text, quoting=csv.QUOTE_ALL)
    table.writerow(kind.__struct_fields__)
    table.writerows(map(as_cell, msgspec.structs.astuple(row)) for row in rows)
    return "\N{BYTE ORDER MARK}" + text.getvalue()


def as_toml(wordings: Sequence[Wording]) -> str:
    """Tables for the team file. A JSON string is a TOML string too."""
    tables = (
        "".join(f"{name} = {msgspec.json.encode(text).decode()}\n" for name, text in msgspec.to_builtins(one).items())
        for one in wordings
    )
    return "".join(f"\n[[wording]]\n{table}" for table in tables)
