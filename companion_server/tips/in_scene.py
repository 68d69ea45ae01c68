"""Writes the tips for all the controls of a design."""

import dataclasses
import hashlib
from collections import Counter

import msgspec

from companion_server.core.errors import InputError
from companion_server.core.scene import Layer
from companion_server.layout.functions import function_of_layer
from companion_server.layout.records import AnyControl, Context, Layout, PlacedIcon
from companion_server.layout.surroundings import context_of_text
from companion_server.layout.wrappers import attached_text
from companion_server.results.tips import Tip
from companion_server.store.team import Team
from companion_server.text.labels import is_sentence
from companion_server.text.words import key_of, words_of
from companion_server.tips.writer import NOT_AN_ENGLISH_SCREEN, suggest, suggest_named
from companion_server.vision.vocabulary import names_by_alias, vocabulary

SURE_OF_ICON = 0.5
MAX_KEY_WORDS = 5


def write_tips(layout: Layout, team: Team) -> dict[AnyControl, Tip]:
    """For each icon and text control of which there is something to say."""
    tips: dict[AnyControl, Tip] = {}
    keys: Counter[str] = Counter()
    for icon in layout.icons:
        if tip := _icon_tip(icon, team):
            if icon.own and icon.own.tooltip:
                tip = msgspec.structs.replace(tip, tooltip=icon.own.tooltip, source="team-file", preselected=True)
            tips[icon] = _keyed(tip, icon.label or icon.name or tip.label, icon.layer, keys)
    for control in layout.controls:
        tips[control] = _keyed(_text_tip(control.label, control.context, team), control.label, control.layer, keys)
    return tips


def tip_for_layer(layout: Layout, layer: Layer, team: Team) -> Tip:
    """For any text layer, in the context that the design gives it."""
    label = " ".join(layer.text.split())
    if not label:
        raise InputError(f'The layer "{layer.name}" holds no text; select a text layer.')
    return _keyed(_text_tip(label, context_of_text(layer, layout), team), label, layer, Counter())


def _text_tip(label: str, context: Context, team: Team) -> Tip:
    return suggest(label, None, context.section, context.screen_title, context.nearby, team)


def _icon_tip(icon: PlacedIcon, team: Team) -> Tip | None:
    if icon.role == "decoration":
        return None
    layer, menu, screen, nearby = icon.layer, icon.context.section, icon.context.screen_title, icon.context.nearby
    if icon.role == "labelled" and icon.label:
        return suggest(icon.label, icon.name, menu, screen, nearby, team)
    title = attached_text(layer)[0]
    stated = _stated_function(icon, layer, title) if layer else None
    tip = None if layer and layer.marks.function else _tip_by_place(icon.context, team)
    if not tip and (name := stated or icon.name or title):
        tip = suggest("", name, menu, screen, nearby, team)
        is_sure = bool(stated) or (tip.preselected and icon.confidence >= SURE_OF_ICON)
        tip.preselected = is_sure and tip.note != NOT_AN_ENGLISH_SCREEN
    if tip and title and not is_sentence(title) and key_of(title) != key_of(tip.tooltip):
        # The label stays ours, so that the designer's title is learnt as an edit of it.
        own = suggest("", title, menu, screen, nearby, team)
        tip = msgspec.structs.replace(own, label=tip.label, tooltip=title, preselected=True)
    return tip


def _stated_function(icon: PlacedIcon, layer: Layer, title: str) -> str | None:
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


def _tip_by_place(context: Context, team: Team) -> Tip | None:
    chip, heading, screen = context.chip, context.heading, context.screen_title
    if chip is not None:
        infotip = f"Takes {chip or 'this choice'} out of the selection and leaves the rest in place."
        return suggest_named(f"Remove {chip}".strip(), infotip, context.section, screen, team)
    if heading is not None:
        return suggest_named("See all", f"Opens the full list for {heading or 'this section'}.", heading, screen, team)
    return None


def _keyed(tip: Tip, name: str, layer: Layer | None, taken: Counter[str]) -> Tip:
    """The layer's id tells twins apart, so a key survives when controls are added, moved or reworded."""
    parts = ["_".join(words_of(text.replace("'", ""))[:MAX_KEY_WORDS]) for text in (tip.screen, name)]
    parts.append(hashlib.sha256(layer.id.encode()).hexdigest()[:4] if layer and layer.id else "")
    key = ".".join(filter(None, parts)) or "control"
    taken[key] += 1
    return msgspec.structs.replace(tip, key=key if taken[key] == 1 else f"{key}.{taken[key]}")
