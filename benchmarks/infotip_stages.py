"""Measures what each stage of a tip lookup adds, on words that are taken out of the library before it is indexed.

Entries: the last label of an entry that has several is held out, and must still lead to that entry.
Senses: the last object of a sense is held out, for verbs with several senses, and must still select that sense
on a screen whose title is the first word of the sense's domain.
"""

from collections import Counter
from statistics import mean

import click
from msgspec.structs import replace

from companion_server.text import language
from companion_server.tips.actions import ranked_readings
from companion_server.tips.entries import ranked_entries
from companion_server.tips.index import TipIndex, entry_key
from companion_server.tips.query import Query, Stages
from model_export.tips.build import build_index
from model_export.tips.library import Library, read_library

STAGES = {
    "stems, tf-idf and k-means": Stages(wordnet=False, embeddings=False),
    "+ WordNet": Stages(embeddings=False),
    "+ embeddings": Stages(),
    "all but WordNet": Stages(wordnet=False),
    "all but k-means": Stages(clusters=False),
}


def hold_out_labels(library: Library) -> dict[int, str]:
    uses = Counter(entry_key(label) for entry in library.entries for label in entry.labels)
    held = {
        row: entry.labels[-1]
        for row, entry in enumerate(library.entries)
        if len(entry.labels) > 1 and uses[entry_key(entry.labels[-1])] == 1
    }
    for row in held:
        library.entries[row] = replace(library.entries[row], labels=library.entries[row].labels[:-1])
    return held


def hold_out_objects(library: Library) -> dict[int, str]:
    senses = Counter(action.verb for action in library.actions)
    uses = Counter((action.verb, name) for action in library.actions for name in action.objects)
    held = {
        row: f"{action.verb} {action.objects[-1]}"
        for row, action in enumerate(library.actions)
        if senses[action.verb] > 1
        and not action.general
        and len(action.objects) > 2
        and uses[action.verb, action.objects[-1]] == 1
    }
    for row in held:
        library.actions[row] = replace(library.actions[row], objects=library.actions[row].objects[:-1])
    return held


def score_entries(held: dict[int, str], index: TipIndex, stages: Stages) -> tuple[float, float]:
    """How often the right entry comes first, and among the first five."""
    found = {
        row: [at for _, at in ranked_entries(Query(label, stages=stages, index=index))] for row, label in held.items()
    }
    return mean(rows[:1] == [row] for row, rows in found.items()), mean(row in rows for row, rows in found.items())


def score_senses(held: dict[int, str], index: TipIndex, stages: Stages) -> tuple[float, float]:
    """How often the right sense comes first, and how often the verb's general sense, which is true but says less."""
    screens = {row: " ".join(index.domains[index.actions[row].domain][:1]) for row in held}
    asked = {row: Query(label, screen=screens[row], stages=stages, index=index) for row, label in held.items()}
    first = {row: ranked_readings(query)[:1] for row, query in asked.items()}
    return (
        mean(any(one.reading.row == row for one in best) for row, best in first.items()),
        mean(any(one.reading.action.general for one in best) for best in first.values()),
    )


@click.command(help=__doc__)
def main() -> None:
    language.fetch()
    library = read_library()
    labels, objects = hold_out_labels(library), hold_out_objects(library)
    index = build_index(library, report=lambda _: None)
    click.echo(f"{len(labels)} labels and {len(objects)} objects held out")
    click.echo(f"{'':28}{'entry first':>14}{'in first five':>14}{'right sense':>14}{'general sense':>14}")
    for name, stages in STAGES.items():
        shares = (*score_entries(labels, index, stages), *score_senses(objects, index, stages))
        click.echo(f"{name:28}" + "".join(f"{share:14.2f}" for share in shares))


if __name__ == "__main__":
    main()
