"""Fails when findings, names or tips get worse, or a model changes. CONTRIBUTING.md says what to do then."""

import numpy as np
import pytest

from accuracy.measures import MEASURES
from tests.accuracy import drawn_data, floors, reference


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    drawn_data.draw(folder)
    return folder


@pytest.mark.parametrize("name", floors.GATED)
def test_no_figure_is_worse_than_its_floor(data, name):
    assert floors.shortfalls(MEASURES[name].take(data), floors.read()[name]) == []


def test_the_models_give_their_reference_outputs():
    outputs, expected = reference.outputs(), reference.read()
    assert outputs.keys() == expected.keys()
    for name, rows in outputs.items():
        tolerance = reference.TOLERANCES[name.split()[-1]]
        assert len(rows) == len(reference.GLYPHS), name
        np.testing.assert_allclose(rows, expected[name], rtol=0, atol=tolerance, equal_nan=False, err_msg=name)
