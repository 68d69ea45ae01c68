"""Puts the team's own text before ours."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from companion_server.results.tips import PARTS, Part, Tip, TipSource, Wording
from companion_server.store.team import Team
from companion_server.text.labels import clean_label, label_key
from companion_server.tips import wording
from companion_server.tips.scopes import holds_at, narrowness, scope_of, subject_of

MAX_ALTERNATIVES = 5
NO_INFOTIP = "Your team gives this no infotip."


class _Said(NamedTuple):
    subject: Wording
    part: Part
    text: str
    source: TipSource
    name: int
    """Which of the control's names the text is kept under."""


def with_team_wording(tip: Tip, team: Team, other_names: Sequence[str] = (), *, is_icon: bool = False) -> Tip:
    """The team may also know the control by `other_names`, such as its icon's. `is_icon` when it shows no label."""
    names = {label_key(name): name for name in (tip.label, clean_label(tip.label), *other_names) if name}
    said = [one for place, name in enumerate(names.values()) for one in _said_of(name, place, team)]
    here = subject_of(tip)
    best = {part: one for part in PARTS if (one := _best(part, [one for one in said if holds_at(one.subject, here)]))}

    tooltip = best["tooltip"].text if "tooltip" in best else tip.tooltip
    # Our infotip explains our tooltip, so it goes when the team corrects a guess.
    ours = None if is_icon and best and not tip.preselected else tip.infotip
    infotip = best["infotip"].text or None if "infotip" in best else ours
    infotips = [one.text for one in said if one.part == "infotip" and holds_at(one.subject, here)]
    infotips += [*(one.text for one in wording.similar(tip.label, count=2)), tip.infotip or "", *tip.alternatives]
    tooltips = [*(one.text for one in said if one.part == "tooltip"), tip.tooltip, *tip.other_tooltips]
    tip = replace(
        tip,
        tooltip=tooltip,
        infotip=infotip,
        alternatives=alternatives_to(infotip, infotips),
        other_tooltips=alternatives_to(tooltip, tooltips),
        teams_parts=list(best),
    )
    if best:
        tip.scope = scope_of(max((one.subject for one in best.values()), key=narrowness))
    # What gets filled in is an icon's tooltip, or a text control's infotip.
    if deciding := best.get("infotip") or (best.get("tooltip") if is_icon or not infotip or tip.preselected else None):
        tip.confidence, tip.source, tip.preselected = 1.0, deciding.source, is_icon or bool(infotip)
        tip.note = None if deciding.text else NO_INFOTIP
        tip.familiar = tip.familiar and "infotip" not in best
    return tip


def alternatives_to(chosen: str | None, texts: Iterable[str]) -> list[str]:
    return [text for text in dict.fromkeys(texts) if text and text != chosen][:MAX_ALTERNATIVES]


def _said_of(name: str, place: int, team: Team) -> list[_Said]:
    stored = (_Said(one.subject, one.part, one.text, one.origin, place) for one in wording.find(name))
    in_file = team.wording_by_key.get(label_key(name), [])
    return [*stored, *(_Said(one, *text, "team-file", place) for one in in_file for text in one.texts.items())]


def _best(part: Part, holding: list[_Said]) -> _Said | None:
    """The narrowest wording, and of equals the first, which is the newest edit. An import yields to the team file."""
    rivals = [one for one in holding if one.part == part]
    if any(one.source == "team-file" for one in rivals):
        rivals = [one for one in rivals if one.source != "imported"]
    return max(rivals, key=lambda one: (-one.name, narrowness(one.subject)), default=None)
