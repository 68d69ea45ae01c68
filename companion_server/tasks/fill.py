"""Fill tooltips for a host without a table of choices: the selection says what is meant, and edits are read back."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import msgspec

from companion_server.analysis import Analysis
from companion_server.core.geometry import Box
from companion_server.core.scene import Scene
from companion_server.edits.proposals import Listed, draw_proposals
from companion_server.edits.tooltips import fill_tooltips, subject_of
from companion_server.protocol.edits import (
    AddBubble,
    ChosenWording,
    Describe,
    DrawnBubble,
    Edit,
    Overlay,
    Rewording,
    SetText,
    TooltipOptions,
)
from companion_server.protocol.menu import FillEntry, Proposal
from companion_server.readers.svg.units import Matrix
from companion_server.results.review import Review
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from companion_server.tasks.offers import Offer, offers_for
from companion_server.text.phrasing import counted
from companion_server.tips import scopes
from companion_server.tips.in_scene import write_tips
from companion_server.tips.merging import ImportedRow, merge
from companion_server.tips.wording import put, texts_of

_CONTROL_REACH_PX = 80


class Filled(NamedTuple):
    edits: list[Edit]
    learnt: list[Rewording]
    account: list[str]
    """What was done and what is left, in sentences."""
    proposals: list[Proposal]
    listing: Overlay | None = None
    """The proposals on the canvas, when only they were asked for."""


def fill_selection(scene: Scene, selection: list[str], entry: FillEntry, team: Team) -> Filled:
    """The designer's rewordings are learnt first, so that like controls get them in this very run."""
    analysis = analyse(_with_neighbours(scene), team)
    learnt = _learn(analysis.review, entry.reworded)
    if learnt:
        analysis = replace(analysis, tips=write_tips(analysis.layout, team))
    offers = offers_for(analysis, selection, entry, team)
    if entry.list_only:
        listed = _listed(offers)
        proposals = [Proposal(text=one.text, sure=one.sure) for one in listed]
        return Filled([], learnt, [], proposals, draw_proposals(analysis, listed))
    taken = [offer for offer in offers if (offer.sure if entry.approved is None else offer.text in entry.approved)]
    edits = _edits_for(analysis, taken, entry)
    return Filled(edits, learnt, _account_of(analysis, edits, learnt), [])


def _listed(offers: list[Offer]) -> list[Listed]:
    """One line for each text, as the copies of a control share theirs."""
    listed: dict[str, Listed] = {}
    for offer in sorted(offers, key=lambda offer: not offer.sure):
        listed.setdefault(offer.text, Listed(offer.text, offer.sure, offer.subject, [])).boxes.append(offer.box)
    return list(listed.values())


def _with_neighbours(scene: Scene) -> Scene:
    """A tooltip may be selected without its control, which must be found all the same."""
    return replace(scene, selected=[Box.around(scene.selected).grown(_CONTROL_REACH_PX)]) if scene.selected else scene


def _learn(review: Review, reworded: list[Rewording]) -> list[Rewording]:
    """Remembers each rewording under its control, and returns those whose control was found."""
    learnt, rows = [], []
    for rewording in reworded:
        text = _as_wording(review, rewording)
        if text and (tip := subject_of(review, text).tip):
            said = msgspec.structs.replace(scopes.subject_of(tip), tooltip=text.tooltip, infotip=text.infotip or None)
            rows.append(ImportedRow(texts_of(said, "accepted", tip.scope)))
            learnt.append(rewording)
    if rows:
        put(merge(rows).texts)
    return learnt


def _edits_for(analysis: Analysis, offers: list[Offer], entry: FillEntry) -> list[Edit]:
    to_scene = Matrix(*analysis.scene.from_root)
    drawn = [DrawnBubble(layer=one.layer, box=one.box and to_scene.apply(one.box)) for one in entry.drawn]
    chosen = [offer.wording for offer in offers if offer.wording]
    options = TooltipOptions(chosen=chosen, describe=entry.describe, draw_bubbles=entry.draw_bubbles, drawn=drawn)
    return [*fill_tooltips(analysis, options), *(edit for offer in offers for edit in offer.edits)]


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
    unsure, without_object = _left_bare(analysis.review)
    if unsure:
        sentences.append(
            f"Left {counted(unsure, 'icon')} with no sure text. "
            "Use Set function or name, or read every suggestion with “List the text first”."
        )
    if without_object:
        sentences.append(
            f"Left {counted(without_object, 'control')} with no object to hold the text, as in a picture or with "
            "outlined text. “glyphwise tips export” lists it."
        )
    return sentences or ["There was nothing to add."]


def _left_bare(review: Review) -> tuple[int, int]:
    """How many icons have no sure text, and how many controls no layer."""
    chores = (finding for finding in review.findings if finding.rule == "missing-tooltip")
    icons = [review.icons[index] for finding in chores for index in finding.icons]
    buttons = [
        control for control in review.controls if control.tip and control.tip.infotip and not control.tip.familiar
    ]
    unsure = sum(bool(icon.layer) and not (icon.tip and icon.tip.preselected) for icon in icons)
    return unsure, sum(not one.layer for one in icons) + sum(not one.layer for one in buttons)


def _as_wording(review: Review, rewording: Rewording) -> ChosenWording | None:
    places: list[tuple[int | None, int | None]] = [
        *((one.icon, one.control) for one in review.tooltips if rewording.layer in one.text_layers),
        *((row, None) for row, one in enumerate(review.icons) if one.layer == rewording.layer),
        *((None, row) for row, one in enumerate(review.controls) if one.layer == rewording.layer),
    ]
    if not places or places[0] == (None, None):
        return None
    wording = ChosenWording(
        icon=places[0][0], control=places[0][1], tooltip=rewording.text, infotip=rewording.description
    )
    if subject_of(review, wording).label:
        # Beside a visible label, it was the infotip that we showed.
        wording.tooltip, wording.infotip = "", rewording.description or rewording.text
    return wording
