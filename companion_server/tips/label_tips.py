"""Finds the infotip for a control's label in the library."""

from dataclasses import replace

import msgspec

from companion_server.layout.records import Context
from companion_server.results.tips import Tip
from companion_server.store.team import Team
from companion_server.text.labels import clean_label, without_particulars
from companion_server.text.placeholders import is_placeholder
from companion_server.text.words import words_of
from companion_server.tips.actions import action_candidates
from companion_server.tips.casing import sentence_case, title_case
from companion_server.tips.confidence import Evidence, fit_for
from companion_server.tips.entries import named_candidates, similar_candidates
from companion_server.tips.glosses import gloss_candidates
from companion_server.tips.infotip_evidence import evidence_for
from companion_server.tips.kinds import ACTING, LabelKind
from companion_server.tips.known import known_or
from companion_server.tips.objects import implied_object
from companion_server.tips.patterns import pattern_candidates
from companion_server.tips.phrases import NounPhrase, is_english
from companion_server.tips.query import OF_A_VERB, SETTLED, TRUSTWORTHY, WORTH_OFFERING, Query, ScoredSentence
from companion_server.tips.readings import readings_of
from companion_server.tips.substance import adds_something
from companion_server.tips.team_wording import alternatives_to

MAX_LABEL_WORDS = 8

NOT_ENGLISH = "This does not read as English, so it is left alone."
PLACEHOLDER = "This is placeholder text; write the real label first."
CONTENT = "This is the name or the state of an item, so it needs no infotip."
FAMILIAR = "People know this control, so it needs no infotip."
NOTHING_TO_SAY = "There is nothing trustworthy to add to this label."


def query_of(label: str, context: Context) -> Query:
    menu, screen = (text if not is_placeholder(text) else "" for text in (context.section, context.screen_title))
    nearby = [text for text in context.nearby if not is_placeholder(text)]
    return Query(clean_label(label), menu, screen, nearby, context.beside if context.beside in nearby else "")


def label_tip(label: str, context: Context, team: Team, kind: LabelKind = "command") -> tuple[Tip, Evidence]:
    """The label's tip, with the evidence for its infotip."""
    return known_or(lambda style: _label_tip(label, context, style, kind), team, label, context, kind)


def _label_tip(label: str, context: Context, team: Team, kind: LabelKind) -> tuple[Tip, Evidence]:
    query = query_of(label, context)
    tip = Tip(label=label, tooltip=query.label, infotip=None, confidence=0, source="label")
    if note := _why_left_alone(query, kind):
        return msgspec.structs.replace(tip, note=note), {}
    implied = implied_object(query) if len(query.tokens) == 1 and kind in ACTING else None
    longer = implied and f"{sentence_case(query.label)} {implied.text}"
    tip.tooltip = styled(longer if longer and len(longer) <= team.max_length else query.label, team)
    tip.scope = "screen" if implied else "everywhere"

    query = replace(query, label=without_particulars(query.label))
    tip, best = with_infotip(tip, [_as_kind(one, kind) for one in candidates_for(query, implied)], team)
    if not best:
        return msgspec.structs.replace(tip, note=NOTHING_TO_SAY), {}
    evidence, fit = evidence_for(best, query, implied, kind), fit_for("infotip")
    tip.confidence, tip.source, tip.note = fit.probability(evidence), "library", FAMILIAR if tip.familiar else None
    tip.preselected = tip.confidence >= fit.preselected and not tip.familiar
    return tip, evidence


def candidates_for(query: Query, implied: NounPhrase | None) -> list[ScoredSentence]:
    if len(query.tokens) > MAX_LABEL_WORDS:
        return []
    named = named_candidates(query)
    is_settled = named and named[0].score >= SETTLED and not _is_bare_verb(query)
    # A sentence that was written for this very label says more than one with a slot.
    ceiling = named[0].score if is_settled else 1.0
    found = [*action_candidates(query, implied), *pattern_candidates(query), *gloss_candidates(query)]
    read = [one._replace(score=min(one.score, ceiling)) for one in found]
    if any(candidate.score >= SETTLED for candidate in (*named, *read)):
        return named + read
    return named + read + similar_candidates(query)


def with_infotip(tip: Tip, candidates: list[ScoredSentence], team: Team) -> tuple[Tip, ScoredSentence | None]:
    """The tip with the best candidate as its infotip, and that candidate, if any was good enough."""
    ranked = [
        one
        for one in sorted(candidates, key=lambda one: -one.score)
        if one.score >= WORTH_OFFERING and len(one.text) <= team.max_length
    ]
    usable = [one for one in ranked if adds_something(one.text, tip.tooltip)]
    # Where the best sense has nothing to say, a worse one is no more likely for that.
    best = usable[0] if usable and usable[0] is ranked[0] and usable[0].score >= TRUSTWORTHY else None
    infotip = best.text if best else None
    others = alternatives_to(infotip, (one.text for one in usable))
    familiar = bool(best and best.sense and best.sense.familiar)
    return msgspec.structs.replace(tip, infotip=infotip, alternatives=others, familiar=familiar), best


def styled(tooltip: str, team: Team) -> str:
    if team.capitalisation == "title":
        return title_case(tooltip)
    return sentence_case(tooltip) if team.capitalisation or tooltip.isupper() else tooltip


def _as_kind(candidate: ScoredSentence, kind: LabelKind) -> ScoredSentence:
    """A checkbox does nothing when it is clicked, and "Schedule" in a navigation bar is a page."""
    if candidate.basis not in OF_A_VERB or kind in ACTING:
        return candidate
    if kind == "setting":
        return candidate._replace(text=f"While on, {candidate.text[0].lower()}{candidate.text[1:]}")
    return candidate._replace(score=0.9 * candidate.score)


def _why_left_alone(query: Query, kind: LabelKind) -> str | None:
    if is_placeholder(query.label) and (kind == "setting" or not named_candidates(query)):
        return PLACEHOLDER
    return CONTENT if kind == "content" else None if _reads_as_english(query) else NOT_ENGLISH


def _is_bare_verb(query: Query) -> bool:
    """Whether the label is a verb alone, such as "Check out", whose sense rests on the screen, entry or not."""
    bare = (one.action for one in readings_of(query) if not (one.thing or one.rest))
    return len(query.tokens) == 1 or any(action.context for action in bare)


def _reads_as_english(query: Query) -> bool:
    if is_english(words_of(query.label)):
        return True
    # "Call Priyanka" is English, and "Open bestand" in the menu "Bewerken" is not.
    names = all(not token.islower() for token in query.tokens[1:])
    return bool(readings_of(query)) and (names or is_english(words_of(f"{query.menu} {query.screen}")))
