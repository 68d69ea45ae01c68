"""Replicates Table 1 of White, Fischer and Khosmood's "Generation of Infotips from Interface Labels".

It measures how many words of a held-out description occur in the descriptions of its nearest cluster. Repeating the
label would score 1, so this checks the pipeline and says nothing of how good a tip is.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from statistics import mean

import click

from companion_server.readers.table import read_table
from model_export.tips.clustering import SEED, cluster, content_words, document_of, new_vectoriser, stem, try_sizes
from model_export.tips.wordnet import related_words, similar_words

PAPER_K = 400
HELD_OUT = 0.1
PAPER_TABLE = {
    1: (0.62, 0.63, 0.74),
    2: (0.60, 0.60, 0.71),
    3: (0.52, 0.53, 0.63),
    4: (0.45, 0.45, 0.55),
    5: (0.36, 0.37, 0.46),
    6: (0.29, 0.29, 0.38),
    7: (0.22, 0.23, 0.29),
}

Expansion = Callable[[str], Iterable[str]]
EXPANSIONS: dict[str, Expansion] = {"words": lambda _: (), "similar": similar_words, "WordNet": related_words}


@cache
def stems_near(word: str, expand: Expansion) -> frozenset[str]:
    return frozenset(map(stem, (word, *expand(word))))


def share_matched(label: Sequence[str], candidates: Iterable[Sequence[str]], expand: Expansion) -> float:
    bags = [stems_near(word, expand) for candidate in candidates for word in candidate]
    return mean(any(stem(word) in bag for bag in bags) for word in label)


@click.command(help=__doc__)
@click.argument("shortcuts", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--k", default=PAPER_K, show_default=True, help="The number of clusters.")
@click.option("--sweep", is_flag=True, help="Also print silhouette and inertia for other numbers of clusters.")
def main(shortcuts: Path, k: int, sweep: bool) -> None:
    rows = [row for row in read_table(shortcuts, ["description"], ["menu"]) if content_words(row["description"])]
    random.Random(SEED).shuffle(rows)
    split = round(HELD_OUT * len(rows))
    documents = [document_of(row["description"], row["menu"]) for row in rows]
    words = [content_words(row["description"]) for row in rows]
    vectoriser = new_vectoriser()
    matrix = vectoriser.fit_transform(documents[split:])
    for trial in try_sizes(matrix, range(100, 700, 100)) if sweep else ():
        click.echo(f"k = {trial.k}: silhouette {trial.silhouette:.3f}, inertia {trial.inertia:.0f}")
    fitted = cluster(matrix, k)
    members = defaultdict(list)
    for number, description in zip(fitted.labels_, words[split:], strict=True):
        members[number].append(description)
    asked = list(zip(words[:split], fitted.predict(vectoriser.transform(documents[:split])), strict=True))

    click.echo(
        f"{len(rows) - split} descriptions in {k} clusters, {split} held out. The paper's figures are in brackets."
    )
    click.echo("min. length" + "".join(f"{name:>14}" for name in EXPANSIONS))
    for length, in_paper in PAPER_TABLE.items():
        long_enough = {number: [one for one in all_ if len(one) >= length] for number, all_ in members.items()}
        ours = (mean(share_matched(label, long_enough[at], how) for label, at in asked) for how in EXPANSIONS.values())
        click.echo(f"{length:>11}" + "".join(f"   {a:.2f} ({b:.2f})" for a, b in zip(ours, in_paper, strict=True)))


if __name__ == "__main__":
    main()
