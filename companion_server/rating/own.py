"""What the team's library adds to the rating of icons that come without a design."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from companion_server.library.icons import Library, LibraryIcon
from companion_server.library.reading import library_of
from companion_server.meaning.dictionary import dictionary
from companion_server.meaning.functions import understand
from companion_server.rating.rater import Drawings, drawings_of
from companion_server.store.team import Team
from companion_server.vision.encoder import Vectors
from companion_server.vision.glyph import Glyph, codes_of

SHORTLIST = 30


def drawings_for(glyphs: Sequence[Glyph], functions: Sequence[str | None], team: Team) -> Drawings:
    """What the rater needs of the glyphs. A copy of one of the library's icons has that as its source."""
    library = library_of(team)
    copies = {glyph: library.copy_of(glyph) for glyph in set(glyphs)}
    own = [
        copy.icon_for(function) if (copy := copies[glyph]) else None
        for glyph, function in zip(glyphs, functions, strict=True)
    ]
    return as_own(drawings_of(glyphs), own, functions)


def as_own(drawings: Drawings, own: Sequence[LibraryIcon | None], functions: Sequence[str | None]) -> Drawings:
    return drawings._replace(
        sources=[icon.source if icon else source for icon, source in zip(own, drawings.sources, strict=True)],
        vouched={row for row, icon in enumerate(own) if icon and icon.stands_for(functions[row] or "")},
    )


def candidates_for(function: str, library: Library) -> list[LibraryIcon]:
    """The icons that stand for the function, and the few that read most like it. Rating thousands would take long."""
    intent = understand(function) if library else None
    rows = np.argsort(-intent.evidence(_vectors_of(library)))[:SHORTLIST].tolist() if intent else []
    icons = dict.fromkeys((*library.for_function(function), *(library.icons[row] for row in rows)))
    return [icon for icon in icons if not icon.deprecated]


@lru_cache(maxsize=2)
def _vectors_of(library: Library) -> Vectors:
    glyphs = [icon.glyph for icon in library.icons]
    return dictionary().vectors_of(codes_of(glyphs), [glyph.subject for glyph in glyphs])
