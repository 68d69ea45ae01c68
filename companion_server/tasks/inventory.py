"""Takes stock of the icons of a run."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from PIL import Image

from companion_server.analysis import Analysis
from companion_server.core.png import png_of
from companion_server.layout.records import PlacedIcon
from companion_server.library.icons import Library
from companion_server.results.inventory import InventoryEntry
from companion_server.results.ratings import Source
from companion_server.vision.glyph import Glyph
from companion_server.vision.identity import index

Value = TypeVar("Value", bound=Hashable)


class _Use(NamedTuple):
    icon: PlacedIcon
    analysis: Analysis


def take_inventory(screens: Mapping[Analysis, str], library: Library) -> list[InventoryEntry]:
    """`screens` gives the name of each design. The most used icons come first, and the library's unused ones last."""
    own: defaultdict[tuple[str, ...], list[_Use]] = defaultdict(list)
    others = []
    for analysis in screens:
        for icon in analysis.layout.icons:
            if icon.own and icon.copy:
                own[tuple(sorted({one.name for one in icon.copy.icons}))].append(_Use(icon, analysis))
            elif icon.role != "decoration":
                others.append(_Use(icon, analysis))
    entries = [_entry(uses, screens, " / ".join(names)) for names, uses in own.items()]
    drawings = [*_by_drawing(others)]
    entries += [_entry(uses, screens) for uses in drawings]
    turned = (library.turned_into(uses[0].icon.glyph) for uses in drawings if library)
    used = {name for names in (*own, *turned) for name in names}
    return sorted(entries, key=lambda entry: (-len(entry.screens), -entry.uses, entry.name)) + [
        InventoryEntry(name=icon.name, source=icon.source, thumbnail=_png(icon.glyph))
        for icon in library.icons
        if icon.name not in used
    ]


def _by_drawing(uses: Sequence[_Use]) -> Iterable[list[_Use]]:
    """Copies of one public icon stay together, even where their strokes differ."""
    merged: defaultdict[Source | int, list[_Use]] = defaultdict(list)
    for number, alike in enumerate(_by_fingerprint(uses)):
        merged[next(_commonest(use.icon.source for use in alike), number)] += alike
    return merged.values()


def _by_fingerprint(uses: Sequence[_Use]) -> Iterator[list[_Use]]:
    fingerprints = np.array([use.icon.glyph.fingerprint for use in uses])
    rows = np.arange(len(uses))
    while len(rows):
        same = np.linalg.norm(fingerprints - fingerprints[0], axis=1) <= index().manifest.same_drawing
        yield [uses[row] for row in rows[same]]
        rows, fingerprints = rows[~same], fingerprints[~same]


def _entry(uses: Sequence[_Use], screens: Mapping[Analysis, str], name: str = "") -> InventoryEntry:
    first, analysis = uses[0]
    return InventoryEntry(
        name=name or next(_commonest(use.icon.name for use in uses), "unknown icon"),
        source=next(_commonest(use.icon.source for use in uses), None),
        functions=list(_commonest(use.icon.function for use in uses)),
        screens=[screens[one] for one in dict.fromkeys(use.analysis for use in uses)],
        uses=len(uses),
        thumbnail=analysis.thumbnails.get(first) or _png(first.glyph),
    )


def _commonest(values: Iterable[Value | None]) -> Iterator[Value]:
    return (value for value, _ in Counter(values).most_common() if value)


def _png(glyph: Glyph) -> bytes:
    """A thumbnail of the glyph, black on white, with the margin that other thumbnails have."""
    ink = np.pad(glyph.ink.clip(0, 1), len(glyph.ink) // 6)
    return png_of(Image.fromarray((255 * (1 - ink)).astype(np.uint8)), compress_level=1)
