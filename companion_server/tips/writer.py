"""Writes a tooltip and an infotip for a label or an icon's name that comes without a design."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from companion_server.core.errors import InputError
from companion_server.layout.records import Context
from companion_server.results.tips import Tip
from companion_server.store.team import Team
from companion_server.text.placeholders import is_placeholder
from companion_server.text.words import words_of
from companion_server.tips.icon_tips import IconQuery, icon_tip
from companion_server.tips.label_tips import label_tip, query_of
from companion_server.tips.team_wording import with_team_wording

_DEFAULT_TEAM = Team()


def suggest(
    label: str = "",
    icon: str | None = None,
    menu: str = "",
    screen: str = "",
    nearby: Sequence[str] = (),
    team: Team = _DEFAULT_TEAM,
) -> Tip:
    """A tip for a label, an icon's name or both. `nearby` is the text around the control, the nearest first."""
    if not label.strip() and not icon:
        raise InputError("A tip needs a label or an icon's name.")
    context = Context(screen_title=screen, section=menu, nearby=tuple(nearby), beside=next(iter(nearby), ""))
    if icon and not says_something(label):
        tip, _ = icon_tip(IconQuery(name=icon, is_stated=True, context=context), team)
        return with_team_wording(placed(tip, context), team, [icon], is_icon=True)
    tip, _ = label_tip(label, dataclasses.replace(context, nearby=(*nearby, icon or "")), team)
    return with_team_wording(placed(tip, context), team)


def says_something(label: str) -> bool:
    """Whether the label, and not the icon beside it, names the control."""
    return bool(words_of(label)) and not is_placeholder(label)


def placed(tip: Tip, context: Context) -> Tip:
    query = query_of("", context)
    return replace(tip, menu=query.menu, screen=query.screen, beside=context.beside)
