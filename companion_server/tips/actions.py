"""Picks the sense of a label's verb, by its object and its context.

Each sense gets a score for how well it fits the control. A verb's general sense says little, so a particular sense
that earns as much as `GENERAL` comes first, unless the general one lists the object.
"""

from dataclasses import replace
from heapq import nlargest
from typing import NamedTuple

from companion_server.core.remembering import remembered
from companion_server.text.lexicon import Kind, kind_of, singular_of
from companion_server.text.words import DETERMINERS, PREPOSITIONS, word_set, words_of
from companion_server.tips.casing import is_known
from companion_server.tips.index import Action, entry_key
from companion_server.tips.phrases import NounPhrase
from companion_server.tips.query import WORTH_OFFERING, Basis, Query, ScoredSentence, between, candidates_of
from companion_server.tips.readings import ALWAYS_VERBS, VerbReading, readings_of
from companion_server.tips.sentences import acts_on_people, sentences_of, speaks_of_object

GENERAL, GENERAL_BY_GUESS = 0.8, 0.72
ENDS_AS_LISTED = 0.84
LISTED, SAME_HEAD, RELATED, BEST_BY_MEANING = 1.0, 0.9, 0.6, 0.8
"""How well an object fits a sense: in its list, ending in one that is, near one in WordNet, or near one in meaning."""
UNRELATED_OBJECT, SAME_OBJECT = 0.35, 0.75
"""Cosines between two objects."""
SYNONYM_COST = 0.02
IMPLIED_COST = 0.08
IN_ITS_DOMAIN = 0.4
"""The context fit that one of a domain's words gives."""
CLEAR_LEAD = 0.04


# After a word that is a noun as well as a verb, these make a noun of the whole: "Order status", "Print settings".
_ATTRIBUTES = word_set(
    """address addresses angle area bar behavior behaviour box color colour count date depth details direction duration
    engine factor field format frequency height history id info interval length level limit list log logic manager
    margin method mode name number offset opacity options order panel position preferences prefix properties quality
    radius range rate results settings size speed status strength string style suffix summary template term terms
    threshold time timeout title tool tools type unit view weight width"""
)
# But "Archive order" and "Duplicate template" are commands.
_ALSO_THINGS = word_set("address field list log order summary template view")
_HANDLING = word_set("archive cancel delete download duplicate export import pin send upload")
EVERYDAY_VERBS = ALWAYS_VERBS | word_set(
    "allow apply cancel delete disable download enable export import print report request send stop upload"
)
_ONE_SENSE_IN_SOFTWARE = word_set(
    """activate adjust approve collapse confirm cut decline decrease duplicate exclude expand filter flag follow ignore
    include increase move paste pin rate refresh repeat replace restore resume review search sort star submit turn"""
)
_SHIFTING_SENSE = word_set("apply check close maximize minimize")
_SELDOM_PEOPLE = word_set("agent consumer observer producer publisher runner tenant worker")
_AS_A_STATE = word_set("mark set use")
_FORMATS = word_set(
    """archive attachment audio bitmap chart code document email file formula graphic grid icon image link list markdown
    object path picture shape spreadsheet table text tree value vector video zip"""
)
_OFTEN_NOUNS = word_set(
    """comment contact debug display draft email filter format group label link log message order phone post record
    scale search smooth tag"""
)
_TRANSFERS = word_set("download export import load restore save sync upload")


class Scored(NamedTuple):
    reading: VerbReading
    score: float


def action_candidates(query: Query, implied: NounPhrase | None = None) -> list[ScoredSentence]:
    """The sentences of the senses of the label's verb. `implied` is the object of a verb that stands alone."""
    return [
        candidate
        for reading, score in ranked_readings(query, implied)
        if score >= WORTH_OFFERING
        for candidate in candidates_of(
            sentences_of(query, reading, implied), score, _basis_of(reading, implied), reading.action
        )
    ]


def _basis_of(reading: VerbReading, implied: NounPhrase | None) -> Basis:
    thing = reading.thing or implied
    if not thing:
        return "bare verb"
    return (
        "listed object" if listed_fit(reading.action, thing) else "general" if reading.action.general else "near object"
    )


def ranked_readings(query: Query, implied: NounPhrase | None = None) -> list[Scored]:
    only_sense = len(readings_of(query)) == 1
    if implied:
        query = replace(query, implied=implied.text)
    readings = [one for one in readings_of(query) if one.thing or implied or _may_stand_alone(query, one)]
    listing = [one for one in readings if (thing := one.thing or implied) and listed_fit(one.action, thing)]
    if any(not one.action.general and not one.action.context for one in listing):
        readings = [one for one in readings if one.action.general or one in listing or query.context_fit(one.action)]
    scored = [
        Scored(reading, _score_of(query, reading, reading.thing or implied, only_sense=only_sense))
        for reading in readings
    ]
    bound = [
        one for one in scored if not (one.reading.action.general or query.index.holds_everywhere(one.reading.action))
    ]
    bound.sort(key=lambda one: one.score)
    best_by_domain = {one.reading.action.domain: one.score for one in bound}
    if len(best_by_domain) > 1:
        # The senses of two domains that fit as well cannot both be right.
        first, second = nlargest(2, best_by_domain.values())
        doubt = 0.15 * (1 - between(first - second, 0, CLEAR_LEAD))
        scored = [one._replace(score=one.score - doubt) if one in bound else one for one in scored]

    def rank(one: Scored) -> tuple[float, bool, bool, bool]:
        action, is_listed = one.reading.action, one.reading in listing
        return -one.score, not is_listed, action.general, not query.index.holds_everywhere(action)

    return sorted(scored, key=rank)


def _may_stand_alone(query: Query, reading: VerbReading) -> bool:
    """In a player, "Skip" is not "Skip ad", unless the sense says so or there is an ad."""
    action = reading.action
    if action.general:
        return True
    if _is_everyday(reading):
        # "Add" is a synonym of "deposit" only when money follows.
        return bool(action.alone) and bool(action.context or not reading.by_synonym)
    if action.alone or not _has_general(query):
        return True
    named = " ".join(filter(query.mentions, action.objects))
    return bool(named) and replace(query, implied=named).context_fit(action) >= IN_ITS_DOMAIN


def _has_general(query: Query) -> bool:
    """A verb without a general sense is rare, and so is itself evidence for the senses that it has."""
    return any(one.action.general for one in readings_of(query))


def listed_fit(action: Action, thing: NounPhrase) -> float:
    """How well the object fits the sense's list: 0 unless that has the object, or the end of it."""
    whole = _singular_words(" ".join((*thing.modifiers, thing.head)))
    listed = [_singular_words(name) for name in action.objects]
    if whole in listed or _singular_words(thing.text) in listed:
        return LISTED
    return SAME_HEAD if any(whole[-len(words) :] == words for words in listed) else 0.0


def _score_of(query: Query, reading: VerbReading, thing: NounPhrase | None, *, only_sense: bool) -> float:
    action = reading.action
    fit = listed_fit(action, thing) if thing else 0.0
    if action.general:
        score = GENERAL if fit or not thing or _takes_any_object(query, reading, thing) else GENERAL_BY_GUESS
    elif thing and not fit:
        score = _with_unlisted_object(query, reading, thing)
    else:
        score = _with_listed_object(query, reading, thing, fit)
    if thing and fit < LISTED and not action.general and _has_own_gloss(query, reading, thing, fit):
        score = min(score, GENERAL_BY_GUESS)
    if only_sense and not action.context and (not thing or speaks_of_object(action)):
        # The library's one sense of a rare verb is the one that is meant.
        is_common = kind_of(reading.verb[0]) & Kind.MANY_SENSES
        score = max(score, 0.78 if not is_common else 0 if thing or query.has_context else 0.65)
    return (score - SYNONYM_COST * reading.by_synonym) * _trust_in_reading(query, reading, fit)


def _has_own_gloss(query: Query, reading: VerbReading, thing: NounPhrase, fit: float) -> bool:
    """What the glossary says of a customer group is nearer the mark than what a sense says of any group."""
    glosses = query.index.glosses.get(entry_key(thing.text), [])
    is_whole_name = bool(glosses) and (bool(thing.modifiers) or (not fit and any(not one.context for one in glosses)))
    return is_whole_name and reading.verb[0] in query.index.leads and reading.verb[0] in EVERYDAY_VERBS


def _takes_any_object(query: Query, reading: VerbReading, thing: NounPhrase) -> bool:
    """Anything can be renamed, but "Join objects" is not the joining of "Join team"."""
    verb = reading.verb[0]
    if len(reading.verb) > 1 and reading.verb[-1] in PREPOSITIONS - {"as", "by"}:
        return not thing.modifiers and not reading.moved
    if reading.by_synonym and verb not in EVERYDAY_VERBS:
        return False
    is_safe = verb in EVERYDAY_VERBS or verb in _ONE_SENSE_IN_SOFTWARE or not kind_of(verb) & Kind.MANY_SENSES
    return bool(is_safe and verb not in _SHIFTING_SENSE) or _nearness(query, reading.action, thing) >= RELATED


def _with_listed_object(query: Query, reading: VerbReading, thing: NounPhrase | None, fit: float) -> float:
    """The score of a sense that lists the label's object, or of a label with no object."""
    action = reading.action
    if not thing:
        unsupported = 0.45
    elif action.context:
        unsupported = 0.62
    elif fit == SAME_HEAD and _is_ambiguous(query, action, thing):
        unsupported = 0.68
    elif query.has_context and not thing.modifiers and _is_ambiguous(query, action, thing) and _has_general(query):
        # "Add stop" on a screen that has nothing to do with routes.
        unsupported = 0.78
    else:
        # "Create tax group" ends as "Create group" does, and a sentence without a slot would not show the difference.
        unsupported = 0.85 if fit == LISTED else ENDS_AS_LISTED if speaks_of_object(action) else 0.77
    score = unsupported + (0.98 - unsupported) * between(_support(query, reading), 0, 0.8)
    if query.implied and not query.index.holds_everywhere(action) and not query.context_fit(action):
        # A title such as "Photos" is found in more products than the sense's own.
        score -= IMPLIED_COST
    return score


def _is_ambiguous(query: Query, action: Action, thing: NounPhrase) -> bool:
    """A common word ends the objects of many domains: a start point is not one of a shop's loyalty points."""
    return bool(kind_of(thing.head) & Kind.MANY_SENSES) and not query.index.holds_everywhere(action)


def _with_unlisted_object(query: Query, reading: VerbReading, thing: NounPhrase) -> float:
    action = reading.action
    holds_everywhere = query.index.holds_everywhere(action)
    support = 0.2 if holds_everywhere else _support(query, reading)
    score = 0.2 + 0.72 * _nearness(query, action, thing) + 0.42 * support
    score = min(score, 0.9) - (0 if speaks_of_object(action) else 0.14)
    # Nearness in meaning alone only draws level with the general sense.
    is_at_home = reading.thing and not holds_everywhere and query.context_fit(action) >= IN_ITS_DOMAIN
    return score if is_at_home else min(score, GENERAL)


def _support(query: Query, reading: VerbReading) -> float:
    """How far the context supports a sense. The label's words count too, but for the verb and the object's head."""
    others = [*reading.thing.modifiers, *reading.rest] if reading.thing else reading.rest
    topic = query.index.embeddings.action_topics[reading.row]
    return query.support(reading.action, topic, [word.lower() for word in others])


def _nearness(query: Query, action: Action, thing: NounPhrase) -> float:
    """How near an unlisted object is to those of the sense."""
    index = query.index
    if not action.objects or thing.head == "everything":
        return 0.0
    if (thing.person or thing.named) and acts_on_people(action):
        return BEST_BY_MEANING if thing.person and thing.head not in _SELDOM_PEOPLE else RELATED
    if thing.person:
        return 0.0
    related = query.stages.wordnet and not set(index.related_to(thing.head)).isdisjoint(map(index.stem, action.objects))
    vector = query.embedded(thing.as_one().text)
    if vector is None:
        return RELATED if related else 0.0
    rows = [index.embeddings.object_rows[name.lower()] for name in action.objects]
    closest = float((index.embeddings.objects[rows] @ vector).max()) + (0.1 if related else 0)
    return BEST_BY_MEANING * between(closest, UNRELATED_OBJECT, SAME_OBJECT)


def _trust_in_reading(query: Query, reading: VerbReading, fit: float) -> float:
    """A factor that is less than 1 where the label may not be this verb with this object at all."""
    verb, thing = reading.verb[0], reading.thing
    if reading.rest:
        is_destination = thing and reading.rest[0] in ("to", "into", "from") and reading.verb[0] in _TRANSFERS
        return 0.75 if is_destination or (fit and not reading.action.general) else 0.6
    if not thing:
        return 1
    if reading.verb[-1] == "as" and reading.action.general and not fit and verb not in _AS_A_STATE:
        # These senses speak of a format, and "Add as friend" names none.
        return 1 if singular_of(thing.head) in _FORMATS or not thing.head.islower() else 0.6
    may_be_noun = len(reading.verb) == 1 and kind_of(verb) & Kind.NOUN and verb not in ALWAYS_VERBS
    if may_be_noun and not thing.determiner and DETERMINERS.isdisjoint(query.tokens[1:2]):
        is_compound = entry_key(f"{verb} {(*thing.modifiers, thing.head)[0]}") in query.index.glosses and fit < LISTED
        last = thing.text.split()[-1]
        is_handled = verb in _HANDLING and last in _ALSO_THINGS
        if is_compound or (not fit and last in _ATTRIBUTES and not is_handled):
            return 0.4
        if verb in _OFTEN_NOUNS and not (fit or thing.plural or thing.uncountable or thing.person or thing.named):
            return 0.75
    if thing.place:
        return 0.9
    return 0.85 if thing.head.islower() and not all(map(is_known, thing.head.split("-"))) else 1


def _is_everyday(reading: VerbReading) -> bool:
    return len(reading.verb) == 1 and reading.verb[0] in EVERYDAY_VERBS


@remembered(8192)
def _singular_words(text: str) -> tuple[str, ...]:
    return tuple(map(singular_of, words_of(text)))
