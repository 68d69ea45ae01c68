"""Simulated raters: numbers from a seeded generator. No person gave any rating in these tests."""

import csv

import numpy as np

from companion_server.rating.catalogue import CataloguedIcon
from companion_server.studies.records import IconAnswer, Rater

FUNCTIONS = {
    "Search": "search",
    "Delete": "trash",
    "Home": "home",
    "Settings": "settings",
    "Edit": "pencil",
    "Print": "printer",
    "Lock": "lock",
    "Download": "download",
    "Notifications": "bell",
    "Calendar": "calendar",
    "Call": "phone",
    "Mail": "mail",
    "Bookmark": "bookmark",
    "Like": "heart",
    "Filter": "filter",
    "Copy": "copy",
}


def write_icons(folder):
    """Each function in outline and, where Tabler has it, filled. Gives (file, function) pairs."""
    icons = []
    for function, name in FUNCTIONS.items():
        for style in ("outline", "filled"):
            if svg := CataloguedIcon("Tabler", f"{style}/{name}").svg():
                (folder / f"{name}-{style}.svg").write_text(svg)
                icons.append((f"{name}-{style}.svg", function))
    return icons


def write_table(path, rows, header=("rater", "file", "function", "semantics", "familiarity", "age", "occupation")):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def points(opinions, rng, *, generosity=0.0, noise=0.6):
    """What one rater answers, given what raters think on average."""
    drawn = np.asarray(opinions) + rng.normal(0, generosity) + rng.normal(0, noise, np.shape(opinions))
    return np.clip(drawn.round(), 1, 5).astype(int).tolist()


def simulated_rater(*answers, id="simulated", asked=3, age=None, occupation=None):
    return Rater(
        id=id, age=age, occupation=occupation, asked=asked, answers=[IconAnswer(*answer) for answer in answers]
    )
