"""Writes the tips for all the controls of a design."""

import dataclasses
import hashlib
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from companion_server.core.errors import InputError
from companion_server.core.scene import Layer
from companion_server.layout.functions import function_of_layer
from companion_server.layout.records import AnyControl, Context, Layout, PlacedIcon
from companion_server.layout.surroundings import context_of_text
from companion_server.layout.wrappers import attached_text
from companion_server.results.tips import Scope, Tip
from companion_server.store.team import Team
from companion_server.text.labels import is_sentence
from companion_server.text.words import key_of, words_of
from companion_server.tips.confidence import Evidence
from companion_server.tips.icon_texts import icon_texts
from companion_server.tips.icon_tips import IconQuery, icon_tip
from companion_server.tips.kinds import Kinds, LabelKind
from companion_server.tips.label_tips import label_tip, query_of
from companion_server.tips.readings import readings_of
from companion_server.tips.scopes import design_name
from companion_server.tips.sighting import Sightings, likeliest_control
from companion_server.tips.team_wording import alternatives_to, with_team_wording
from companion_server.tips.writer import placed, says_something
from companion_server.vision.vocabulary import names_by_alias, vocabulary

MAX_KEY_WORDS = 5


class Suggestion(NamedTuple):
    """Our own text for a control, before the team's."""

    tip: Tip
    evidence: Evidence
    is_icon: bool = False
    """Whether the control shows no label, so that the tooltip names it."""
    other_names: tuple[str, ...] = ()


def write_tips(layout: Layout, team: Team) -> dict[AnyControl, Tip]:
    """A tip for each icon and text control of which there is something to say."""
    keys: Counter[str] = Counter()
    return {
        control: _finished(ours, control.label or _name_of(control), control.layer, control.context, layout, team, keys)
        for control, ours in suggestions_in(layout, team)
    }


def suggestions_in(layout: Layout, team: Team) -> Iterator[tuple[AnyControl, Suggestion]]:
    kinds, sightings = Kinds(layout), Sightings(layout)
    for icon in layout.icons:
        if icon.role == "labelled" and icon.label and (says_something(icon.label) or not icon.name):
            context = dataclasses.replace(icon.context, nearby=(*icon.context.nearby, icon.name or ""), beside="")
            yield icon, _by_library(icon, _for_label(icon.label, context, kinds.of(icon), team))
        elif (icon.role != "decoration" or sightings.is_link(icon)) and (ours := _for_icon(icon, sightings, team)):
            yield icon, _by_library(icon, ours)
    for control in layout.controls:
        yield control, _for_label(control.label, control.context, kinds.of(control), team)


def tip_for_layer(layout: Layout, layer: Layer, team: Team) -> Tip:
    """A tip for any text layer, in the context that the design gives it."""
    label, context = " ".join(layer.text.split()), context_of_text(layer, layout)
    if not label:
        raise InputError(f'The layer "{layer.name}" holds no text; select a text layer.')
    ours = _for_label(label, context, Kinds(layout).of_text(layer), team)
    return _finished(ours, label, layer, context, layout, team, Counter())


def _name_of(control: AnyControl) -> str | None:
    return control.name if isinstance(control, PlacedIcon) else None


def _finished(
    ours: Suggestion,
    name: str | None,
    layer: Layer | None,
    context: Context,
    layout: Layout,
    team: Team,
    keys: Counter[str],
) -> Tip:
    tip = _keyed(placed(ours.tip, context), name or ours.tip.label, layer, keys)
    tip.design, tip.title = design_name(layout.scene.name), attached_text(layer)[0]
    if ours.is_icon:
        tip.scope = _scope_for_icon(tip)
    return with_team_wording(tip, team, ours.other_names, is_icon=ours.is_icon)


def _scope_for_icon(tip: Tip) -> Scope:
    """A cart or "Delete invoice" means the same wherever it stands, but any plus is "Add", whatever it adds."""
    words = words_of(tip.label)
    readings = readings_of(query_of(tip.label, Context()))
    if not (any(not one.thing for one in readings) or words[-1:] in (["options"], ["all"])):
        return "everywhere"
    return "beside" if tip.beside else "screen" if tip.screen else "design"


def _by_library(icon: PlacedIcon, ours: Suggestion) -> Suggestion:
    """The tooltip that the team file gives this icon of its library comes before ours."""
    if not (icon.own and icon.own.tooltip):
        return ours
    tip = msgspec.structs.replace(ours.tip, tooltip=icon.own.tooltip, source="team-file")
    if ours.is_icon:
        tip.confidence, tip.preselected, tip.note = 1.0, True, None
    return ours._replace(tip=tip, evidence={})


def _for_label(label: str, context: Context, kind: LabelKind, team: Team) -> Suggestion:
    return Suggestion(*label_tip(label, context, team, kind))


def _for_icon(icon: PlacedIcon, sightings: Sightings, team: Team) -> Suggestion | None:
    layer, title = icon.layer, attached_text(icon.layer)[0]
    stated = _stated_function(icon, layer, title) if layer else None
    name, sureness = stated or icon.name or title, icon.name_confidence
    if not name and (guess := likeliest_control(icon)):
        name, sureness = guess
    if not name:
        return None
    if icon.own and not (layer and layer.marks.function):
        stated, name = icon.name, icon.name or name
    # A layer called "close" on a chip, or a file called "list" in an editor, says no more than its drawing does.
    is_stated = bool(stated and (key_of(stated) not in icon_texts() or stated not in (icon.name, icon.drawing)))
    is_stated = is_stated or bool(layer and layer.marks.function)
    is_given = bool(icon.own or (layer and (layer.marks.function or layer.marks.name)))
    seen = {} if is_given else sightings.evidence_of(icon, sureness)
    asked = IconQuery(name=name, is_stated=is_stated, context=icon.context, company=sightings.company_of(icon))
    tip, evidence = icon_tip(asked, team, seen)
    other_names = (title, name, *tip.other_tooltips[:1])
    if title and not is_sentence(title):
        # The label stays ours, so that the designer's title is learnt as an edit of it.
        own, _ = icon_tip(IconQuery(name=title, is_stated=True, context=icon.context), team)
        own = tip if key_of(title) == key_of(tip.tooltip) else own
        others = alternatives_to(title, [tip.tooltip, *tip.other_tooltips])
        tip = msgspec.structs.replace(own, label=tip.label, tooltip=title, other_tooltips=others, source="design")
        tip.confidence, tip.preselected, tip.note, evidence = 1.0, True, None, {}
    return Suggestion(tip, evidence, True, other_names)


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


def _keyed(tip: Tip, name: str, layer: Layer | None, taken: Counter[str]) -> Tip:
    """The layer's id tells twins apart, so a key survives when controls are added, moved or reworded."""
    parts = ["_".join(words_of(text.replace("'", ""))[:MAX_KEY_WORDS]) for text in (tip.screen, name)]
    parts.append(hashlib.sha256(layer.id.encode()).hexdigest()[:4] if layer and layer.id else "")
    key = ".".join(filter(None, parts)) or "control"
    taken[key] += 1
    return msgspec.structs.replace(tip, key=key if taken[key] == 1 else f"{key}.{taken[key]}")
