"""The texts that Fill tooltips could write for a selection."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion_server.analysis import Analysis, existing_tooltip
from companion_server.core.errors import InputError
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.edits.refit import rewrite
from companion_server.edits.tooltips import describe, fill_tooltips, shown_text, subject_of, suggested_wordings
from companion_server.layout.bubbles import BubbleFinder
from companion_server.layout.functions import function_of_layer
from companion_server.layout.tooltips import tooltip_of
from companion_server.protocol.edits import (
    AddBubble,
    ChosenWording,
    Describe,
    Edit,
    SetText,
    TooltipOptions,
)
from companion_server.protocol.menu import FillEntry
from companion_server.results.review import Control, Review
from companion_server.results.tips import Tip
from companion_server.store.team import Team
from companion_server.text.placeholders import is_placeholder
from companion_server.tips.in_scene import tip_for_layer
from companion_server.tips.writer import suggest


class Offer(NamedTuple):
    """A text that could be written: as a control's wording, or else by edits of its own."""

    text: str
    sure: bool
    subject: str
    box: Box
    wording: ChosenWording | None = None
    edits: Sequence[Edit] = ()


def offers_for(analysis: Analysis, selection: list[str], entry: FillEntry, team: Team) -> list[Offer]:
    review, scene = analysis.review, analysis.scene
    selected = [scene.by_id[layer_id] for layer_id in selection if layer_id in scene.by_id]
    if pair := _text_and_control(review, selected):
        return list(_offered(_fill_pair(analysis, *pair, team), "The selected text", pair[0].box))
    meant = (one for one in suggested_wordings(review) if _touches(_boxes_of(review, one[0]), selected))
    offers = [offer for wording, sure in meant for offer in _offered_wording(analysis, wording, sure, entry)]
    offers += _fill_by_name(analysis, selected, offers, team)
    if entry.describe:
        offers += _describe_texts(analysis, selected, team)
    return offers


def _offered_wording(analysis: Analysis, wording: ChosenWording, sure: bool, entry: FillEntry) -> Iterator[Offer]:
    """The offer of a wording, or nothing where the design has no place for it."""
    subject = subject_of(analysis.review, wording)
    shown = shown_text(subject, wording)
    may_get_bubble = entry.draw_bubbles and subject.layer and len(_boxes_of(analysis.review, wording)) == 1
    if shown and (may_get_bubble or fill_tooltips(analysis, TooltipOptions(chosen=[wording], describe=entry.describe))):
        text = " — ".join(dict.fromkeys(filter(None, (shown, wording.infotip))))
        name = f"“{subject.label}”" if subject.label or isinstance(subject, Control) else subject.name or "An icon"
        yield Offer(text, sure, name, subject.box, wording)


def _offered(edits: list[Edit], subject: str, box: Box) -> Iterator[Offer]:
    texts = (
        edit.title if isinstance(edit, Describe) else edit.text
        for edit in edits
        if isinstance(edit, Describe | SetText | AddBubble)
    )
    if text := next(texts, None):
        yield Offer(" ".join(text.split()), True, subject, box, edits=edits)


def _fill_by_name(analysis: Analysis, selected: list[Layer], others: list[Offer], team: Team) -> list[Offer]:
    """Placeholders beside things that have no tip, but whose function the designer has stated."""
    served = {(one.wording.icon, one.wording.control) for one in others if one.wording}
    offers: list[Offer] = []
    for tooltip in analysis.review.tooltips:
        anchor = analysis.scene.by_id.get(tooltip.anchor_layer or "")
        waits = tooltip.placeholder and (tooltip.icon, tooltip.control) not in served
        if anchor and waits and _touches([anchor.box, tooltip.box], selected):
            edits = rewrite(analysis.scene, tooltip, _tip_by_name(anchor, team), None, anchor.box, None)
            offers += _offered(edits, "A placeholder", tooltip.box)
    return offers


def _describe_texts(analysis: Analysis, selected: list[Layer], team: Team) -> Iterator[Offer]:
    """A selected text is taken as a control's label, although it did not look like one."""
    known = {control.layer for control in analysis.review.controls}
    known.update(layer for tooltip in analysis.review.tooltips for layer in tooltip.text_layers)
    for text in selected:
        if text.text.strip() and text.id not in known:
            tip = tip_for_layer(analysis.layout, text, team)
            edits = describe(text, tip.infotip, None) if tip.infotip else []
            yield from (one._replace(sure=tip.preselected) for one in _offered(edits, f"“{tip.label}”", text.box))


def _boxes_of(review: Review, wording: ChosenWording) -> list[Box]:
    """The boxes of the wording's control and of its tooltips."""
    tooltips = (one for one in review.tooltips if (one.icon, one.control) == (wording.icon, wording.control))
    return [subject_of(review, wording).box, *(tooltip.box for tooltip in tooltips)]


def _touches(boxes: list[Box], selected: list[Layer]) -> bool:
    """Whether any of the boxes is selected. With nothing selected, everything is meant."""
    return not selected or any(_overlap(box, layer.box) for box in boxes for layer in selected)


def _overlap(one: Box, other: Box) -> bool:
    return one.shared_area(other) > min(one.area, other.area) / 2


def _text_and_control(review: Review, selected: list[Layer]) -> tuple[Layer, Layer] | None:
    """A text that is selected with one control is meant as its tooltip, unless it is some control's label."""
    if len(selected) != 2:
        return None
    tooltip_texts = {layer for tooltip in review.tooltips for layer in tooltip.text_layers}
    labels = {subject.label for subject in review.subjects.values()}
    for holder, control in (selected, selected[::-1]):
        texts = [layer for layer in holder.walk() if layer.kind == "text" and layer.id]
        if len({text.text for text in texts}) != 1 or sum(_overlap(icon.box, control.box) for icon in review.icons) > 1:
            continue
        text = texts[-1]
        if is_placeholder(text.text) or text.id in tooltip_texts:
            return text, control
        is_label = " ".join(text.text.split()) in labels or _overlap(text.box, control.box)
        if holder is text and not is_label and control.kind != "text":
            return text, control
    return None


def _fill_pair(analysis: Analysis, text: Layer, control: Layer, team: Team) -> list[Edit]:
    subject = next(
        (one for one in analysis.review.subjects.values() if one.tip and _overlap(one.box, control.box)), None
    )
    words = shown_text(subject, _wording_of(subject.tip)) if subject and subject.tip else _tip_by_name(control, team)
    if not words:
        raise InputError(
            "Glyphwise cannot tell what that control does; say so with Extensions > Glyphwise > Set function or name."
        )
    tooltip = existing_tooltip(tooltip_of(text, BubbleFinder(analysis.scene, analysis.layout.density)))
    return rewrite(analysis.scene, tooltip, words, None, control.box, subject.screen if subject else None)


def _wording_of(tip: Tip) -> ChosenWording:
    return ChosenWording(tooltip=tip.tooltip, infotip=tip.infotip)


def _tip_by_name(control: Layer, team: Team) -> str | None:
    """A tooltip for what is neither an icon nor a text control, such as an avatar."""
    function = function_of_layer(control)
    return suggest(icon=function, team=team).tooltip if function else None
