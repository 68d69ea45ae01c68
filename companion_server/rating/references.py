"""The best icons for a function: the team's own, then those of the installed sets, varied in metaphor."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from companion_server.core.errors import InputError
from companion_server.meaning.functions import Intent, understand
from companion_server.meaning.stated import function_in_name
from companion_server.meaning.words import phrase_key
from companion_server.rating.catalogue import LICENCES, catalogue
from companion_server.rating.icon_files import read_icon_files
from companion_server.rating.rater import rate
from companion_server.readers.files import read_text
from companion_server.results.ratings import GOOD, Audience, Reference
from companion_server.store.team import Team
from companion_server.vision.encoder import Codes, encode
from companion_server.vision.ink import inks_of

REFERENCES = 10
LEAST_SUPPORT = 0.25
OWN_SET = "Your team"

# Merit runs from 0 to 3. These are taken off for each icon already chosen that has the same...
SAME_METAPHOR = 0.15
SAME_VARIETY = 0.5


def references_for(function: str, team: Team, *, audience: Audience = "everyone") -> list[Reference]:
    """Ten at most. Fewer, or none, where the sets hold no more that would do."""
    own = _own_references(function, team, audience)[:REFERENCES]
    intent = understand(function, team)
    rows = best_rows(intent) if intent else []
    ratings = rate(catalogue().codes.take(rows), [function] * len(rows), team, audience=audience)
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
    """The catalogue's ten best. Each choice makes its like less welcome."""
    icons = catalogue()
    support = icons.support(intent.fit)
    fitting = np.flatnonzero(support >= LEAST_SUPPORT)
    merits = 2 * np.sqrt(support[fitting]) + icons.familiarity[fitting] / 5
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
    """Those that read as the function, and those that are named after it, however they are rated."""
    if not team.icons_folder:
        return []
    if not team.icons_folder.is_dir():
        raise InputError(f"The team file names {team.icons_folder} as its icons folder, but there is no such folder.")
    paths = sorted(path for path in team.icons_folder.rglob("*.[sS][vV][gG]") if path.is_file())
    drawings, codes = _own_icons(tuple((path, path.stat().st_mtime_ns) for path in paths))
    ratings = rate(codes, [function] * len(codes), team, audience=audience)
    own = [
        Reference(name=name, set=OWN_SET, licence="", svg=svg, rating=rating, own=True)
        for (name, svg), rating in zip(drawings, ratings, strict=True)
        if (rating.semantics or 0) >= GOOD or phrase_key(function_in_name(name) or name) == phrase_key(function)
    ]
    return sorted(own, key=_rank)


@lru_cache(maxsize=1)
def _own_icons(versions: tuple[tuple[Path, int], ...]) -> tuple[list[tuple[str, str]], Codes]:
    """Names and SVG of the files that can be read. They are read again when one of them changes."""
    paths = [path for path, _ in versions]
    read = {
        path: icon for path, icon in zip(paths, read_icon_files(paths), strict=True) if isinstance(icon, np.ndarray)
    }
    return [(path.stem, read_text(path)) for path in read], encode(inks_of(list(read.values())))
