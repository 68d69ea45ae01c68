"""Decides where each tip goes: into a placeholder that is already drawn, into a title, or into a new bubble."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from companion_server.analysis import Analysis
from companion_server.core.errors import InputError
from companion_server.core.scene import Layer
from companion_server.edits.bubbles import BubblePlacer, WantedBubble
from companion_server.edits.refit import rewrite
from companion_server.layout.wrappers import title_holder
from companion_server.protocol.edits import ChosenWording, Describe, Edit, TooltipOptions
from companion_server.results.review import Control, Icon, Review
from companion_server.results.tips import ExistingTooltip
from companion_server.text.placeholders import is_placeholder, is_placeholder_tooltip, is_written


def fill_tooltips(analysis: Analysis, options: TooltipOptions) -> list[Edit]:
    """Text that the designer wrote is replaced only where their Wording says so."""
    review, scene = analysis.review, analysis.scene
    existing: defaultdict[tuple[int | None, int | None], list[ExistingTooltip]] = defaultdict(list)
    for tooltip in review.tooltips:
        existing[tooltip.icon, tooltip.control].append(tooltip)
    has_bubble = {bubble.layer for bubble in options.drawn}
    copies: defaultdict[Hashable, list[WantedBubble]] = defaultdict(list)
    explained = {
        _sameness(subject, review, subject.tip.tooltip)
        for place, subject in review.subjects.items()
        if subject.tip and (existing[place] or subject.layer in has_bubble)
    }

    edits: list[Edit] = []
    for wording in confident_wordings(review) if options.chosen is None else options.chosen:
        subject = subject_of(review, wording)
        shown = shown_text(subject, wording)
        if not shown:
            continue
        box = (subject.target or subject.box) if isinstance(subject, Icon) else subject.box
        further = wording.infotip if wording.infotip != shown else None
        own_tooltips = existing[wording.icon, wording.control]
        for tooltip in own_tooltips:
            old_body = scene.by_id[tooltip.body_layer].text if tooltip.body_layer else ""
            # Under a real title, "Body text" is no control's name, so any placeholder gives way.
            body_waits = is_placeholder_tooltip(old_body) or (is_placeholder(old_body) and len(old_body.split()) < 3)
            text = shown if tooltip.placeholder or wording.replace else None
            body = further if body_waits or wording.replace else None
            edits += rewrite(scene, tooltip, text, body, box, subject.screen)
        if not subject.layer:
            continue
        if options.describe:
            edits += describe(title_holder(scene.by_id[subject.layer]), shown, further, replace=wording.replace)
        was_explained = subject.tip and _sameness(subject, review, subject.tip.tooltip) in explained
        is_reworded = subject.tip and wording.tooltip != subject.tip.tooltip
        if not own_tooltips and subject.layer not in has_bubble and (is_reworded or not was_explained):
            copies[_sameness(subject, review, shown)].append(WantedBubble(subject.layer, shown, box, subject.screen))
    if options.draw_bubbles:
        bubbles = BubblePlacer(analysis, options.drawn)
        edits += filter(None, map(bubbles.add, copies.values()))
    return edits


def _sameness(subject: Icon | Control, review: Review, text: str) -> Hashable:
    """A key that is the same for a control's copies on one screen, and for a menu item and the icon in it."""
    if isinstance(subject, Control) or subject.label:
        return subject.screen, subject.label, text
    first = subject if subject.repeat_of is None else review.icons[subject.repeat_of]
    return subject.screen, first.box, text


def confident_wordings(review: Review) -> Iterator[ChosenWording]:
    return (wording for wording, is_sure in suggested_wordings(review) if is_sure)


def suggested_wordings(review: Review) -> Iterator[tuple[ChosenWording, bool]]:
    """Each suggestion, and whether it is sure. An icon beside its label gets none, unless a placeholder waits."""
    waiting = {tooltip.icon for tooltip in review.tooltips if tooltip.placeholder}
    for (icon, control), subject in review.subjects.items():
        is_wanted = isinstance(subject, Control) or subject.role != "labelled" or icon in waiting
        if (tip := subject.tip) and is_wanted and not (subject.label and tip.familiar and not tip.preselected):
            yield ChosenWording(icon=icon, control=control, tooltip=tip.tooltip, infotip=tip.infotip), tip.preselected


def subject_of(review: Review, wording: ChosenWording) -> Icon | Control:
    if wording.icon is not None and 0 <= wording.icon < len(review.icons):
        return review.icons[wording.icon]
    if wording.control is not None and 0 <= wording.control < len(review.controls):
        return review.controls[wording.control]
    raise InputError("The wording is for a control that the design no longer has; check it again.")


def describe(layer: Layer, title: str, description: str | None, *, replace: bool = False) -> list[Edit]:
    if is_written(layer.description) and not replace:
        description = None
    unchanged = layer.title == title and description in (None, layer.description)
    if not layer.id or unchanged or (is_written(layer.title) and not replace):
        return []
    return [Describe(layer=layer.id, expected=layer.title, title=title, description=description)]


def shown_text(subject: Icon | Control, wording: ChosenWording) -> str:
    """A tooltip that repeats the visible label says nothing, so the infotip takes its place."""
    echoes = subject.label and subject.label.casefold().split() == wording.tooltip.casefold().split()
    return ((wording.infotip or "") if echoes or isinstance(subject, Control) else wording.tooltip).strip()
