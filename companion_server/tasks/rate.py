"""Rates single icons, as the command line, the panel and both plugins ask for it."""

from collections.abc import Iterator, Sequence
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from companion_server.core.errors import InputError
from companion_server.core.scene import Pixels
from companion_server.rating.members import Member
from companion_server.rating.own import drawings_for
from companion_server.rating.rater import rate
from companion_server.rating.references import references_for
from companion_server.rating.revision import review_revision, snapshot_of
from companion_server.results.ratings import AUDIENCES, Audience, Rating, Reference, Revision
from companion_server.store.team import Team
from companion_server.tasks.sheets import ensure_one_icon
from companion_server.tasks.upgrading import refit_studies_if_stale
from companion_server.vision.concepts import NOT_ICONS
from companion_server.vision.glyph import glyphs_of, shares_of
from companion_server.vision.ink import coverage_of, framed, inks_of

CLEARLY_AN_ICON = 0.75
"""A file with a reading of this share is not searched for icons within it."""


class RatedIcon(NamedTuple):
    by_audience: dict[Audience, Rating]
    snapshot: bytes
    """The icon as it is now, to pass as `previous` next time."""
    references: list[Reference]
    revision: Revision | None


def rate_icon(
    icon: Member,
    team: Team,
    *,
    audience: Audience = "everyone",
    every_audience: bool = False,
    references: bool = False,
    previous: bytes | None = None,
) -> RatedIcon:
    refit_studies_if_stale()
    function = icon.function
    drawings = drawings_for(glyphs_of(inks_of([icon.pixels])), [function], team)
    return RatedIcon(
        by_audience={
            one: replace(rate(drawings, [function], team, audience=one)[0], function_source=icon.function_source)
            for one in (AUDIENCES if every_audience else [audience])
        },
        snapshot=snapshot_of(icon.pixels),
        references=references_for(function, team, audience=audience) if references and function else [],
        revision=review_revision(previous, icon.pixels, function, team, audience=audience) if previous else None,
    )


def rate_files(
    files: Iterator[tuple[Path, Pixels | InputError]],
    asked: Sequence[tuple[Path, str | None]],
    team: Team,
    *,
    audience: Audience = "everyone",
) -> Iterator[Rating | InputError]:
    """One answer for each file and function that is asked. A file is encoded once, however often it is asked about."""
    refit_studies_if_stale()
    errors, inks = {}, {}
    for path, pixels in files:
        if isinstance(pixels, InputError):
            errors[path] = pixels
        else:
            inks[path] = framed(coverage_of(pixels))
    glyphs = glyphs_of(np.array(list(inks.values()), np.float32))
    clearest = shares_of(glyphs)[:, : -len(NOT_ICONS)].max(axis=1)
    doubtful = (share < CLEARLY_AN_ICON and not glyph.matches for glyph, share in zip(glyphs, clearest, strict=True))
    for path in compress(inks, doubtful):
        try:
            ensure_one_icon(path)
        except InputError as error:
            errors[path] = error
    by_path = dict(zip(inks, glyphs, strict=True))
    functions = [function for path, function in asked if path not in errors]
    drawings = drawings_for([by_path[path] for path, _ in asked if path not in errors], functions, team)
    ratings = iter(rate(drawings, functions, team, audience=audience))
    return (errors.get(path) or next(ratings) for path, _ in asked)
