"""Decides where each tip goes: into a placeholder that is already drawn, into a title, or into a new bubble."""

from collections import defaultdict
from collections.abc import Iterator

from companion_server.analysis import Analysis
from companion_server.core.errors import InputError
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.edits.bubbles import Bubbles
from companion_server.edits.refit import rewrite
from companion_server.layout.wrappers import title_holder
from companion_server.protocol.edits import Describe, Edit, TooltipOptions, Wording
from companion_server.results.review import Control, Icon, Review
from companion_server.results.tips import ExistingTooltip
from companion_server.text.labels import is_placeholder


def fill_tooltips(analysis: Analysis, options: TooltipOptions) -> list[Edit]:
    """Text that the designer wrote is replaced only where their Wording says so."""
    review, scene = analysis.review, analysis.scene
    existing: defaultdict[tuple[int | None, int | None], list[ExistingTooltip]] = defaultdict(list)
    for tooltip in review.tooltips:
        existing[tooltip.icon, tooltip.control].append(tooltip)
    bubbles = Bubbles(analysis, options.drawn) if options.draw_bubbles else None
    already_drawn = {bubble.layer for bubble in options.drawn}
    explained: defaultdict[str, list[Box]] = defaultdict(list)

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
            body_waits = tooltip.body_layer and is_placeholder(scene.by_id[tooltip.body_layer].text)
            text = shown if tooltip.placeholder or wording.replace else None
            body = further if body_waits or wording.replace else None
            edits += rewrite(scene, tooltip, text, body, box, subject.screen)
        if not subject.layer:
            continue
        if options.describe:
            edits += describe(title_holder(scene.by_id[subject.layer]), shown, further, replace=wording.replace)
        # A menu item and the icon in it are one control to the user.
        is_twin = any(other.shared_area(box) for other in explained[shown])
        if bubbles and not own_tooltips and not is_twin and subject.layer not in already_drawn:
            edits.append(bubbles.add(subject.layer, shown, box, subject.screen))
        if subject.label:
            explained[shown].append(box)
    return edits


def confident_wordings(review: Review) -> Iterator[Wording]:
    """An icon beside its label is left out unless a placeholder is waiting for it: it has a name already."""
    waiting = {tooltip.icon for tooltip in review.tooltips if tooltip.placeholder}
    for index, icon in enumerate(review.icons):
        if icon.tip and icon.tip.preselected and (icon.role == "control" or index in waiting):
            infotip = None if icon.tip.familiar and icon.role == "control" else icon.tip.infotip
            yield Wording(icon=index, tooltip=icon.tip.tooltip, infotip=infotip)
    for index, control in enumerate(review.controls):
        if control.tip and control.tip.preselected:
            yield Wording(control=index, tooltip=control.tip.tooltip, infotip=control.tip.infotip)


def subject_of(review: Review, wording: Wording) -> Icon | Control:
    if wording.icon is not None and 0 <= wording.icon < len(review.icons):
        return review.icons[wording.icon]
    if wording.control is not None and 0 <= wording.control < len(review.controls):
        return review.controls[wording.control]
    raise InputError("The wording is for a control that the design no longer has; check it again.")


def describe(layer: Layer, title: str, description: str | None, *, replace: bool = False) -> list[Edit]:
    if layer.description and not replace:
        description = None
    unchanged = layer.title == title and description in (None, layer.description)
    if not layer.id or unchanged or (layer.title and not replace and not is_placeholder(layer.title)):
        return []
    return [Describe(layer=layer.id, expected=layer.title, title=title, description=description)]


def shown_text(subject: Icon | Control, wording: Wording) -> str:
    """A tooltip that repeats the visible label says nothing, so the infotip takes its place."""
    echoes = subject.label and subject.label.casefold().split() == wording.tooltip.casefold().split()
    return ((wording.infotip or "") if echoes or isinstance(subject, Control) else wording.tooltip).strip()
