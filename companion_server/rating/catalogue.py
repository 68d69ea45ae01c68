"""The reference icons: drawings from installed icon sets, with what the export worked out about each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import NamedTuple
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from companion_server.meaning.dictionary import dictionary
from companion_server.rating.stored import REFERENCES_FILE, stored_arrays, unit
from companion_server.vision.encoder import Codes, Vectors
from companion_server.vision.set_names import concept_of

LICENCES = {"Lucide": "ISC", "Tabler": "MIT", "Heroicons": "MIT"}

_ZIPPED_IN = {"Tabler": "tablericons", "Heroicons": "heroicons"}


class CataloguedIcon(NamedTuple):
    set: str
    key: str
    """What the icon's package calls it."""

    @property
    def name(self) -> str:
        style, _, name = self.key.rpartition("/")
        return name if style in ("", "outline") else f"{name}-{style}"

    @property
    def subject(self) -> str:
        return concept_of(self.key.rpartition("/")[2].removeprefix("brand-")) or ""

    @property
    def is_logo(self) -> bool:
        return self.name.startswith("brand-")

    def svg(self) -> str | None:
        """The artwork. None when the installed version of the set no longer has this icon."""
        if self.key not in _installed(self.set):
            return None
        if self.set == "Lucide":
            from lucide import lucide_icon

            svg = lucide_icon(self.key)
        else:
            svg = _archive(self.set).read(f"{self.key}.svg").decode()
        return re.sub(r"\s+", " ", svg).strip()


@cache
def _archive(icon_set: str) -> ZipFile:
    package = _ZIPPED_IN[icon_set]
    return ZipFile(str(files(package) / f"{package}.zip"))


@cache
def _installed(icon_set: str) -> frozenset[str]:
    if icon_set == "Lucide":
        from lucide import get_icon_list

        return frozenset(get_icon_list())
    return frozenset(name.removesuffix(".svg") for name in _archive(icon_set).namelist())


def installed_icons() -> Iterator[CataloguedIcon]:
    return (CataloguedIcon(icon_set, key) for icon_set in LICENCES for key in sorted(_installed(icon_set)))


@dataclass(frozen=True)
class Catalogue:
    """The reference icons, with a row for each in every field."""

    entries: list[CataloguedIcon]
    codes: Codes
    readings: NDArray[np.uint16]
    """The rows of each icon's strongest concepts, the strongest first."""
    shares: Vectors
    """The share of each of `readings`."""
    familiarity: Vectors
    varieties: NDArray[np.uint16]
    """Icons of one variety are one drawing but for details."""
    extents: Vectors
    """Each icon's longer side, as a multiple of its set's usual one."""
    places: Vectors
    """Where each icon is on the map."""

    @cached_property
    def vectors(self) -> Vectors:
        """Each icon's vector in the dictionary."""
        return dictionary().vectors_of(self.codes, [entry.subject for entry in self.entries])


@cache
def catalogue() -> Catalogue:
    sets, keys, meaning, look, readings, shares, familiarity, varieties, extents, places = stored_arrays(
        REFERENCES_FILE,
        *("sets", "keys", "meaning", "look", "readings", "shares", "familiarity", "varieties", "extents", "places"),
    )
    entries = list(map(CataloguedIcon, sets.tolist(), keys.tolist()))
    codes = Codes(unit(meaning), unit(look))
    return Catalogue(entries, codes, readings, shares, familiarity, varieties, extents, places)
