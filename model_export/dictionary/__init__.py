"""Trains, calibrates and exports the dictionary of usage."""

from copy import deepcopy
from pathlib import Path

import click

from model_export.options import work_option
from model_export.rater import data_option

TEACHERS = 2
HELD_OUT_EVERY = 3


@click.command()
@work_option
@data_option
def command(work: Path, data: Path) -> None:
    """Build the dictionary. A third of the products calibrate it, and are learnt only after that."""
    import numpy as np
    import torch

    from model_export.dictionary.calibrate import calibrate
    from model_export.dictionary.export import export, export_products
    from model_export.dictionary.lessons import gather
    from model_export.dictionary.network import Dictionary
    from model_export.dictionary.train import LAST, PUPIL, TEACHER, chances_of, train

    torch.manual_seed(0)
    lessons = gather(work, data)
    products = sorted({pair.product for pair in lessons.pairs if pair.product})[::HELD_OUT_EVERY]
    held_out = np.array([pair.product in products for pair in lessons.pairs])
    chances = chances_of(lessons, ~held_out)

    # Several networks together blame fewer loose uses than any one, and one can learn most of that from them.
    teachers = [Dictionary(torch.from_numpy(lessons.word_sentences)) for _ in range(TEACHERS)]
    for teacher in teachers:
        train(teacher, lessons, chances, TEACHER)
    network = deepcopy(teachers[0])
    train(network, lessons, chances, PUPIL, teachers)
    export(network, lessons, chances, data)
    calibrate(lessons, held_out)

    train(network, lessons, chances := chances_of(lessons, np.ones_like(held_out)), LAST, teachers)
    export(network, lessons, chances, data)
    export_products(lessons)
