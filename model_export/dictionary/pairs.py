"""The pairs of a label and an icon that the dictionary learns from."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

import lucide

from companion_server.vision.vocabulary import vocabulary
from model_export.npm import unpacked
from model_export.rater.usage import table

WRITTEN = Path(__file__).with_name("written")
FALL_OFF = 0.6
"""A label's list gives its most usual icon first. Weight falls with this power of the place, so loose uses count."""

Source = Literal["product", "written by label", "written by icon", "tag", "name", "vocabulary"]


class Pair(NamedTuple):
    label: str
    icon: str
    """An Iconify id, or a name that several sets use."""
    source: Source
    weight: float = 1
    product: str = ""


def shipped_by_products(data: Path) -> list[Pair]:
    return [
        Pair(row["label"], row["icon"], "product", product=row["product"])
        for row in table(data / "usage" / "train.csv")
    ]


def written() -> Iterator[Pair]:
    for path in sorted((WRITTEN / "by-label").glob("*.txt")):
        for label, icons in _lists_in(path, ","):
            yield from (Pair(label, icon, "written by label", place**-FALL_OFF) for place, icon in enumerate(icons, 1))
    for path in sorted((WRITTEN / "by-icon").glob("*.txt")):
        for icon, labels in _lists_in(path, ";"):
            yield from (Pair(label, icon, "written by icon", (place + 2) ** -0.5) for place, label in enumerate(labels))


def of_vocabulary() -> Iterator[Pair]:
    for name, term in vocabulary().items():
        icon = name.replace(" ", "-")
        yield Pair(name, icon, "vocabulary", 3)
        yield from (Pair(meaning, icon, "vocabulary") for meaning in term.means)


def tagged(work: Path, data: Path) -> Iterator[Pair]:
    """The search words that icon sets list. An icon with dozens of them says less with each."""
    for icon, tags in _tags(work, data):
        words = [tag.replace("-", " ") for tag in tags if re.fullmatch(r"[\w -]{2,30}", tag)]
        yield from (Pair(word, icon, "tag", len(words) ** -0.5) for word in words)


def _tags(work: Path, data: Path) -> Iterator[tuple[str, list[str]]]:
    def file_of(package: str, version: str, name: str) -> str:
        return (unpacked(f"{package}@{version}", work / "tags" / f"{package}-{version}") / name).read_text(
            encoding="utf-8"
        )

    for row in table(data / "people" / "material-popularity.csv"):
        yield row["name"].replace("_", "-"), row["tags"].split("|")
    with lucide.get_db_connection() as database:
        for name, tags in database.execute("SELECT name, group_concat(tag, '|') FROM icon_tags GROUP BY name"):
            yield f"lucide:{name}", tags.split("|")
    for name, icon in json.loads(file_of("@tabler/icons", "3.60.0", "icons.json")).items():
        yield f"tabler:{name}", [str(tag) for tag in icon["tags"]]
    for icon in json.loads(file_of("@mdi/svg", "7.4.47", "meta.json")):
        yield f"mdi:{icon['name']}", icon["aliases"]
    for name, icon in json.loads(file_of("@primer/octicons", "19.44.0", "build/data.json")).items():
        yield f"octicon:{name}-16", icon["keywords"]
    awesome = file_of("@fortawesome/fontawesome-free", "7.3.1", "metadata/icon-families.json")
    for name, icon in json.loads(awesome).items():
        yield f"fa7-solid:{name}", icon["search"]["terms"]
    phosphor = file_of("@phosphor-icons/core", "2.1.1", "dist/index.mjs")
    for name, tags in re.findall(r'\bname: "([\w-]+)",\s+pascal_name.*?tags: \[(.*?)\]', phosphor, re.DOTALL):
        yield f"ph:{name}", re.findall(r'"(.*?)"', tags)


def _lists_in(path: Path, separator: str) -> Iterator[tuple[str, list[str]]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            first, _, rest = line.rpartition("|")
            yield first.strip(), [item.strip() for item in rest.split(separator) if item.strip()]
