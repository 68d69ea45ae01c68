"""Names a control that shows only an icon."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from companion_server.layout.records import Context
from companion_server.results.tips import Tip
from companion_server.store.team import Team
from companion_server.text.lexicon import singular_of
from companion_server.text.words import key_of, words_of
from companion_server.tips.actions import action_candidates
from companion_server.tips.casing import sentence_case
from companion_server.tips.confidence import IS_RIGHT, Evidence, fit_for
from companion_server.tips.icon_texts import IconText, NameInUse, icon_texts, usage
from companion_server.tips.index import entry_key
from companion_server.tips.infotip_evidence import evidence_for
from companion_server.tips.known import known_or
from companion_server.tips.label_tips import FAMILIAR, candidates_for, query_of, styled, with_infotip
from companion_server.tips.objects import implied_object
from companion_server.tips.phrases import NounPhrase, fill, is_english
from companion_server.tips.places import tooltip_in_place, usual_company
from companion_server.tips.query import Query, candidates_of
from companion_server.tips.team_wording import alternatives_to

ENOUGH_FOR_LANGUAGE = 3
LEAST_COMPANY = 2
USUAL_SHARE = 0.45
"""The share of the products that use an icon from which their name for it replaces ours."""
OWN_SENTENCE = 0.85
ONLY_PICTURES = "only pictures"

NOT_AN_ENGLISH_SCREEN = "The text around this icon does not read as English, so translate the tooltip first."
UNSURE = "This is a guess from the drawing. Read it before you use it."

Ground = Literal["stated", "place", "company", "usage", "table", "name"]
"""What a tooltip rests on."""


@dataclass(frozen=True, kw_only=True)
class IconQuery:
    name: str
    """The icon's name, or the function that the design states for it."""
    is_stated: bool = False
    context: Context = field(default_factory=Context)
    company: Collection[str] = ()
    """The names of the other icons in its row."""


class IconTooltip(NamedTuple):
    tooltip: str
    ground: Ground
    text: IconText | None
    """The entry whose infotips hold for this tooltip."""
    thing: NounPhrase | None = None


def icon_tip(icon: IconQuery, team: Team, seen: Evidence | None = None) -> tuple[Tip, Evidence]:
    """The icon's tip, with the evidence for its tooltip.

    `seen` speaks for and against its being this icon, and a control. There is none when a person has said so.
    """
    tip, of_text = known_or(lambda style: _icon_tip(icon, style), team, icon)
    evidence, fit = {**of_text, **(seen or {})}, fit_for("tooltip")
    if seen:
        tip.confidence = fit.probability(evidence)
    else:
        tip.confidence = round(fit.conditions[IS_RIGHT].probability(evidence), 3) if of_text[ONLY_PICTURES] else 1.0
    tip.preselected = tip.confidence >= fit.preselected and tip.note != NOT_AN_ENGLISH_SCREEN
    tip.note = tip.note or (UNSURE if not tip.preselected else FAMILIAR if tip.familiar else None)
    return tip, evidence


def _icon_tip(icon: IconQuery, team: Team) -> tuple[Tip, Evidence]:
    query, naming = query_of("", icon.context), naming_of(icon, team)
    query.label = naming.text.tooltip if naming.text else naming.tooltip
    tooltip = styled(naming.tooltip, team)
    tip = Tip(label=naming.tooltip, tooltip=tooltip, infotip=None, confidence=0, source="library")
    tip = _with_infotip(tip, naming, query, team)
    tip.source = (
        "usage" if naming.ground in ("company", "usage") else "library" if naming.text or tip.infotip else "label"
    )
    plain = icon_texts().get(key_of(icon.name))
    others = [plain.tooltip if plain else "", *(use.label for use in _uses_of(icon.name))]
    tip.other_tooltips = alternatives_to(tooltip, (styled(other, team) for other in others))
    # Words with a capital may be names, which say nothing of the language.
    around = [word for word in " ".join((query.menu, query.screen, *query.nearby)).split() if word.islower()]
    if len(around) >= ENOUGH_FOR_LANGUAGE and not is_english(words_of(" ".join(around))):
        tip.note = NOT_AN_ENGLISH_SCREEN
    return tip, _evidence_for(icon, naming)


def naming_of(icon: IconQuery, team: Team) -> IconTooltip:
    """What the team or the design says comes first, then the icon's place, then what products call it."""
    name, context = key_of(icon.name), icon.context
    if name in team.meanings or icon.is_stated:
        return _by_table(team.meanings.get(name, icon.name), "stated", context, team)
    if context.chip is not None:
        return IconTooltip(f"Remove {context.chip}".strip(), "place", None)
    if context.heading is not None and "back" not in icon.company:
        return IconTooltip("See all", "place", None)
    if tooltip := tooltip_in_place(name, icon.company, context):
        return _by_table(tooltip, "place", context, team)
    if tooltip := _by_company(name, icon.company):
        return _by_table(tooltip, "company", context, team)
    uses = _uses_of(name)
    if uses and uses[0].products >= USUAL_SHARE * usage()[name].products and not _is_ours(uses[0], name):
        return _by_table(uses[0].label, "usage", context, team)
    return _by_table(name, "table" if name in icon_texts() else "name", context, team, by_name=True)


def _by_table(words: str, ground: Ground, context: Context, team: Team, *, by_name: bool = False) -> IconTooltip:
    """Names the icon by our table, with the object that the screen supplies. A finished tooltip stays as it is."""
    text = icon_texts().get(key_of(words))
    if text and not by_name and ground != "stated" and key_of(text.tooltip) != key_of(words):
        text = None
    plain = text.tooltip if text else sentence_case(words.replace("_", " "))
    takes_object = text.with_object if text else ground == "stated"
    thing = _object_of(plain, ground, context) if takes_object else None
    longer = thing and (fill(text.with_object, thing) if text else f"{plain} {thing.text}")
    return IconTooltip(longer if longer and len(longer) <= team.max_length else plain, ground, text, thing)


def _object_of(verb: str, ground: Ground, context: Context) -> NounPhrase | None:
    """An icon that we named takes only a title that names things, whole: "Invoices", not "Quarterly sales".

    A title in the singular, such as "History", is as often a panel's name.
    """
    if ground == "stated":
        return implied_object(query_of(verb, context))
    thing = implied_object(query_of(verb, Context(screen_title=context.screen_title)))
    is_whole = thing and entry_key(thing.text) == entry_key(context.screen_title.removeprefix("All "))
    is_plural = any(singular_of(word) != word for word in words_of(context.screen_title)[-1:])
    return thing if thing and is_whole and is_plural and len(thing.modifiers) <= 1 else None


def _uses_of(name: str) -> list[NameInUse]:
    found = usage().get(key_of(name))
    return found.uses if found else []


def _is_ours(use: NameInUse, name: str) -> bool:
    """Whether the products only word our own name otherwise, as "Log out" does "Sign out"."""
    text = icon_texts().get(name)
    return bool(text and {*words_of(use.label)} & {*words_of(text.tooltip), *words_of(name)})


def _by_company(name: str, company: Collection[str]) -> str | None:
    """The name that most products give the icon beside these others, where that is not ours anyway."""
    met = [(use, [use.beside[other] for other in set(company) if other in use.beside]) for use in _uses_of(name)]
    use, votes = max(met, key=lambda one: sum(one[1]), default=(None, []))
    return use.label if use and len(votes) >= LEAST_COMPANY and not _is_ours(use, name) else None


def _evidence_for(icon: IconQuery, naming: IconTooltip) -> Evidence:
    name, ground = key_of(icon.name), naming.ground
    text = icon_texts().get(name)
    return {
        ONLY_PICTURES: ground in ("table", "name") and (not text or text.pictures),
        "conventional": bool(text and text.plain),
        "by place": ground in ("place", "stated"),
        "in its usual company": min(usual_company(name, icon.company), 3) / 2,
        "about one of the title's things": bool(naming.thing and not naming.thing.plural),
        f"text: {name} as {naming.text.tooltip if naming.text else naming.tooltip.split()[0]}": 1,
    }


def _with_infotip(tip: Tip, naming: IconTooltip, query: Query, team: Team) -> Tip:
    """An infotip is filled in along with the tooltip, so a doubtful one is only offered."""
    text, thing = naming.text, naming.thing
    if text:
        filled = (fill(sentence, thing) if thing else None if "{" in sentence else sentence for sentence in text.says)
        own = candidates_of([sentence for sentence in filled if sentence], OWN_SENTENCE, "entry")
        candidates = own + action_candidates(query, thing) if thing else own
    else:
        candidates = candidates_for(query, thing)
    tip, best = with_infotip(tip, candidates, team)
    tip.familiar = tip.familiar or bool(text and text.familiar)
    fit = fit_for("infotip")
    is_sure = best and (
        best.score == OWN_SENTENCE or fit.probability(evidence_for(best, query, thing)) >= fit.preselected
    )
    if tip.infotip and (tip.familiar or not is_sure):
        tip.alternatives, tip.infotip = alternatives_to(None, [tip.infotip, *tip.alternatives]), None
    return tip
