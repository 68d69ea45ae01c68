"""The baseline: findings that a team knows of and lets pass, so that only new ones fail a build.

It counts, for each file and rule, the things at fault by name. No place or layer id is in it, so they may move.
"""

import os
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import chain, groupby, product
from operator import and_, attrgetter, or_
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from companion_server.core.errors import InputError
from companion_server.core.overwriting import ensure_replaceable, write_whole
from companion_server.readers.files import read_text
from companion_server.results.keys import Culprit, culprits_of
from companion_server.results.review import Review
from companion_server.text.toml_text import toml_literal

BASELINE_FORMAT = 1
_HEADER = "# Glyphwise baseline: the findings that `glyphwise check --baseline` lets pass."
_NAMINGS: tuple[Callable[[Culprit], Hashable], ...] = (
    attrgetter("what", "source"),
    attrgetter("what"),
    lambda culprit: culprit.source or (culprit.what,),
)
"""The ways in which a culprit can be the one that is listed, the strictest first."""


class BaselineEntry(NamedTuple):
    file: str
    """The design's path from the baseline's folder, with forward slashes."""
    rule: str
    culprit: Culprit
    wavers: bool = False
    """Whether a screenshot has this finding only where its pixels fall a certain way. Its absence then says nothing."""


class _Line(Struct, forbid_unknown_fields=True, omit_defaults=True):
    rule: str
    what: str
    function: str = ""
    source: str = ""
    count: Annotated[int, Meta(ge=0)] = 1
    wavers: bool = False


class _Stored(Struct, forbid_unknown_fields=True):
    format: Annotated[int, Meta(ge=1)]
    files: dict[str, list[_Line]] = {}


class _Claim(NamedTuple):
    """One culprit of one finding, which needs an entry of its own."""

    path: Path
    finding: int
    entry: BaselineEntry


class Comparison(NamedTuple):
    reviews: dict[Path, Review]
    """The reviews, with `known` set on their findings."""
    stale: Counter[BaselineEntry]
    """The entries of checked or vanished files that no finding needs."""
    pruned: "Baseline"
    """The baseline without the stale entries."""


@dataclass(frozen=True)
class Baseline:
    path: Path
    entries: Counter[BaselineEntry]

    def compare(self, reviews: Mapping[Path, Review]) -> Comparison:
        """A finding is known when all its culprits are, so that one more pale icon in a known finding is new."""
        others, own, vanished = self._split(reviews)
        spare, waiting, granted = own + vanished, list(self._claims(reviews)), Counter[BaselineEntry]()
        # Exact matches go first. Then come icons that have since been given a tooltip or a label, and renamed files.
        for is_moved, is_bare, naming in product((False, True), (False, True), _NAMINGS):
            offers: defaultdict[Hashable, list[BaselineEntry]] = defaultdict(list)
            for entry in sorted(filter(spare.get, vanished if is_moved else own), key=attrgetter("wavers")):
                file, rule, culprit, _ = entry
                offers[is_moved or file, rule, naming(culprit), culprit.function] += [entry]
            claims, waiting = waiting, []
            for claim in claims:
                file, rule, culprit, _ = claim.entry
                fitting = offers.get((is_moved or file, rule, naming(culprit), "" if is_bare else culprit.function), ())
                if offer := next(filter(spare.get, fitting), None):
                    spare[offer] -= 1
                    granted[offer._replace(file=file)] += 1
                else:
                    waiting.append(claim)

        new = {(claim.path, claim.finding) for claim in waiting}
        marked = {
            path: replace(
                review, findings=[replace(one, known=(path, row) not in new) for row, one in enumerate(review.findings)]
            )
            for path, review in reviews.items()
        }
        resting = Counter({entry: spare[entry] for entry in own if entry.wavers})
        return Comparison(marked, spare - resting, Baseline(self.path, others + granted + resting))

    def accepting(self, reviews: Mapping[Path, Review], nudged: Iterable[Mapping[Path, Review]] = ()) -> "Baseline":
        """The baseline with all the findings of these files in place of their old ones. Other files keep theirs.

        `nudged` are other looks at the same files. What only some looks find is listed as wavering.
        """
        others, _, _ = self._split(reviews)
        looks = [Counter(claim.entry for claim in self._claims(look)) for look in chain([reviews], nudged)]
        steady = reduce(and_, looks)
        wavering = {entry._replace(wavers=True): count for entry, count in (reduce(or_, looks) - steady).items()}
        return Baseline(self.path, others + steady + Counter(wavering))

    def write(self) -> None:
        """Writes the entries sorted and one to a line, so that a change to one design changes only its own lines."""
        lines = [_HEADER, f"format = {BASELINE_FORMAT}", "", "[files]"]
        for file, entries in groupby(sorted(self.entries), lambda entry: entry.file):
            rows = (_Line(one.rule, *one.culprit, count=self.entries[one], wavers=one.wavers) for one in entries)
            lines += [f"{toml_literal(file)} = [", *(f"  {_inline_table(row)}," for row in rows), "]"]
        write_whole(self.path, "\n".join([*lines, ""]).encode())

    def _split(
        self, reviews: Mapping[Path, Review]
    ) -> tuple[Counter[BaselineEntry], Counter[BaselineEntry], Counter[BaselineEntry]]:
        """The entries of files that were not checked, of those that were, and of those that are gone."""
        checked = set(map(self._name_of, reviews))
        unchecked = {entry.file for entry in self.entries} - checked
        gone = {file for file in unchecked if not os.path.exists(self.path.parent / file)}  # noqa: PTH110 - any name may be written there
        others, own, vanished = Counter[BaselineEntry](), Counter[BaselineEntry](), Counter[BaselineEntry]()
        for entry, count in self.entries.items():
            (own if entry.file in checked else vanished if entry.file in gone else others)[entry] = count
        return others, own, vanished

    def _claims(self, reviews: Mapping[Path, Review]) -> Iterator[_Claim]:
        for path, review in reviews.items():
            file = self._name_of(path)
            for row, finding in enumerate(review.findings):
                for culprit in culprits_of(finding, review):
                    yield _Claim(path, row, BaselineEntry(file, finding.rule, culprit))

    def _name_of(self, path: Path) -> str:
        whole, folder = path.parent.resolve() / path.name, self.path.parent.resolve()
        name = Path(os.path.relpath(whole, folder)) if whole.drive == folder.drive else whole
        return os.fsencode(name.as_posix()).decode(errors="replace")


def read_baseline(path: Path) -> Baseline:
    if not os.path.exists(path):  # noqa: PTH110 - `Path.exists` raises on a locked folder
        raise InputError(f"The baseline {path} does not exist; make it with --write-baseline.")
    try:
        table = tomllib.loads(read_text(path))
        if isinstance(table.get("format"), int) and table["format"] > BASELINE_FORMAT:
            raise InputError(f"The baseline {path} is written for a newer Glyphwise; upgrade to read it.")
        files = msgspec.convert(table, _Stored).files
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, RecursionError) as error:
        raise InputError(f"{path} is not a baseline, or is damaged ({error}); mend it, or write a new one.") from None
    counts = Counter[BaselineEntry]()
    for file, lines in files.items():
        for line in lines:
            culprit = Culprit(line.what, line.function, line.source)
            counts[BaselineEntry(file, line.rule, culprit, line.wavers)] += line.count
    return Baseline(path, +counts)


def baseline_to_update(path: Path) -> Baseline:
    """The baseline at the path, empty for a new file. Any other file is refused, so it is not written over."""
    is_ours = path.is_file() and path.stat().st_size > 0 and read_baseline(path)
    ensure_replaceable(path, lambda content: bool(is_ours), "a baseline")
    return is_ours or Baseline(path, Counter())


def _inline_table(line: _Line) -> str:
    return f"{{ {', '.join(f'{key} = {toml_literal(value)}' for key, value in msgspec.to_builtins(line).items())} }}"
