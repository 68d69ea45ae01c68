"""Makes a Library of the team's files and of what the team file says about them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from companion_server.core.errors import InputError
from companion_server.core.scene import Pixels
from companion_server.library.icons import Library, LibraryIcon
from companion_server.readers.files import read_text
from companion_server.readers.icon import PADDING
from companion_server.readers.icon_files import read_icon_files
from companion_server.store.team import IconNotes, Team
from companion_server.text.layer_names import split_name
from companion_server.vision.fingerprint import poses_of
from companion_server.vision.glyph import glyphs_of
from companion_server.vision.ink import coverage_of, framed

_STYLE_WORDS = frozenset(
    {"ic", "ico", "icon", "icons", "px", "dp", "svg", "symbolic", "outline", "outlined", "regular"}
)


class Artwork(NamedTuple):
    """One icon of the team's, as `readers.icon` draws it."""

    name: str
    pixels: Pixels
    svg: str | None = None


def library_of(team: Team) -> Library:
    """Empty without an icons folder. The files are read again when one of them changes."""
    if not team.icons_folder:
        return Library()
    if not team.icons_folder.is_dir():
        raise InputError(f"The team file names {team.icons_folder} as its icons folder, but there is no such folder.")
    paths = sorted(path for path in team.icons_folder.rglob("*.[sS][vV][gG]") if path.is_file())
    return _library_in(tuple((path, path.stat().st_mtime_ns) for path in paths), tuple(team.icons.items()))


@lru_cache(maxsize=2)
def _library_in(versions: tuple[tuple[Path, int], ...], notes: tuple[tuple[str, IconNotes], ...]) -> Library:
    paths = [path for path, _ in versions]
    read = dict(zip(paths, read_icon_files(paths), strict=True))
    artworks = [Artwork(path.stem, one, read_text(path)) for path, one in read.items() if isinstance(one, np.ndarray)]
    return library_from(artworks, dict(notes), [str(one) for one in read.values() if isinstance(one, InputError)])


def library_from(artworks: Sequence[Artwork], notes: Mapping[str, IconNotes], unread: Iterable[str] = ()) -> Library:
    coverages = [coverage_of(artwork.pixels) for artwork in artworks]
    glyphs = glyphs_of(np.array([framed(coverage) for coverage in coverages], np.float32))
    icons = []
    for (name, _, svg), coverage, glyph in zip(artworks, coverages, glyphs, strict=True):
        x, y, radius, _ = (
            float(measure[0]) / len(coverage) / (1 - 2 * PADDING) for measure in poses_of(coverage[None])
        )
        margin, noted = PADDING / (1 - 2 * PADDING), notes.get(name, IconNotes())
        icons.append(
            LibraryIcon(
                name=name,
                functions=(spoken(name), *noted.functions),
                glyph=glyph,
                centre=(x - margin, y - margin),
                radius=radius,
                svg=svg,
                tooltip=noted.tooltip,
                deprecated=bool(noted.deprecated),
                successor=noted.deprecated if isinstance(noted.deprecated, str) else "",
            )
        )
    named = {*notes, *(icon.successor for icon in icons if icon.successor)}
    missing = sorted(named.difference(icon.name for icon in icons))
    return Library(
        tuple(icons), (*unread, *(f'The team file names the icon "{one}", which the library lacks.' for one in missing))
    )


def spoken(name: str) -> str:
    """Its words alone: "void invoice" for `Icons/ic_void-invoice_24`."""
    own = name.rpartition("/")[2]
    return " ".join(word for word in split_name(own) if word not in _STYLE_WORDS) or own
