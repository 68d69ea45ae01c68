"""Writes a control's tooltip and infotip: from the team's wording first, then from the library."""

from collections.abc import Sequence
from dataclasses import replace

from companion_server.core.errors import InputError
from companion_server.results.tips import Tip, TipSource, Wording
from companion_server.store.team import Team
from companion_server.text.labels import clean_label, is_placeholder, without_particulars
from companion_server.text.words import key_of, words_of
from companion_server.tips import wording
from companion_server.tips.actions import action_candidates
from companion_server.tips.casing import sentence_case, title_case
from companion_server.tips.entries import named_candidates, similar_candidates
from companion_server.tips.glosses import gloss_candidates
from companion_server.tips.index import IconText, shipped_index
from companion_server.tips.objects import implied_object
from companion_server.tips.patterns import pattern_candidates
from companion_server.tips.phrases import NounPhrase, fill, is_english
from companion_server.tips.query import (
    PRESELECTED,
    SETTLED,
    TRUSTWORTHY,
    WORTH_OFFERING,
    Candidate,
    Query,
    candidates_of,
)
from companion_server.tips.readings import readings_of

BY_PLACE, BY_ICON = 0.9, 0.85
MAX_ALTERNATIVES = 5
MAX_LABEL_WORDS = 8
ENOUGH_FOR_LANGUAGE = 3

NOT_ENGLISH = "This does not read as English, so it is left alone."
NOT_AN_ENGLISH_SCREEN = "The text around this icon does not read as English, so translate the tooltip first."
PLACEHOLDER = "This is placeholder text; write the real label first."
FAMILIAR = "People know this control, so it needs no infotip."
NOTHING_TO_SAY = "There is nothing trustworthy to add to this label."

_DEFAULT_TEAM = Team()


def suggest(
    label: str = "",
    icon: str | None = None,
    menu: str = "",
    screen: str = "",
    nearby: Sequence[str] = (),
    team: Team = _DEFAULT_TEAM,
) -> Tip:
    """For a label, an icon's name or both. `nearby` is the text around the control, the nearest first."""
    if not label.strip() and not icon:
        raise InputError("A tip needs a label or an icon's name.")
    menu, screen = (text if not is_placeholder(text) else "" for text in (menu, screen))
    query = Query(clean_label(label), menu, screen, [text for text in nearby if not is_placeholder(text)])
    if icon and (not words_of(label) or is_placeholder(label)):
        return _with_team_wording(_icon_tip(icon, query, team), team, also=icon)
    return _with_team_wording(_label_tip(label, icon, query, team), team)


def suggest_named(name: str, infotip: str, menu: str, screen: str, team: Team) -> Tip:
    """For an icon whose place in the design says what it does."""
    tip = Tip(label=name, tooltip=_styled(name, team), infotip=None, confidence=0, source="library")
    _choose(tip, [Candidate(infotip, BY_PLACE)], team)
    tip.menu, tip.screen, tip.preselected = menu, screen, True
    return _with_team_wording(tip, team)


def warm_up() -> None:
    """Loads what the first tip would wait for."""
    _label_tip("Archive shipment", None, Query("Archive shipment", screen="Orders"), _DEFAULT_TEAM)


def _label_tip(label: str, icon: str | None, query: Query, team: Team) -> Tip:
    tip = Tip(label=label, tooltip=query.label, infotip=None, confidence=0, source="label")
    tip.menu, tip.screen = query.menu, query.screen
    if is_placeholder(label) and not named_candidates(query):
        tip.note = PLACEHOLDER
    elif not _reads_as_english(query):
        tip.note = NOT_ENGLISH
    else:
        if icon:
            query = replace(query, nearby=[*query.nearby, icon])
        implied = implied_object(query) if len(query.tokens) == 1 else None
        if implied:
            tip.tooltip = _within(team, f"{sentence_case(query.label)} {implied.text}", query.label)
        tip.tooltip = _styled(tip.tooltip, team)
        _choose(tip, _candidates(replace(query, label=without_particulars(query.label)), implied), team)
        tip.preselected = tip.confidence >= PRESELECTED and not tip.familiar
    return tip


def _icon_tip(icon: str, query: Query, team: Team) -> Tip:
    name = key_of(icon)
    function = team.meanings.get(name, icon.replace("_", " "))
    text = shipped_index().icons.get(key_of(function))
    query = replace(query, label=text.tooltip if text else sentence_case(function))
    implied = implied_object(query) if text is None or text.with_object else None
    tooltip = query.label
    if implied:
        tooltip = _within(team, fill(text.with_object, implied) if text else f"{tooltip} {implied.text}", tooltip)
    tip = Tip(label=tooltip, tooltip=_styled(tooltip, team), infotip=None, confidence=0, source="label")
    tip.menu, tip.screen = query.menu, query.screen
    _choose(tip, _icon_candidates(text, query, implied), team)
    tip.preselected = bool(text) or name in team.meanings
    if tip.preselected and tip.infotip and tip.confidence < PRESELECTED:
        # The infotip would be filled in along with the tooltip.
        tip.alternatives, tip.infotip = [tip.infotip, *tip.alternatives][:MAX_ALTERNATIVES], None
    if text:
        tip.source, tip.familiar = "library", text.familiar
        tip.note = FAMILIAR if text.familiar else None
    # Words with a capital may be names, which say nothing of the language.
    around = [word for word in " ".join((query.menu, query.screen, *query.nearby)).split() if word.islower()]
    if len(around) >= ENOUGH_FOR_LANGUAGE and not is_english(words_of(" ".join(around))):
        tip.preselected, tip.note = False, NOT_AN_ENGLISH_SCREEN
    return tip


def _icon_candidates(text: IconText | None, query: Query, implied: NounPhrase | None) -> list[Candidate]:
    if not text:
        return _candidates(query, implied)
    filled = (fill(sentence, implied) if implied else None if "{" in sentence else sentence for sentence in text.says)
    own = candidates_of([sentence for sentence in filled if sentence], BY_ICON)
    return own + action_candidates(query, implied) if implied else own


def _candidates(query: Query, implied: NounPhrase | None) -> list[Candidate]:
    if len(query.tokens) > MAX_LABEL_WORDS:
        return []
    named = named_candidates(query)
    is_settled = named and named[0].confidence >= SETTLED and not _is_bare_verb(query)
    # A sentence that was written for this very label says more than one with a slot.
    ceiling = named[0].confidence - 0.01 if is_settled else 1.0
    found = [*action_candidates(query, implied), *pattern_candidates(query), *gloss_candidates(query)]
    read = [one._replace(confidence=min(one.confidence, ceiling)) for one in found]
    if any(candidate.confidence >= SETTLED for candidate in (*named, *read)):
        return named + read
    return named + read + similar_candidates(query)


def _is_bare_verb(query: Query) -> bool:
    """Such as "Check out", whose sense rests on the screen even though the library has an entry for it."""
    bare = (one.action for one in readings_of(query) if not (one.thing or one.rest))
    return len(query.tokens) == 1 or any(action.context for action in bare)


def _choose(tip: Tip, candidates: list[Candidate], team: Team) -> None:
    usable = [one for one in candidates if one.confidence >= WORTH_OFFERING and len(one.text) <= team.max_length]
    usable.sort(key=lambda one: -one.confidence)
    if usable and usable[0].confidence >= TRUSTWORTHY:
        tip.infotip, tip.confidence, tip.source = usable[0].text, round(usable[0].confidence, 2), "library"
        tip.familiar = usable[0].familiar
    tip.alternatives = _alternatives([one.text for one in usable], tip.infotip)
    tip.note = FAMILIAR if tip.familiar else None if tip.infotip else NOTHING_TO_SAY


def _alternatives(texts: list[str], chosen: str | None) -> list[str]:
    return [text for text in dict.fromkeys(texts) if text and text != chosen][:MAX_ALTERNATIVES]


def _reads_as_english(query: Query) -> bool:
    words = words_of(query.label)
    if is_english(words):
        return True
    # "Call Priyanka" is English, and "Open bestand" in the menu "Bewerken" is not.
    names = all(not token.islower() for token in query.tokens[1:])
    return bool(readings_of(query)) and (names or is_english(words_of(f"{query.menu} {query.screen}")))


def _within(team: Team, longer: str | None, shorter: str) -> str:
    return longer if longer and len(longer) <= team.max_length else shorter


def _styled(tooltip: str, team: Team) -> str:
    if team.capitalisation == "title":
        return title_case(tooltip)
    return sentence_case(tooltip) if team.capitalisation or tooltip.isupper() else tooltip


def _with_team_wording(tip: Tip, team: Team, also: str | None = None) -> Tip:
    """Puts the team's text first. `also` is another name under which the team may know the control."""
    found = [one for name in (tip.label, also) if name for one in _wording_for(name, tip.menu, tip.screen, team)]
    found.sort(key=lambda one: (one[1] == "imported", not one[0].screen, not one[0].menu, one[1] != "accepted"))
    ours = [tip.infotip or "", *tip.alternatives]
    theirs = [stored.wording.infotip for stored in wording.similar(tip.label, count=2)]
    for text, source in reversed(found):
        tip.tooltip, tip.infotip = text.tooltip or tip.tooltip, text.infotip or tip.infotip
        if text.infotip or tip.preselected or not tip.infotip or also:
            tip.confidence, tip.source, tip.preselected, tip.note = 1.0, source, True, None
            tip.familiar = tip.familiar and not text.infotip
    tip.alternatives = _alternatives([*(text.infotip for text, _ in found), *theirs, *ours], tip.infotip)
    return tip


def _wording_for(label: str, menu: str, screen: str, team: Team) -> list[tuple[Wording, TipSource]]:
    in_file = [
        text
        for text in team.wording_by_key.get(key_of(clean_label(label)), [])
        if key_of(text.menu) in ("", key_of(menu)) and key_of(text.screen) in ("", key_of(screen))
    ]
    return [*((text, "team-file") for text in in_file), *wording.find(label, menu, screen)]
