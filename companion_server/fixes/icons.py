"""Chooses the icon to swap in: the team's first, then one of the design's own family, then a reference."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion_server.core.remembering import remembered
from companion_server.layout.records import Layout, PlacedIcon
from companion_server.library.icons import LibraryIcon
from companion_server.rating.catalogue import CataloguedIcon
from companion_server.rating.stored import REFERENCES_FILE, stored_arrays
from companion_server.results.ratings import Source
from companion_server.vision.encoder import Vectors
from companion_server.vision.identity import IconSet, Match, index, source_of
from companion_server.vision.set_names import style_of
from companion_server.wanted import OtherIcon

FEWEST_OF_A_FAMILY = 2
NEAREST_ALIKE = 6
"""The usual drawing of a subject is the one that lies closest to so many of other sets."""
RESTROKED = 1.1

_INSTALLED = {
    "lucide": ("Lucide", {"": ""}),
    "tabler": ("Tabler", {"-filled": "filled/", "": "outline/"}),
    "heroicons": ("Heroicons", {"-16-solid": "micro/", "-20-solid": "mini/", "-solid": "solid/", "": "outline/"}),
}
"""By Iconify's prefix: the set whose artwork we hold, and its folder for each ending of Iconify's names."""
_SOLID = frozenset({"fill", "filled", "solid"})
_GRID_SIZES = frozenset({"12", "16", "20", "24", "28", "32", "48"})
_STROKE_WIDTH = re.compile(r'(?<=stroke-width=")[\d.]+')


class Family(NamedTuple):
    """A public set, as a design uses it."""

    set: IconSet
    style: frozenset[str] = frozenset()
    stroke_scale: float = 1
    """How much heavier the design draws the set than its makers do."""


class Replacement(NamedTuple):
    source: Source
    own: LibraryIcon | None = None
    held: CataloguedIcon | None = None
    stroke_scale: float = 1

    @property
    def has_artwork(self) -> bool:
        return bool(self.held or (self.own and self.own.svg))

    def svg(self) -> str | None:
        if self.own:
            return self.own.svg
        svg = self.held.svg() if self.held else None
        return svg and _STROKE_WIDTH.sub(lambda width: f"{round(4 * float(width[0]) * self.stroke_scale) / 4:g}", svg)


def replacement_for(wanted: OtherIcon, icon: PlacedIcon, layout: Layout) -> Replacement | None:
    if own := wanted.own or _teams(wanted, icon, layout):
        return Replacement(own.source, own=own)
    subjects = _free_first(wanted.subjects, icon, layout) or [
        icon.match.subject if icon.match else "",
        icon.drawing or "",
    ]
    family = family_of(wanted.like or layout.icons)
    # An icon that is to match its neighbours gains nothing from a set that they are not from.
    families = [family] if family else [] if wanted.like else _reference_families()
    options = (
        Replacement(source_of(match), held=_held(match), stroke_scale=one.stroke_scale)
        for subject in filter(None, subjects)
        for one in families
        for match in _drawings(subject, one, None if wanted.subjects else icon)
    )
    return next((one for one in options if one.held or one.source.set not in _INSTALLED), None)


def family_of(icons: Sequence[PlacedIcon]) -> Family | None:
    """The set that at least half of the drawings are from, in the style that most of those have."""
    drawings = {icon.drawing_id: icon for icon in icons if icon.role != "decoration"}.values()
    known = [(icon, icon.match) for icon in drawings if icon.match]
    family, count = max(
        Counter(match.set.family for _, match in known).items(), key=lambda one: one[1], default=("", 0)
    )
    if count < max(FEWEST_OF_A_FAMILY, len(drawings) / 2):
        return None
    uses = Counter((match.set, _style(match.name)) for _, match in known if match.set.family == family)
    ((icon_set, style), _), *_ = uses.most_common()
    scale = median(icon.appearance.weight / match.weight for icon, match in known if match.set == icon_set)
    return Family(icon_set, style, 1 if 1 / RESTROKED < scale < RESTROKED else scale)


def _teams(wanted: OtherIcon, icon: PlacedIcon, layout: Layout) -> LibraryIcon | None:
    present = icon.copy.icons if icon.copy else ()
    names = (icon.function or "", *(wanted.subjects or [icon.name or ""]))
    return next((own for name in names for own in layout.library.for_function(name) if own not in present), None)


def _free_first(subjects: Sequence[str], icon: PlacedIcon, layout: Layout) -> list[str]:
    """A drawing that the design has for something else would only bring the next finding."""
    taken = {other.drawing for other in layout.icons if other.function and other.function != icon.function}
    return sorted(subjects, key=taken.__contains__)


def _reference_families() -> list[Family]:
    by_prefix = {one.prefix: one for one in index().manifest.sets}
    return [Family(by_prefix[prefix]) for prefix in _INSTALLED]


def _drawings(subject: str, family: Family, present: PlacedIcon | None) -> Iterator[Match]:
    """The family's icons of a subject. The nearest to the present icon come first, or else the most usual."""
    known, rows = index(), _rows_of(subject)
    sets = known.icons["set"][rows]
    is_ours = sets == known.manifest.sets.index(family.set)
    is_common = np.array([one.widely_used for one in known.manifest.sets])[sets]
    prints: Vectors = known.icons["fingerprint"][rows] * np.float32(known.manifest.step)
    models = present.glyph.fingerprint[None] if present else prints[is_common & ~is_ours]
    apart = np.sort(np.linalg.norm(prints[is_ours, None] - models, axis=2), axis=1)[:, :NEAREST_ALIKE]
    matches = map(known.match, rows[is_ours].tolist(), (apart.sum(axis=1) / max(apart.shape[1], 1)).tolist())
    twin = _bare(present.match.name) if present and present.match else None
    ranked = sorted(matches, key=lambda one: (len(_style(one.name) ^ family.style), _bare(one.name) != twin, one.cost))
    return (match for match in ranked if _SOLID.isdisjoint(_style(match.name)) == _SOLID.isdisjoint(family.style))


@remembered(512)
def _rows_of(subject: str) -> NDArray[np.intp]:
    return index().rows_of(subject)


def _style(name: str) -> frozenset[str]:
    return style_of(name) | _GRID_SIZES.intersection(name.split("-"))


def _bare(name: str) -> list[str]:
    return [word for word in name.split("-") if word not in _style(name)]


def _held(match: Match) -> CataloguedIcon | None:
    if not (held := _INSTALLED.get(match.set.prefix)):
        return None
    ending, folder = next(one for one in held[1].items() if match.name.endswith(one[0]))
    entry = CataloguedIcon(held[0], folder + match.name.removesuffix(ending))
    return entry if entry in _references() or entry.svg() else None


@cache
def _references() -> frozenset[tuple[str, str]]:
    """The reference icons that are known to be installed, which spares most checks the opening of a set's archive."""
    sets, keys = stored_arrays(REFERENCES_FILE, "sets", "keys")
    return frozenset(zip(sets.tolist(), keys.tolist(), strict=True))
