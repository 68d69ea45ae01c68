"""The best icons for a function: the team's own, then those of the installed sets, varied in metaphor."""

import numpy as np

from companion_server.library.reading import library_of
from companion_server.meaning.functions import Intent, understand
from companion_server.rating.catalogue import LICENCES, catalogue
from companion_server.rating.own import as_own, candidates_for
from companion_server.rating.rater import Drawings, drawings_of, rate
from companion_server.results.ratings import GOOD, Audience, Reference
from companion_server.store.team import Team

REFERENCES = 10
LEAST_EVIDENCE = 2.0
OWN_SET = "Your team"

# Merit is evidence, and half the familiarity. These are taken off for each icon already chosen that has the same...
SAME_METAPHOR = 0.3
SAME_VARIETY = 1.0


def references_for(function: str, team: Team, *, audience: Audience = "everyone") -> list[Reference]:
    """Up to ten icons for the function: fewer, or none, where the sets hold no more that would do."""
    own = _own_references(function, team, audience)[:REFERENCES]
    intent = understand(function)
    rows = best_rows(intent) if intent else []
    drawings = Drawings(
        catalogue().codes.take(rows), [catalogue().entries[row].subject for row in rows], [None] * len(rows)
    )
    ratings = rate(drawings, [function] * len(rows), team, audience=audience)
    entries = [catalogue().entries[row] for row in rows]
    installed = [
        Reference(name=entry.name, set=entry.set, licence=LICENCES[entry.set], svg=svg, rating=rating)
        for entry, rating in zip(entries, ratings, strict=True)
        if rating.semantics and (svg := entry.svg())
    ]
    return own + sorted(installed[: REFERENCES - len(own)], key=_rank)


def _rank(reference: Reference) -> float:
    """The paper adds the two scores. Semantics counts double here, or a plus would lead for every "New ..."."""
    return -2 * (reference.rating.semantics or 0) - reference.rating.familiarity


def best_rows(intent: Intent) -> list[int]:
    """The catalogue's ten best rows for the function. Each choice makes its like less welcome."""
    icons = catalogue()
    evidence = intent.evidence(icons.vectors)
    fitting = np.flatnonzero(evidence >= LEAST_EVIDENCE)
    # A logo is a model for its own brand alone, however much Skype has to do with "Chat".
    said, entries = set(intent.phrase.split()), (icons.entries[row] for row in fitting)
    fitting = fitting[np.array([not one.is_logo or said.issuperset(one.subject.split()) for one in entries], bool)]
    merits = evidence[fitting] + icons.familiarity[fitting] / 2
    chosen: list[int] = []
    for _ in range(min(REFERENCES, len(fitting))):
        best = int(merits.argmax())
        row = int(fitting[best])
        chosen.append(row)
        merits -= SAME_METAPHOR * (icons.readings[fitting, 0] == icons.readings[row, 0])
        merits -= SAME_VARIETY * (icons.varieties[fitting] == icons.varieties[row])
        merits[best] = -np.inf
    return chosen


def _own_references(function: str, team: Team, audience: Audience) -> list[Reference]:
    """The library's icons that stand for the function, and those that read as it."""
    library = library_of(team)
    icons = [icon for icon in candidates_for(function, library) if icon.svg]
    functions = [function] * len(icons)
    drawings = as_own(drawings_of([icon.glyph for icon in icons]), icons, functions)
    ratings = rate(drawings, functions, team, audience=audience)
    own = [
        Reference(name=icon.name, set=OWN_SET, licence="", svg=icon.svg, rating=rating, own=True)
        for icon, rating in zip(icons, ratings, strict=True)
        if icon.svg and ((rating.semantics or 0) >= GOOD or icon in library.for_function(function))
    ]
    return sorted(own, key=_rank)
