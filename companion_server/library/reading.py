"""Makes a Library of the team's files and of what the team file says about them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from companion_server.library.cache import SeenLibrary
from companion_server.library.drawings import SeenDrawing, glyphs_in
from companion_server.library.icons import Library, LibraryIcon
from companion_server.library.sources import no_icons_in, pack_of
from companion_server.results.library import LibrarySummary, Origin
from companion_server.store.team import CHOSEN_LIBRARY, IconNotes, Team
from companion_server.text.layer_names import split_name
from companion_server.text.phrasing import counted
from companion_server.vision.glyph import Glyph
from companion_server.vision.identity import index

MOST_MISTAKES = 5
"""How many a check lists, as it repeats them for each design."""

_STYLE_WORDS = frozenset(
    {"ic", "ico", "icon", "icons", "px", "dp", "svg", "symbolic", "outline", "outlined", "regular"}
)
_ENDING = re.compile(r"(@[\d.]+x)?\.\w+$")
_NO_NOTES = IconNotes()


class _Found(NamedTuple):
    file: str
    drawing: SeenDrawing
    glyph: Glyph

    @property
    def folder(self) -> str:
        return self.file.rpartition("/")[0]

    @property
    def name(self) -> str:
        return self.drawing.layer or _ENDING.sub("", self.file.rpartition("/")[2])


class _Read(NamedTuple):
    library: Library
    summary: LibrarySummary | None


def library_of(team: Team) -> Library:
    """The team's library, empty if it has none. The files are looked at once for each Team: once a run or request."""
    return _read_for(team).library


def summary_of(team: Team) -> LibrarySummary | None:
    return _read_for(team).summary


def described(summary: LibrarySummary | None) -> str:
    if not summary:
        return (
            "No library applies here; name one with `icons_folder` in a team file, or choose one in Figma or the panel."
        )
    origins = {
        "team-file": "named by the team file",
        "chosen": "chosen in Figma or the panel; `glyphwise library remove` removes it",
    }
    return f'"{summary.name}" has {counted(summary.icons, "icon")}, and was {origins[summary.origin]}.'


def spoken(name: str) -> str:
    """The words of an icon's name: "void invoice" for `Icons/ic_void-invoice_24`."""
    own = name.rpartition("/")[2]
    return " ".join(word for word in split_name(own) if word not in _STYLE_WORDS) or own


def _read_for(team: Team) -> _Read:
    remembered = vars(team)
    if "library" not in remembered:
        pack = pack_of(team)
        origin: Origin = "chosen" if team.held_library == CHOSEN_LIBRARY else "team-file"
        remembered["library"] = _read(pack, tuple(team.icons.items()), origin) if pack else _Read(Library(), None)
    return remembered["library"]


@lru_cache(maxsize=2)
def _read(pack: SeenLibrary, noted: tuple[tuple[str, IconNotes], ...], origin: Origin) -> _Read:
    drawn = [(file.name, drawing) for file in pack.files for drawing in file.drawings]
    namesakes: defaultdict[str, list[_Found]] = defaultdict(list)
    for (file, drawing), glyph in zip(drawn, glyphs_in([drawing for _, drawing in drawn]), strict=True):
        found = _Found(file, drawing, glyph)
        namesakes[found.name].append(found)

    notes, icons = dict(noted), []
    mistakes = [mistake for file in pack.files for mistake in file.mistakes]
    for name, every in namesakes.items():
        if len(every) == 1:
            icons.append(_icon(name, every[0], notes))
            continue
        distinct = _distinct(every)
        in_folders = len({one.folder for one in distinct}) > 1
        icons += [_icon(f"{one.folder}/{name}" if in_folders and one.folder else name, one, notes) for one in distinct]
        mistakes += _clashes(name, distinct)
    if icons:
        named = {*notes, *(icon.successor for icon in icons if icon.successor)}
        missing = sorted(named.difference(namesakes, (icon.name for icon in icons)))
        mistakes += [f'The team file names the icon "{name}", which the library lacks.' for name in missing]
    elif not mistakes:
        mistakes.append(no_icons_in(pack.name))
    summary = LibrarySummary(name=pack.name, origin=origin, icons=len(icons), mistakes=mistakes)
    return _Read(Library(tuple(icons), _first_of(mistakes)), summary)


def _icon(name: str, found: _Found, notes: Mapping[str, IconNotes]) -> LibraryIcon:
    noted = notes.get(name) or notes.get(found.name, _NO_NOTES) if notes else _NO_NOTES
    return LibraryIcon(
        name=name,
        functions=(spoken(name), *noted.functions),
        glyph=found.glyph,
        centre=found.drawing.centre,
        radius=found.drawing.radius,
        svg=found.drawing.svg,
        tooltip=noted.tooltip,
        deprecated=bool(noted.deprecated),
        successor=noted.deprecated if isinstance(noted.deprecated, str) else "",
    )


def _distinct(namesakes: Sequence[_Found]) -> list[_Found]:
    """The different drawings among icons of one name. Exports of one drawing count once, and an SVG stands for them."""
    distinct: list[_Found] = []
    for found in sorted(namesakes, key=lambda one: one.drawing.svg is None):
        leeway = index().manifest.same_drawing / (1 if found.drawing.svg is None else 3)
        if all(_distance(found, kept) > leeway for kept in distinct):
            distinct.append(found)
    return distinct


def _clashes(name: str, distinct: Sequence[_Found]) -> Iterator[str]:
    """A mistake for each two icons of one name in one folder.

    Folders such as `filled` and `outline` tell them apart.
    """
    firsts: dict[str, _Found] = {}
    for found in distinct:
        first = firsts.setdefault(found.folder, found)
        if _distance(found, first) > index().manifest.near_copy:
            files = " and ".join(dict.fromkeys((first.file, found.file)))
            yield f'Two different icons are named "{name}", in {files}; rename one of them.'


def _distance(one: _Found, other: _Found) -> float:
    return float(np.linalg.norm(one.glyph.fingerprint - other.glyph.fingerprint))


def _first_of(mistakes: Sequence[str]) -> tuple[str, ...]:
    if len(mistakes) <= MOST_MISTAKES:
        return tuple(mistakes)
    rest = counted(len(mistakes) - MOST_MISTAKES + 1, "more mistake")
    return (*mistakes[: MOST_MISTAKES - 1], f"The library has {rest}; `glyphwise library` lists them.")
