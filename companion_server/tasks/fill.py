"""Fill tooltips for a host without a table of choices: the selection says what is meant, and edits are read back."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from companion_server.analysis import Analysis, existing_tooltip
from companion_server.core.errors import InputError
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Scene
from companion_server.edits.refit import rewrite
from companion_server.edits.tooltips import confident_wordings, describe, fill_tooltips, shown_text, subject_of
from companion_server.layout.bubbles import Bubbles
from companion_server.layout.functions import function_of_layer
from companion_server.layout.tooltips import tooltip_of
from companion_server.protocol.edits import (
    AddBubble,
    Describe,
    DrawnBubble,
    Edit,
    Rewording,
    SetText,
    TooltipOptions,
    Wording,
)
from companion_server.protocol.menu import FillEntry
from companion_server.readers.svg.units import Matrix
from companion_server.results.review import Control, Icon, Review
from companion_server.results.tips import Tip
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from companion_server.text.labels import is_placeholder
from companion_server.text.phrasing import counted
from companion_server.tips.in_scene import tip_for_layer, write_tips
from companion_server.tips.wording import remember
from companion_server.tips.writer import suggest

_CONTROL_REACH_PX = 80


class Filled(NamedTuple):
    edits: list[Edit]
    learnt: list[Rewording]
    account: list[str]
    """What was done and what is left, in sentences."""


def fill_selection(scene: Scene, selection: list[str], entry: FillEntry, team: Team) -> Filled:
    """The designer's rewordings are learnt first, so that like controls get them in this very run."""
    analysis = analyse(_with_neighbours(scene), team)
    learnt = [rewording for rewording in entry.reworded if _learn(analysis.review, rewording)]
    if learnt:
        analysis = replace(analysis, tips=write_tips(analysis.layout, team))
    edits = _edits_for(analysis, selection, entry, team)
    return Filled(edits, learnt, _account_of(analysis, edits, learnt))


def _with_neighbours(scene: Scene) -> Scene:
    """A tooltip may be selected without its control, which must be found all the same."""
    return replace(scene, selected=[Box.around(scene.selected).grown(_CONTROL_REACH_PX)]) if scene.selected else scene


def _learn(review: Review, rewording: Rewording) -> bool:
    """Remembers it under the control that it was written for, if that can be found."""
    text = _as_wording(review, rewording)
    tip = text and subject_of(review, text).tip
    if text and tip and (text.tooltip or text.infotip):
        remember(tip.label, tooltip=text.tooltip, infotip=text.infotip or "", menu=tip.menu, screen=tip.screen)
    return bool(tip)


def _edits_for(analysis: Analysis, selection: list[str], entry: FillEntry, team: Team) -> list[Edit]:
    review, scene = analysis.review, analysis.scene
    selected = [scene.by_id[layer_id] for layer_id in selection if layer_id in scene.by_id]
    if pair := _text_and_control(review, selected):
        return _fill_pair(analysis, *pair, team)

    chosen = [wording for wording in confident_wordings(review) if _touches(_boxes_of(review, wording), selected)]
    to_scene = Matrix(*scene.from_root)
    drawn = [DrawnBubble(layer=one.layer, box=one.box and to_scene.apply(one.box)) for one in entry.drawn]
    options = TooltipOptions(chosen=chosen, describe=entry.describe, draw_bubbles=entry.draw_bubbles, drawn=drawn)
    edits = fill_tooltips(analysis, options)
    edits += _fill_by_name(analysis, selected, edits, team)
    if entry.describe:
        edits += _describe_texts(analysis, selected, team)
    return edits


def _fill_by_name(analysis: Analysis, selected: list[Layer], done: list[Edit], team: Team) -> Iterator[Edit]:
    """Placeholders beside things that have no tip, but whose function the designer has stated."""
    filled = {edit.layer for edit in done}
    for tooltip in analysis.review.tooltips:
        anchor = analysis.scene.by_id.get(tooltip.anchor_layer or "")
        waits = tooltip.placeholder and filled.isdisjoint(tooltip.text_layers)
        if anchor and waits and _touches([anchor.box, tooltip.box], selected):
            yield from rewrite(analysis.scene, tooltip, _tip_by_name(anchor, team), None, anchor.box, None)


def _describe_texts(analysis: Analysis, selected: list[Layer], team: Team) -> Iterator[Edit]:
    """A selected text is taken as a control's label, although it did not look like one."""
    known = {control.layer for control in analysis.review.controls}
    known.update(layer for tooltip in analysis.review.tooltips for layer in tooltip.text_layers)
    for text in selected:
        if text.text.strip() and text.id not in known:
            tip = tip_for_layer(analysis.layout, text, team)
            if tip.preselected and tip.infotip:
                yield from describe(text, tip.infotip, None)


def _account_of(analysis: Analysis, edits: list[Edit], learnt: list[Rewording]) -> list[str]:
    kinds = Counter(map(type, edits))
    filled = {edit.layer for edit in edits if isinstance(edit, SetText)}
    # Shadow copies and bodies are edits of their own, but not tooltips of their own.
    copies = {copy for tooltip in analysis.review.tooltips for copy in (*tooltip.text_layers[1:], tooltip.body_layer)}
    counts = {
        "Filled {}.": (len(filled - copies), "tooltip"),
        "Wrote {}; see Object > Object Properties.": (kinds[Describe], "title"),
        "Drew {} on the layer “Tooltips”.": (kinds[AddBubble], "bubble"),
        "Learnt {} of yours.": (len(learnt), "edit"),
    }
    sentences = [sentence.format(counted(*count)) for sentence, count in counts.items() if count[0]]
    left = sum(tooltip.placeholder and filled.isdisjoint(tooltip.text_layers) for tooltip in analysis.review.tooltips)
    if left:
        sentences.append(f"Left {counted(left, 'placeholder')}. To fill one, select its text and its control.")
    if bare := _left_bare(analysis.review):
        sentences.append(
            f"Left {counted(bare, 'icon')} with no sure text, or no object to hold it. "
            "Use Set function or name, or see every suggestion with Open panel."
        )
    return sentences or ["There was nothing to add."]


def _left_bare(review: Review) -> int:
    chores = (finding for finding in review.findings if finding.rule == "missing-tooltip")
    icons = (review.icons[index] for finding in chores for index in finding.icons)
    return sum(not (icon.layer and icon.tip and icon.tip.preselected) for icon in icons)


def _as_wording(review: Review, rewording: Rewording) -> Wording | None:
    places: list[tuple[int | None, int | None]] = [
        *((one.icon, one.control) for one in review.tooltips if rewording.layer in one.text_layers),
        *((row, None) for row, one in enumerate(review.icons) if one.layer == rewording.layer),
        *((None, row) for row, one in enumerate(review.controls) if one.layer == rewording.layer),
    ]
    if not places or places[0] == (None, None):
        return None
    wording = Wording(icon=places[0][0], control=places[0][1], tooltip=rewording.text, infotip=rewording.description)
    if subject_of(review, wording).label:
        # Beside a visible label, it was the infotip that we showed.
        wording.tooltip, wording.infotip = "", rewording.description or rewording.text
    return wording


def _subjects(review: Review) -> list[Icon | Control]:
    return [*review.icons, *review.controls]


def _boxes_of(review: Review, wording: Wording) -> list[Box]:
    """The control's, and those of its tooltips."""
    tooltips = (one for one in review.tooltips if (one.icon, one.control) == (wording.icon, wording.control))
    return [subject_of(review, wording).box, *(tooltip.box for tooltip in tooltips)]


def _touches(boxes: list[Box], selected: list[Layer]) -> bool:
    """With nothing selected, everything is meant."""
    return not selected or any(_overlap(box, layer.box) for box in boxes for layer in selected)


def _overlap(one: Box, other: Box) -> bool:
    return one.shared_area(other) > min(one.area, other.area) / 2


def _text_and_control(review: Review, selected: list[Layer]) -> tuple[Layer, Layer] | None:
    """A text that is selected with one control is meant as its tooltip, unless it is some control's label."""
    if len(selected) != 2:
        return None
    tooltip_texts = {layer for tooltip in review.tooltips for layer in tooltip.text_layers}
    labels = {subject.label for subject in _subjects(review)}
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
    subject = next((one for one in _subjects(analysis.review) if one.tip and _overlap(one.box, control.box)), None)
    words = shown_text(subject, _wording_of(subject.tip)) if subject and subject.tip else _tip_by_name(control, team)
    if not words:
        raise InputError(
            "Glyphwise cannot tell what that control does; say so with Extensions > Glyphwise > Set function or name."
        )
    tooltip = existing_tooltip(tooltip_of(text, Bubbles(analysis.scene, analysis.layout.density)))
    return rewrite(analysis.scene, tooltip, words, None, control.box, subject.screen if subject else None)


def _wording_of(tip: Tip) -> Wording:
    return Wording(tooltip=tip.tooltip, infotip=tip.infotip)


def _tip_by_name(control: Layer, team: Team) -> str | None:
    """For what is neither an icon nor a text control, such as an avatar."""
    function = function_of_layer(control)
    return suggest(icon=function, team=team).tooltip if function else None
