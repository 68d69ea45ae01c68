"""A library, and how a drawing is found in it."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from PIL import Image

from companion_server.core.remembering import remembered
from companion_server.meaning.spelling import content_words
from companion_server.meaning.words import phrase_key
from companion_server.results.ratings import Source
from companion_server.vision.encoder import Vectors
from companion_server.vision.fingerprint import poses_of
from companion_server.vision.glyph import Glyph
from companion_server.vision.identity import Probe, index
from companion_server.vision.ink import VISIBLE_INK, Ink, framed
from companion_server.vision.set_names import concept_of

RESTROKED = 1.22
STRETCHED, MOST_STRETCHED = 1.1, 2
VARIANT_LOOK = 0.8
SAME_SUBJECT, ALIKE = 0.45, 0.65
"""The cosine of two meanings from which one icon may replace another: of the same subject, and of any."""
SHORTLIST = 3

Alteration = Literal["stretched", "heavier", "lighter", "variant"]


@dataclass(frozen=True, eq=False, kw_only=True)
class LibraryIcon:
    name: str
    """The stem of the icon's file, or the name of its layer or component."""
    functions: tuple[str, ...]
    """What the icon stands for: what its name says, then what the team file adds."""
    glyph: Glyph
    centre: tuple[float, float]
    radius: float
    """With `centre`, the icon's pose within a frame whose side is 1."""
    svg: str | None
    tooltip: str = ""
    deprecated: bool = False
    successor: str = ""
    """The name of the icon to use in place of a deprecated one."""

    @property
    def source(self) -> Source:
        return Source("team", self.name, "Your library")

    @property
    def is_named_by_picture(self) -> bool:
        """Whether the name only says what the drawing shows, and the team file adds no function."""
        return len(self.functions) == 1 and concept_of(self.functions[0].replace(" ", "-")) == self.glyph.subject

    def stands_for(self, function: str) -> bool:
        return bool(function) and function_key(function) in map(function_key, self.functions)


@dataclass(frozen=True)
class Copy:
    """Which of the library's icons a drawing in a design is, and how it was altered."""

    icons: tuple[LibraryIcon, ...]
    """Every icon that matches, as several files may hold one drawing."""
    alteration: Alteration | None = None
    weight: float = 1
    """The drawing's weight of ink over the first icon's."""

    def icon_for(self, function: str | None) -> LibraryIcon | None:
        """The icon that stands for the function, or else the first. None for a variant, which is not the library's."""
        if self.alteration == "variant":
            return None
        return max(self.icons, key=lambda icon: icon.stands_for(function or ""))


@dataclass(frozen=True, eq=False)
class Library:
    icons: tuple[LibraryIcon, ...] = ()
    mistakes: tuple[str, ...] = ()
    """A sentence for each file that could not be read, and for each key of the team file that names no icon."""

    def __bool__(self) -> bool:
        return bool(self.icons)

    def for_function(self, function: str) -> list[LibraryIcon]:
        return self._by_function.get(function_key(function), []) if function else []

    def nearest(self, glyph: Glyph) -> LibraryIcon | None:
        """The most alike of the icons that could stand in for the glyph."""
        meanings = self._meanings @ glyph.meaning
        rows = np.argsort(self._deprecated - meanings - self._looks @ glyph.look)[:SHORTLIST].tolist()
        for icon, meaning in ((self.icons[row], meanings[row]) for row in rows):
            if meaning >= (SAME_SUBJECT if glyph.subject and glyph.subject == icon.glyph.subject else ALIKE):
                return icon
        return None

    def copy_of(self, glyph: Glyph) -> Copy | None:
        """The blurrier the picture, the more a copy may differ from its original before it counts as altered."""
        if not self.icons:
            return None
        (probe,) = index().probes(glyph.ink[None])
        blur = probe.blur
        if copies := self._copies(probe, blur):
            return _weighed(copies, glyph.ink, blur)
        alike = [self.icons[row] for row in np.argsort(-self._looks @ glyph.look)[:SHORTLIST]]
        for icon in alike:
            unstretched = _unstretched(glyph.ink, icon.glyph.ink, STRETCHED**blur)
            if unstretched is not None and icon in (copies := self._copies(index().probes(unstretched[None])[0], 1)):
                return Copy(copies, "stretched")
        variant = next((icon for icon in alike if _is_variant(glyph, icon.glyph)), None)
        return _weighed((variant,), glyph.ink, blur, "variant") if variant else None

    def turned_into(self, glyph: Glyph) -> set[str]:
        """The names of the icons that give this drawing when they are mirrored or turned by right angles."""
        turns = [np.rot90(ink, quarters) for ink in (glyph.ink, glyph.ink.T) for quarters in range(4)]
        return {icon.name for probe in index().probes(np.stack(turns)) for icon in self._copies(probe, probe.blur)}

    def _copies(self, probe: Probe, blur: float) -> tuple[LibraryIcon, ...]:
        """The icon nearest to the probe, and those that are the same drawing as that one."""
        manifest = index().manifest
        distances = probe.distances_to(self._fingerprints)
        if distances.min() > manifest.near_copy * blur:
            return ()
        rows = np.flatnonzero(distances <= distances.min() + manifest.same_drawing / 3 * blur)
        return tuple(self.icons[row] for row in rows[np.argsort(distances[rows].round(), kind="stable")])

    @cached_property
    def _by_function(self) -> dict[str, list[LibraryIcon]]:
        by_function: dict[str, list[LibraryIcon]] = {}
        for icon in self.icons:
            for function in icon.functions if not icon.deprecated else ():
                by_function.setdefault(function_key(function), []).append(icon)
        return by_function

    @cached_property
    def _fingerprints(self) -> Vectors:
        return np.stack([icon.glyph.fingerprint for icon in self.icons])

    @cached_property
    def _looks(self) -> Vectors:
        return np.stack([icon.glyph.look for icon in self.icons])

    @cached_property
    def _meanings(self) -> Vectors:
        return np.stack([icon.glyph.meaning for icon in self.icons])

    @cached_property
    def _deprecated(self) -> Vectors:
        return np.array([icon.deprecated for icon in self.icons], np.float32)


@remembered(8192)
def function_key(function: str) -> str:
    """A key that a label shares with a file name made of it, which loses punctuation and may lose small words."""
    plain = re.sub(r"[\d_]+", " ", function.replace("'", " ").replace("’", " "))
    return phrase_key(" ".join(word for word in content_words(plain) if len(word) > 1 and word != "icon"))


def _weighed(icons: tuple[LibraryIcon, ...], ink: Ink, blur: float, otherwise: Alteration | None = None) -> Copy:
    ours, theirs = poses_of(np.stack((ink, icons[0].glyph.ink))).weight.tolist()
    weight, limit = ours / theirs, RESTROKED**blur
    return Copy(icons, "heavier" if weight > limit else "lighter" if weight < 1 / limit else otherwise, weight)


def _is_variant(glyph: Glyph, original: Glyph) -> bool:
    """Whether two glyphs have one subject in much the same outline, as a filled icon and its outlined twin do."""
    return bool(glyph.look @ original.look >= VARIANT_LOOK and glyph.meaning @ original.meaning >= VARIANT_LOOK)


def _unstretched(ink: Ink, original: Ink, least: float) -> Ink | None:
    """The ink in the original's proportions. None when it has them already, or they are nothing like."""
    stretch = _aspect(ink) / _aspect(original)
    if not least <= max(stretch, 1 / stretch) <= MOST_STRETCHED:
        return None
    side = 2 * len(ink)
    return framed(np.asarray(Image.fromarray(ink).resize((round(side / stretch), side), Image.Resampling.BILINEAR)))


def _aspect(ink: Ink) -> float:
    height, width = (np.ptp(np.flatnonzero(ink.max(axis=axis) >= VISIBLE_INK * ink.max())) + 1 for axis in (1, 0))
    return float(width / height)
