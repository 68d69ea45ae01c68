"""Reads a label as a verb with an object, and picks the sense of the verb."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion_server.tips.casing import is_known
from companion_server.tips.index import Action
from companion_server.tips.lexicon import Kind, kind_of, singular_of
from companion_server.tips.phrases import NounPhrase, fill, noun_phrase
from companion_server.tips.query import Candidate, Query, between
from companion_server.tips.words import PREPOSITIONS, word_set, words_of

LISTED, SAME_HEAD, RELATED, ANY_OBJECT = 1.0, 0.92, 0.6, 0.55
"""How well an object fits a sense: in its list, with a head in its list, near one in WordNet, or in a general sense."""
UNRELATED_OBJECT, SAME_OBJECT, BEST_BY_MEANING = 0.35, 0.75, 0.7
CONTEXT_WEIGHT, TOPIC_WEIGHT = 0.45, 0.25
SYNONYM_COST = 0.12
CLEAR_LEAD = 0.15

_AFTERTHOUGHTS = word_set("now again here anyway")
_MAKING = word_set("add create make start insert")
# After a word that is a noun as well as a verb, these make a noun of the whole: "Print settings", "Order status".
_ATTRIBUTES = word_set(
    """area behavior behaviour color colour count date direction duration format frequency height history id interval
    length level limit list log manager method mode name number option order panel position preference property quality
    range rate result setting size speed status style summary time title tool type view width"""
)
_ALWAYS_VERBS = word_set(
    """add change check choose clear close copy create edit enter find get hide insert lock manage new next open pick
    previous remove reset restore save select set share show switch toggle update use view"""
)


@dataclass(frozen=True)
class Reading:
    """One way to split a label into a sense of a verb and its object."""

    row: int
    action: Action
    verb: tuple[str, ...]
    thing: NounPhrase | None
    rest: tuple[str, ...] = ()
    """Words that the sense knows nothing of, such as "from Google"."""
    by_synonym: bool = False


def action_candidates(query: Query, implied: NounPhrase | None = None) -> list[Candidate]:
    """`implied` is the object of a verb that stands alone."""
    readings = readings_of(query)
    scored = sorted(((*_score(query, one, implied), one) for one in readings), key=lambda item: -item[0])
    candidates = []
    for place, (score, confidence, reading) in enumerate(scored):
        if place:
            confidence = min(confidence, scored[0][1]) * (0.7 - 0.4 * between(scored[0][0] - score, 0, 0.6))
        elif not reading.action.general:
            rival = next((other for other, _, one in scored[1:] if not one.action.general), 0.0)
            confidence *= 0.75 + 0.25 * between(score - rival, 0, CLEAR_LEAD)
        for rank, text in enumerate(_sentences(reading, implied)):
            candidates.append(Candidate(text, confidence * (0.9 if rank else 1), reading.action.familiar))
    return candidates


def readings_of(query: Query) -> list[Reading]:
    """Those with the longest verb: "Sign up for news" is not about signing."""
    tokens = query.tokens
    if len(tokens) > 1 and tokens[-1] in _AFTERTHOUGHTS:
        tokens = tokens[:-1]
    if tokens and "-" in tokens[0]:
        joined = tokens[0].replace("-", "")
        tokens = [joined, *tokens[1:]] if joined in query.index.actions_by_word else tokens[0].split("-") + tokens[1:]
    readings = [
        reading
        for row in (query.index.actions_by_word.get(tokens[0].lower(), []) if tokens else [])
        for reading in _read_as(row, query.index.actions[row], tokens)
    ]
    longest = max((len(reading.verb) for reading in readings), default=0)
    return [reading for reading in readings if len(reading.verb) == longest]


def _read_as(row: int, action: Action, tokens: list[str]) -> Iterator[Reading]:
    lower = [token.lower() for token in tokens]
    for name in (action.verb, *action.synonyms):
        verb = words_of(name)
        particles = len(verb) - 1
        if verb[0] != lower[0]:
            continue
        # The particles follow the verb or its object: "Turn off Wi-Fi", "Turn Wi-Fi off", "Export table as PDF".
        at = next((at for at in range(1, len(lower) + 1) if lower[at : at + particles] == verb[1:]), None)
        if at is None:
            continue
        inside, after = tokens[1:at], tokens[at + particles :]
        if inside and (not noun_phrase(inside) or (after and verb[-1] not in PREPOSITIONS)):
            continue
        words = after or inside
        if verb[0] in _MAKING and "new" in words[:2] and words[-1] != "new":
            words = words[words.index("new") + 1 :]
        end = next((end for end, word in enumerate(words) if word in PREPOSITIONS), len(words))
        thing = noun_phrase(words[:end])
        if thing or not end:
            yield Reading(row, action, tuple(verb), thing, tuple(words[end:]), by_synonym=name != action.verb)


def _score(query: Query, reading: Reading, implied: NounPhrase | None) -> tuple[float, float]:
    """The reading's rank among the label's readings, and the confidence that it has if it comes first."""
    action, thing = reading.action, reading.thing or implied
    fit = _object_fit(query, action, thing) if thing else 0.0
    in_label = [token.lower() for token in query.tokens[1:] if not thing or singular_of(token) != thing.head]
    context = query.context_fit(action, in_label)
    topic = 0.0
    if query.has_context and not action.general and context < 0.6:
        topic = query.topic_fit(query.index.embeddings.action_topics.rows[reading.row])
    support = max(context, 0.8 * topic)
    at_home = not (action.context or query.index.domains[action.domain])
    if action.general:
        score = max(ANY_OBJECT, 0.9 * fit) + (CONTEXT_WEIGHT * context if fit >= SAME_HEAD else 0)
        confidence = 0.92 if fit >= SAME_HEAD or not thing else 0.82
    else:
        score = fit + CONTEXT_WEIGHT * context + TOPIC_WEIGHT * max(topic, context) + (0.05 if at_home else 0)
        if not thing:
            score += 0.2
            confidence = 0.75 if at_home else 0.45 + 0.5 * support
        elif fit >= SAME_HEAD:
            confidence = 0.85 + 0.12 * support
        else:
            confidence = 0.25 + 0.45 * fit + 0.45 * support
    if reading.by_synonym:
        score, confidence = score - SYNONYM_COST, confidence * (1 if fit >= SAME_HEAD else 0.92)
    return score, min(confidence, 0.97) * _trust_in_reading(reading, fit, query.label)


def _trust_in_reading(reading: Reading, fit: float, label: str) -> float:
    """Less than 1 where the label may not be this verb with this object at all."""
    verb, thing = reading.verb[0], reading.thing
    if reading.rest:
        return 0.75 if thing and fit >= SAME_HEAD and not reading.action.general else 0.55
    may_be_noun = len(reading.verb) == 1 and kind_of(verb) & Kind.NOUN and verb not in _ALWAYS_VERBS
    if not thing:
        return 0.8 if may_be_noun and kind_of(verb) & Kind.MOSTLY_NOUN and reading.by_synonym else 1
    if may_be_noun and fit < SAME_HEAD and not thing.determiner:
        if thing.head in _ATTRIBUTES:
            return 0.3
        if kind_of(verb) & Kind.MOSTLY_NOUN:
            return 0.8
    return 0.8 if thing.head.islower() and not all(map(is_known, thing.head.split("-"))) else 1


def _object_fit(query: Query, action: Action, thing: NounPhrase) -> float:
    index = query.index
    if listed := listed_fit(action, thing):
        return listed
    if action.general or not action.objects:
        return 0.0
    if thing.named and any(kind_of(name) & Kind.PERSON for name in action.objects):
        return RELATED
    fit = 0.0
    if query.stages.wordnet and not set(index.related_to(thing.head)).isdisjoint(map(index.stem, action.objects)):
        fit = RELATED
    if (vector := query.embedded(thing.as_one().text)) is not None:
        rows = [index.embeddings.object_rows[name.lower()] for name in action.objects]
        closest = float((index.embeddings.objects.rows[rows] @ vector).max())
        by_meaning = BEST_BY_MEANING * between(closest, UNRELATED_OBJECT, SAME_OBJECT)
        fit = (fit + by_meaning) / 2 + 0.1 if fit > by_meaning else by_meaning
    return fit


def listed_fit(action: Action, thing: NounPhrase) -> float:
    """0 unless the sense lists this object, or the end of it."""
    whole = _singular_words(" ".join((*thing.modifiers, thing.head)))
    listed = [_singular_words(name) for name in action.objects]
    if whole in listed or _singular_words(thing.text) in listed:
        return LISTED
    return SAME_HEAD if any(whole[-len(words) :] == words for words in listed) else 0.0


def _singular_words(text: str) -> list[str]:
    return [singular_of(word) for word in words_of(text)]


def _sentences(reading: Reading, implied: NounPhrase | None) -> list[str]:
    action, thing = reading.action, reading.thing or implied
    if not thing:
        return [action.alone] if action.alone else [sentence for sentence in action.says if "{" not in sentence]
    if thing.named and action.objects and all(kind_of(name) & Kind.PERSON for name in action.objects[:2]):
        thing = replace(thing, person=True)
    filled = [text for sentence in action.says if (text := fill(sentence, thing))]
    return filled or ([action.alone] if action.alone and not reading.thing else [])
