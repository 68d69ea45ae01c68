"""Writes the tips for all the controls of a design."""

import dataclasses
import hashlib
from collections import Counter

import msgspec

from companion_server.analysis import Analysis
from companion_server.core.boxes import Boxes
from companion_server.core.errors import InputError
from companion_server.core.scene import Layer
from companion_server.rating.in_scene import function_of_layer
from companion_server.results.review import Control, Icon, Review
from companion_server.results.tips import Tip
from companion_server.store.team import Team
from companion_server.text.labels import is_sentence
from companion_server.text.words import key_of, words_of
from companion_server.tips import wording
from companion_server.tips.existing import attached_text, find_tooltips
from companion_server.tips.surroundings import Surroundings
from companion_server.tips.writer import NOT_AN_ENGLISH_SCREEN, suggest, suggest_named
from companion_server.vision.vocabulary import names_by_alias, vocabulary

SURE_OF_ICON = 0.5
LABEL_REACH_PX = 32
MAX_KEY_WORDS = 5

_ONWARD_ARROWS = ("forward", "chevron right")


def write_tips(analysis: Analysis, team: Team) -> None:
    """Fills in the review's existing tooltips, and the tip of each icon and text control."""
    review = analysis.review
    review.tooltips = find_tooltips(analysis)
    _drop_controls_that_are_tooltips(review)
    around = _surroundings(analysis)
    _drop_labels_that_are_tooltips(review, around)
    keys: Counter[str] = Counter()
    for icon, layer in zip(review.icons, analysis.layers, strict=True):
        if tip := _icon_tip(icon, layer, around, team):
            icon.tip, icon.tooltip = tip, tip.tooltip
            tip.key = _key(tip.screen, icon.label or icon.name or tip.label, icon.layer, keys)
    for control in review.controls:
        control.tip = _text_tip(control, around, team)
        control.infotip = control.tip.infotip
        control.tip.key = _key(control.tip.screen, control.label, control.layer, keys)
    _leave_to_their_labels(analysis)


def tip_for_layer(analysis: Analysis, layer: Layer, team: Team) -> Tip:
    """For any text layer, in the context that the design gives it."""
    label = " ".join(layer.text.split())
    if not label:
        raise InputError(f'The layer "{layer.name}" holds no text; select a text layer.')
    review = analysis.review
    subjects: list[Icon | Control] = [*review.icons, *review.controls]
    screen = next((one.screen for one in subjects if one.screen and one.screen.holds(*layer.box.centre)), None)
    tip = _text_tip(Control(box=layer.box, label=label, screen=screen), _surroundings(analysis), team)
    tip.key = _key(tip.screen, label, layer.id, Counter())
    return tip


def remember_for(
    analysis: Analysis,
    *,
    icon: int | None = None,
    control: int | None = None,
    tooltip: str | None = None,
    infotip: str | None = None,
) -> None:
    """Learns the designer's text for an icon or a text control, in that control's context."""
    review = analysis.review
    tip = review.icons[icon].tip if icon is not None else review.controls[control].tip if control is not None else None
    if tip and (tooltip or infotip):
        wording.remember(tip.label, tooltip=tooltip or "", infotip=infotip or "", menu=tip.menu, screen=tip.screen)


def _surroundings(analysis: Analysis) -> Surroundings:
    review = analysis.review
    in_tooltips = {layer for tooltip in review.tooltips for layer in tooltip.text_layers}
    labels = {control.layer for control in review.controls if control.layer}
    return Surroundings(analysis.scene, analysis.density, in_tooltips, labels)


def _drop_controls_that_are_tooltips(review: Review) -> None:
    """Text on a small plate looks like a button until it is known to be a tooltip."""
    in_tooltips = {
        layer for tooltip in review.tooltips for layer in (*tooltip.text_layers, tooltip.bubble_layer) if layer
    }
    kept = [place for place, control in enumerate(review.controls) if control.layer not in in_tooltips]
    new_places: dict[int | None, int] = {old: new for new, old in enumerate(kept)}
    review.controls = [review.controls[place] for place in kept]
    for tooltip in review.tooltips:
        tooltip.control = new_places.get(tooltip.control)


def _drop_labels_that_are_tooltips(review: Review, around: Surroundings) -> None:
    for tooltip in review.tooltips:
        icon = review.icons[tooltip.icon] if tooltip.icon is not None else None
        if (
            icon
            and icon.label
            and icon.label.split() == tooltip.text.split()
            and not around.shows(icon.label, icon.box)
        ):
            icon.label, icon.role = None, "control" if icon.role == "labelled" else icon.role


def _leave_to_their_labels(analysis: Analysis) -> None:
    """The icon of a button or menu item shares the tip of its text, unless the design gives it one of its own."""
    review = analysis.review
    boxes = Boxes([control.box for control in review.controls])
    with_tooltip = {tooltip.icon for tooltip in review.tooltips}
    for place, (icon, layer) in enumerate(zip(review.icons, analysis.layers, strict=True)):
        if icon.role == "labelled" and place not in with_tooltip and not any(attached_text(layer)):
            beside = boxes.near(icon.box, LABEL_REACH_PX * analysis.density)
            if any(review.controls[other].label == icon.label for other in beside):
                icon.tip = None


def _text_tip(control: Control, around: Surroundings, team: Team) -> Tip:
    box, screen = control.box, control.screen
    return suggest(
        control.label, None, around.section(box, screen), around.title(screen), around.nearby(box, screen), team
    )


def _icon_tip(icon: Icon, layer: Layer | None, around: Surroundings, team: Team) -> Tip | None:
    if icon.role == "decoration":
        return None
    menu, screen = around.section(icon.box, icon.screen), around.title(icon.screen)
    nearby = around.nearby(icon.box, icon.screen)
    if icon.role == "labelled" and icon.label:
        return suggest(icon.label, icon.name, menu, screen, nearby, team)
    title = attached_text(layer)[0]
    stated = _stated_function(icon, layer, title) if layer else None
    tip = None if layer and layer.marks.function else _tip_by_place(icon, around, menu, screen, team)
    if not tip and (name := stated or icon.name or title):
        tip = suggest("", name, menu, screen, nearby, team)
        is_sure = bool(stated) or (tip.preselected and icon.confidence >= SURE_OF_ICON)
        tip.preselected = is_sure and tip.note != NOT_AN_ENGLISH_SCREEN
    if tip and title and not is_sentence(title) and key_of(title) != key_of(tip.tooltip):
        # The label stays ours, so that the designer's title is learnt as an edit of it.
        own = suggest("", title, menu, screen, nearby, team)
        tip = msgspec.structs.replace(own, label=tip.label, tooltip=title, preselected=True)
    return tip


def _stated_function(icon: Icon, layer: Layer, title: str) -> str | None:
    """Layers are sometimes named wrongly, so a name counts only where the drawing or the title bears it out."""
    function = function_of_layer(dataclasses.replace(layer, title=""))
    if not function or layer.marks.function or not icon.drawing:
        return function
    if layer.name.islower() and names_by_alias().get(function) == icon.drawing:
        return icon.name  # An icon set's `trash-2` only says what is drawn.
    term = vocabulary().get(icon.drawing)
    said = f" {key_of(function)} "
    borne_out = any(f" {key_of(one)} " in said for one in (title, icon.name or "", *(term.means if term else ())))
    return function if borne_out else None


def _tip_by_place(icon: Icon, around: Surroundings, menu: str, screen: str, team: Team) -> Tip | None:
    if icon.drawing == "close" and icon.name != "clear" and (chip := around.chip_text(icon.box)) is not None:
        infotip = f"Takes {chip or 'this choice'} out of the selection and leaves the rest in place."
        return suggest_named(f"Remove {chip}".strip(), infotip, menu, screen, team)
    is_onward = icon.drawing in _ONWARD_ARROWS and icon.name != "back"
    if is_onward and (heading := around.heading_before(icon.box, icon.screen)) is not None:
        return suggest_named("See all", f"Opens the full list for {heading or 'this section'}.", heading, screen, team)
    return None


def _key(screen: str, name: str, layer: str | None, taken: Counter[str]) -> str:
    """The layer's id tells twins apart, so a key survives when controls are added, moved or reworded."""
    parts = ["_".join(words_of(text.replace("'", ""))[:MAX_KEY_WORDS]) for text in (screen, name)]
    parts.append(hashlib.sha256(layer.encode()).hexdigest()[:4] if layer else "")
    key = ".".join(filter(None, parts)) or "control"
    taken[key] += 1
    return key if taken[key] == 1 else f"{key}.{taken[key]}"
