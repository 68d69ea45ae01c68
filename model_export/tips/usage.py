"""Learns what real products call an icon, alone and beside others."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec

from companion_server.readers.table import read_table
from companion_server.text.labels import clean_label
from companion_server.tips.casing import sentence_case
from companion_server.tips.icon_texts import USAGE_PATH, IconUsage, NameInUse
from companion_server.vision.set_names import concept_of

LEAST_PRODUCTS = 2
"""A name that only one product uses is about that product."""

_PLAIN_LABEL = re.compile(r"[A-Za-z][\w -]{1,28}")


def write_usage(table: Path) -> int:
    learnt = usage_of(read_table(table, ["product", "screen", "label", "icon"], ["kind"]))
    lines = (msgspec.json.encode({name: usage})[1:-1] for name, usage in sorted(learnt.items()))
    USAGE_PATH.write_bytes(b"{\n" + b",\n".join(lines) + b"\n}\n")
    return len(learnt)


def name_of(iconify_id: str) -> str | None:
    return concept_of(iconify_id.partition(":")[2].removeprefix("baseline-"))


def usage_of(rows: Iterable[Mapping[str, str]]) -> dict[str, IconUsage]:
    """A product counts once for a name, however often it uses it."""
    on_screen: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    screens: defaultdict[str, defaultdict[str, set[tuple[str, str]]]] = defaultdict(lambda: defaultdict(set))
    unlabelled: defaultdict[str, set[str]] = defaultdict(set)
    for row in rows:
        name, label = name_of(row["icon"]), clean_label(row["label"])
        product = row["product"].partition("/")[0]  # One maker's repositories share their words.
        if name and _PLAIN_LABEL.fullmatch(label):
            on_screen[product, row["screen"]].add(name)
            screens[name][sentence_case(label.title())].add((product, row["screen"]))
            if row.get("kind") == "icon-only":
                unlabelled[name].add(product)

    def use_of(name: str, label: str) -> NameInUse:
        where = screens[name][label]
        company = {(other, screen[0]) for screen in where for other in on_screen[screen] if other != name}
        beside = Counter(other for other, _ in sorted(company))
        shared = {other: count for other, count in beside.items() if count >= LEAST_PRODUCTS}
        return NameInUse(label, len({product for product, _ in where}), shared)

    learnt = {}
    for name, by_label in screens.items():
        uses = [use for label in sorted(by_label) if (use := use_of(name, label)).products >= LEAST_PRODUCTS]
        products = len({product for where in by_label.values() for product, _ in where})
        if products >= LEAST_PRODUCTS:
            learnt[name] = IconUsage(products, len(unlabelled[name]), sorted(uses, key=lambda use: -use.products))
    return learnt
