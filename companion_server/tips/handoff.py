"""All the tooltips and accessible names of a design, for the people who build it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

import msgspec
from msgspec import Struct

from companion_server.analysis import Analysis
from companion_server.layout.wrappers import attached_text
from companion_server.protocol.edits import ChosenWording
from companion_server.results.review import Control, Icon
from companion_server.results.tips import PARTS, Part, Scope, Wording
from companion_server.text.labels import is_sentence
from companion_server.text.placeholders import is_placeholder
from companion_server.text.toml_text import toml_literal
from companion_server.tips import wording
from companion_server.tips.checksums import checksum_of
from companion_server.tips.merging import ImportedRow
from companion_server.tips.scopes import subject_of

HANDOFF_FORMAT = 1

Status = Literal["chosen", "remembered", "in design", "confident", "unsure"]


class HandoffRow(Struct, kw_only=True):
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
    """Whether the designer picked the text now or earlier, wrote it in the design, or has yet to look at ours."""
    checksum: str
    beside: str
    scope: Scope
    """Where an edit of this row will hold."""


class StoredRow(Struct, kw_only=True):
    """A Wording, as it is exported."""

    label: str
    menu: str
    screen: str
    tooltip: str
    infotip: str
    beside: str
    design: str
    key: str
    checksum: str


def stored_rows(wordings: Iterable[Wording]) -> list[StoredRow]:
    as_of_ms = wording.last_edit_ms()
    return [
        StoredRow(
            **msgspec.structs.asdict(one) | {"infotip": one.infotip or ""},
            checksum=checksum_of(one.tooltip, one.infotip or "", one.texts, as_of_ms),
        )
        for one in wordings
    ]


def rows_of(analysis: Analysis, chosen: Iterable[ChosenWording] = ()) -> list[HandoffRow]:
    """The designer's text comes before ours: what they chose, their wording, then what their design holds."""
    choices, as_of_ms = {(choice.icon, choice.control): choice for choice in chosen}, wording.last_edit_ms()
    return [
        _row_of(subject, analysis, drawn, choices.get(place), as_of_ms)
        for place, (subject, drawn) in _with_drawn_text(analysis).items()
        if subject.tip
    ]


def written_in(analysis: Analysis) -> Iterator[ImportedRow]:
    """The tooltips that the designer wrote, as wording to import."""
    for subject, drawn in _with_drawn_text(analysis).values():
        if subject.tip and (texts := _in_design(subject, analysis, drawn)):
            written = msgspec.structs.replace(subject_of(subject.tip), **texts)
            yield ImportedRow(wording.texts_of(written, "imported", subject.tip.scope))


def _with_drawn_text(analysis: Analysis) -> dict[tuple[int | None, int | None], tuple[Icon | Control, str]]:
    """Each icon and control with the text of its drawn tooltip, by its index."""
    review = analysis.review
    drawn = {(one.icon, one.control): one.text for one in reversed(review.tooltips) if not one.placeholder}
    return {place: (subject, drawn.get(place, "")) for place, subject in review.subjects.items()}


def _visible_label(subject: Icon | Control) -> str | None:
    return subject.label if isinstance(subject, Control) or subject.role == "labelled" else None


def _in_design(subject: Icon | Control, analysis: Analysis, drawn: str) -> dict[Part, str]:
    title, description = attached_text(analysis.scene.by_id.get(subject.layer or ""))
    written, label = drawn or title, _visible_label(subject)
    if written and (label or is_sentence(written)) and written != label:
        return {"infotip": written}
    return {part: text for part, text in zip(PARTS, (written, description), strict=True) if text and text != label}


def _row_of(
    subject: Icon | Control, analysis: Analysis, drawn: str, choice: ChosenWording | None, as_of_ms: int
) -> HandoffRow:
    tip = subject.tip
    assert tip
    in_design = {
        part: text for part, text in _in_design(subject, analysis, drawn).items() if part not in tip.teams_parts
    }
    tooltip, infotip = in_design.get("tooltip", tip.tooltip), in_design.get("infotip", tip.infotip or "")
    label = _visible_label(subject)
    # That an icon is familiar spares it an infotip, but does not make its name any surer.
    ours: Status = "confident" if tip.preselected or (label and tip.familiar) else "unsure"
    row = HandoffRow(
        key=tip.key,
        file=analysis.review.file,
        layer=subject.layer or "",
        kind=subject.kind if isinstance(subject, Control) else "icon",
        screen=tip.screen,
        menu=tip.menu,
        label=tip.label,
        accessible_name="",
        tooltip=tooltip,
        infotip=infotip,
        status="remembered" if tip.teams_parts else "in design" if in_design else ours,
        checksum=checksum_of(tooltip, infotip, [*tip.teams_parts, *in_design], as_of_ms),
        beside=tip.beside,
        scope=tip.scope,
    )
    if choice:
        row.tooltip, row.infotip, row.status = choice.tooltip, choice.infotip or "", "chosen"
        row.scope = choice.scope or row.scope
    # People who use speech input say the label that they see.
    row.accessible_name = label if label and not is_placeholder(label) else row.tooltip
    return row


def as_json(rows: Sequence[Struct]) -> str:
    return msgspec.json.format(msgspec.json.encode({"format": HANDOFF_FORMAT, "tips": rows})).decode() + "\n"


def as_toml(wordings: Sequence[Wording]) -> str:
    """Tables for the team file."""
    tables = (
        "".join(f"{name} = {toml_literal(text)}\n" for name, text in msgspec.to_builtins(one).items())
        for one in wordings
    )
    return "".join(f"\n[[wording]]\n{table}" for table in tables)
