"""What is timed: the user's folders where given, else variations on the examples.

No two inputs are the same, so that no warm figure is only the time of a look-up.
"""

import csv
import gzip
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, product
from pathlib import Path
from typing import TypeVar

from PIL import Image, ImageChops

from companion_server.rating.catalogue import installed_icons
from companion_server.readers import PICTURE_SUFFIXES, find_designs, read_file
from companion_server.readers.table import read_table

EXAMPLES = Path(__file__).parents[1] / "examples"
PHONE_WIDTH_PX, PHONE_HEIGHT_PX = 390, 844
PHONE_ICON = "search-icon"
"""The id of an icon's layer in every phone."""
LARGE_SET = 1000
SCREENSHOTS = 200

Item = TypeVar("Item")

_VERBS = "Add Archive Copy Delete Download Edit Export Filter Hide Import Lock Mute Open Pin Print Rename Share Sort"
_KINDS = "all draft linked new old recent saved selected shared unread"
_THINGS = "album bookmark card chat comment contact event file folder invoice note order photo playlist route task"


@dataclass
class Inputs:
    """Each kind is made when it is first asked for."""

    folder: Path
    rounds: int
    screen_folders: Sequence[Path] = ()
    mockup_folders: Sequence[Path] = ()
    frame_folders: Sequence[Path] = ()
    icon_folders: Sequence[Path] = ()
    label_table: Path | None = None

    @cached_property
    def labels(self) -> list[str]:
        real = [row["label"] for row in read_table(self.label_table, ["label"], [])] if self.label_table else []
        made = [f"{verb} {kind} {thing}s" for verb, kind, thing in product(*map(str.split, (_VERBS, _KINDS, _THINGS)))]
        return list(dict.fromkeys(_shuffled(filter(None, real)) + _shuffled(made)))

    @cached_property
    def functions(self) -> list[str]:
        return _shuffled(f"{verb} {thing}" for verb, thing in product(_VERBS.split(), _THINGS.split()))

    @cached_property
    def phones(self) -> list[Path]:
        """One for a cold call, and one for each round."""
        return [self.write(f"phones/{number}.svg", _phone(number).encode()) for number in range(self.rounds + 1)]

    @cached_property
    def screens(self) -> list[Path]:
        return _files(self.screen_folders, PICTURE_SUFFIXES) or list(self._screenshots(SCREENSHOTS))

    def many_screens(self, count: int) -> list[Path]:
        """Those given, then as many of the example's as that takes."""
        return [*islice(chain(_files(self.screen_folders, PICTURE_SUFFIXES), self._screenshots(count)), count)]

    @cached_property
    def frames(self) -> list[Path]:
        """Pictures with a Figma tree beside them. There are none unless they are given."""
        return [path for path in _files(self.frame_folders, [".png"]) if path.with_suffix(".json").exists()]

    @cached_property
    def mockups(self) -> list[Path]:
        """The smallest first."""
        given = _files(self.mockup_folders, (".svg", ".svgz"))
        return sorted(given or [*sorted(EXAMPLES.glob("*.svg")), self._sheet(12)], key=lambda path: len(svg_of(path)))

    @property
    def large_mockup(self) -> Path:
        """Larger than three quarters of them."""
        return self.mockups[len(self.mockups) * 3 // 4]

    @cached_property
    def icons(self) -> list[Path]:
        """`LARGE_SET` of them, alone in one folder: those given, then as many reference icons as that takes."""
        given = [(path.stem, path.read_bytes()) for path in _shuffled(_files(self.icon_folders, [".svg"]))]
        installed = ((entry.name, (entry.svg() or "").encode()) for entry in _shuffled(installed_icons()))
        icons = islice(chain(given, installed), LARGE_SET)
        return [self.write(f"icons/{name} {number}.svg", svg) for number, (name, svg) in enumerate(icons)]

    def icon_sets(self, size: int) -> Iterator[list[Path]]:
        """One for a cold call, and one for each round. They come from the end of `icons`."""
        return (self.icons[::-1][start : start + size] for start in range(0, size * (self.rounds + 1), size))

    def write(self, name: str, data: bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        return path

    def table(self, name: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Path:
        path = self.write(name, b"")
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([columns, *rows])
        return path

    def _screenshots(self, count: int) -> Iterator[Path]:
        """The example phone at 2x, each scrolled round by a few more pixels."""
        scene = read_file(EXAMPLES / "phone.svg")
        phone = Image.fromarray(scene.picture.render(scene.pages[0], 2))
        for number in range(count):
            path = self.write(f"screens/{number}.jpg", b"")
            ImageChops.offset(phone, 0, 7 * number).save(path, quality=90)
            yield path

    def _sheet(self, count: int) -> Path:
        step = PHONE_WIDTH_PX + 60
        phones = (
            re.sub(r'(?<=\bid=")|(?<=url\(#)|(?<=href="#)', f"p{number}-", _phone(-1 - number))
            for number in range(count)
        )
        placed = "".join(
            f'<g transform="translate({step * number})">{phone.partition("?>")[2]}</g>'
            for number, phone in enumerate(phones)
        )
        sheet = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{step * count}" height="{PHONE_HEIGHT_PX}">{placed}</svg>'
        )
        return self.write(f"{count} phones.svg", sheet.encode())


def svg_of(path: Path) -> bytes:
    return gzip.decompress(path.read_bytes()) if path.suffix.lower() == ".svgz" else path.read_bytes()


def _phone(number: int) -> str:
    """The example with strokes of another weight, and with another word at the end of each text."""
    choose = random.Random(str(number)).choice
    svg = (EXAMPLES / "phone.svg").read_text(encoding="utf-8")
    svg = svg.replace("stroke-width: 1.8", f"stroke-width: {1.8 + number / 500}")
    return re.sub(r"[a-zA-Z]{3,}(?=</text>)", lambda _: choose([*_THINGS.split(), *_KINDS.split()]), svg)


def _files(folders: Sequence[Path], suffixes: Sequence[str]) -> list[Path]:
    return [path for path in find_designs(folders) if path.suffix.lower() in suffixes]


def _shuffled(items: Iterable[Item]) -> list[Item]:
    """The same way in every run."""
    listed = list(items)
    return random.Random(0).sample(listed, len(listed))
