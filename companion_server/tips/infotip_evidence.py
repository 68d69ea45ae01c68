"""What speaks for and against a label's infotip. `confidence.py` weighs it."""

from math import log

from companion_server.text.lexicon import Kind, kind_of, singular_of
from companion_server.text.words import key_of, words_of
from companion_server.tips.actions import EVERYDAY_VERBS
from companion_server.tips.confidence import Evidence
from companion_server.tips.entries import describes_a_place
from companion_server.tips.index import Feature
from companion_server.tips.kinds import LabelKind
from companion_server.tips.phrases import NounPhrase
from companion_server.tips.query import OF_A_VERB, SETTLED, Query, ScoredSentence
from companion_server.tips.readings import readings_of


def evidence_for(
    best: ScoredSentence, query: Query, implied: NounPhrase | None, kind: LabelKind = "command"
) -> Evidence:
    """A sentence is wrong where the label has another sense, or is not the kind of control that it speaks of."""
    words, sense = words_of(query.label), best.sense
    form = "verb" if best.basis in OF_A_VERB else "place" if describes_a_place(best.text) else "name"
    readings = readings_of(query)
    thing = next((one.thing for one in readings if one.action == sense), None)
    evidence = {
        "score": round(10 * (best.score - SETTLED), 2),
        f"by {best.basis}": 1,
        f"{form} for a {kind}": 1,
        f"is a {kind}": 1,
        # A design's own labels have a capital, and what a user has named often has none.
        "in lower case": kind != "command" and query.label.islower(),
        "many senses": bool(kind_of(singular_of(words[-1])) & Kind.MANY_SENSES),
        "everyday verb": form == "verb" and words[0] in EVERYDAY_VERBS,
        "known object": bool(thing and thing.head in query.index.embeddings.object_rows),
        "sense by an implied object": bool(implied) and best.basis in ("listed object", "near object"),
        "rival senses": log(len(readings)) if best.basis == "bare verb" and readings else 0,
        "glossed": ", which " in best.text,
        "another label's entry": isinstance(sense, Feature) and key_of(sense.labels[0]) != key_of(query.label),
    }
    if not sense:
        return evidence
    # A sense that has often been judged has a record of its own, and one that has not goes by its file's.
    own = {f"sense: {sense.says[0]}": 1, f"domain: {sense.domain}": 1}
    everywhere = query.index.holds_everywhere(sense)
    return evidence | own | {"holds everywhere": everywhere, "context": 0 if everywhere else query.context_fit(sense)}
