"""The distinguishability map. UMAP laid out the references at export; other icons are placed among them."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from companion_server.meaning.functions import Intent
from companion_server.rating.catalogue import catalogue
from companion_server.rating.references import best_rows
from companion_server.results.ratings import MapPoint
from companion_server.vision.concepts import concepts
from companion_server.vision.encoder import Codes, Vectors
from companion_server.vision.vocabulary import vocabulary

NEIGHBOURS = 8
NEIGHBOURHOOD = 0.06
"""A distance on the map. Neighbours further from the nearest would pull an icon into the void between clusters."""
SHARPNESS = 20
LANDMARKS_A_NAME = 2


def nearest_references(codes: Codes) -> tuple[NDArray[np.intp], Vectors]:
    """For each icon, the catalogue's rows that look most like it and their similarities, the nearest first."""
    similarities = codes.look @ catalogue().codes.look.T
    rows = np.argpartition(-similarities, NEIGHBOURS, axis=1)[:, :NEIGHBOURS]
    rows = np.take_along_axis(rows, np.argsort(-np.take_along_axis(similarities, rows, axis=1), axis=1), axis=1)
    return rows, np.take_along_axis(similarities, rows, axis=1)


def places_among(rows: NDArray[np.intp], similarities: Vectors) -> list[tuple[float, float]]:
    """Each icon's place on the map, which depends on no other icon of its set."""
    places = catalogue().places[rows]
    together = np.linalg.norm(places - places[:, :1], axis=2) <= NEIGHBOURHOOD
    weights = np.exp(similarities * SHARPNESS) * together
    means = (places * weights[..., None]).sum(axis=1) / weights.sum(axis=1, keepdims=True)
    return [(round(x, 4), round(y, 4)) for x, y in means.tolist()]


@cache
def _landmarks() -> list[int]:
    """The most typical references of each name in the vocabulary: enough to show the lie of the land."""
    icons = catalogue()
    order = np.argsort(-icons.shares[:, 0] * icons.familiarity, kind="stable")
    names = icons.readings[order, 0]
    return [row for name in range(len(vocabulary())) for row in order[names == name][:LANDMARKS_A_NAME].tolist()]


def map_points(intents: Iterable[Intent], *, drawings: bool) -> list[MapPoint]:
    """The landmarks, and the top references for each of the designer's functions."""
    icons = catalogue()
    tops: dict[int, str] = {}
    for intent in intents:
        tops = dict.fromkeys(best_rows(intent), intent.phrase) | tops
    return [
        MapPoint(
            x=round(float(icons.places[row, 0]), 4),
            y=round(float(icons.places[row, 1]), 4),
            function=tops.get(row) or concepts().names[icons.readings[row, 0]],
            name=icons.entries[row].name,
            set=icons.entries[row].set,
            top=row in tops,
            svg=icons.entries[row].svg() if drawings else None,
        )
        for row in sorted({*_landmarks(), *tops})
    ]
