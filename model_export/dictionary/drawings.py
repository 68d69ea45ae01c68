"""From the icon that a pair names to drawings of it, in its own set and in others."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion_server.vision.set_names import concept_of
from model_export.dictionary.pairs import Pair
from model_export.icons.gallery import RenderedSet
from model_export.identity.build import WIDELY_USED

WIDELY_USED_WEIGHT = 4
FAMILIES_TO_AGREE = 4


class Drawings:
    """One row a drawing. Only those of the training families are sampled, so that the others can measure."""

    def __init__(self, sets: Sequence[RenderedSet]) -> None:
        self.codes = np.concatenate([np.hstack((one.codes.meaning, one.codes.look)) for one in sets])
        names = [name for one in sets for name in one.names]
        subject_of = {name: concept_of(name) or "" for name in set(names)}
        self.subjects = [subject_of[name] for name in names]
        self._names = names
        self._sets = [one for one in sets for _ in one.names]
        ids = (f"{one.prefix}:{name}" for one in sets for name in one.full_names)
        self._row_of = {icon: row for row, icon in enumerate(ids)}
        self._by_name: defaultdict[str, list[int]] = defaultdict(list)
        self._by_subject: defaultdict[str, list[int]] = defaultdict(list)
        for row, icon_set in enumerate(self._sets):
            if icon_set.split == "train" and self.subjects[row]:
                self._by_name[names[row]].append(row)
                self._by_subject[self.subjects[row]].append(row)

    def row_of(self, icon: str) -> int | None:
        return self._row_of.get(icon)

    def subject_of(self, icon: str) -> str:
        row = self.row_of(icon)
        return concept_of(icon.rpartition(":")[2]) or "" if row is None else self.subjects[row]

    def sample(self, icon: str, count: int, rng: Generator) -> NDArray[np.int64] | None:
        """In equal parts the very icon, those of its name, and those of its subject. None when no set draws it."""
        row = self.row_of(icon)
        pools = [
            [row] if row is not None and self._sets[row].split == "train" else None,
            self._by_name.get(icon.rpartition(":")[2] if row is None else self._names[row]),
            self._by_subject.get(self.subject_of(icon)),
        ]
        filled = [pool for pool in pools if pool]
        return np.concatenate([self.pick(pool, count // len(filled), rng) for pool in filled]) if filled else None

    def pick(self, pool: list[int], count: int, rng: Generator) -> NDArray[np.int64]:
        """Each set has one vote however many styles it holds, and a widely used one has more."""
        prefixes = [self._sets[row].prefix for row in pool]
        held = Counter(prefixes)
        weights = np.array([(WIDELY_USED_WEIGHT if one in WIDELY_USED else 1) / held[one] for one in prefixes])
        return rng.choice(pool, count, p=weights / weights.sum())

    def of_subject(self, subject: str) -> list[int]:
        return self._by_subject.get(subject, [])

    def named_pairs(self) -> Iterator[Pair]:
        """Each subject as a label for itself, where several families or a widely used set draw it."""
        for subject, rows in self._by_subject.items():
            families = {self._sets[row].family for row in rows}
            if len(families) >= FAMILIES_TO_AGREE or any(self._sets[row].prefix in WIDELY_USED[:12] for row in rows):
                yield Pair(subject, subject.replace(" ", "-"), "name", len(families) ** 0.5)
