from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from companion_server.rules.chances import FOLDER, forest_for
from model_export.verdicts import fit
from model_export.verdicts.cases import Case
from model_export.verdicts.judged import as_judged

SOUND = Case("odd-size", "shop", "page", "sharp", (0, 0), "cart", None, {"differs": 0.2})


def test_the_shipped_form_of_the_trees_gives_their_chances_also_where_evidence_is_missing():
    random = np.random.default_rng(0)
    inputs = random.normal(size=(400, 3)).astype(np.float32)
    is_fault = inputs[:, 0] > inputs[:, 1] ** 2
    inputs[random.random(inputs.shape) < 0.2] = np.nan
    trees = HistGradientBoostingClassifier(max_iter=20).fit(inputs[:200], is_fault[:200])
    chances = fit.forest_of(trees, "abc").chances([dict(zip("abc", row, strict=True)) for row in inputs[200:]])
    assert chances == pytest.approx(trees.predict_proba(inputs[200:])[:, 1], abs=1e-5)


def test_an_icon_counts_once_however_many_pages_show_it():
    cases = [SOUND, replace(SOUND, page="next"), replace(SOUND, about="home"), replace(SOUND, planted="size")]
    assert fit.weights_of(cases, 1000) == pytest.approx([0.5, 0.5, 1, 1000 * fit.AT_FAULT])


def test_a_products_own_fault_teaches_as_one_and_an_arguable_one_not_at_all():
    fault = replace(SOUND, product="minio", about="settings")
    arguable = replace(SOUND, product="mlflow", about="playground")
    assert [(case.about, case.is_fault) for case in as_judged([SOUND, fault, arguable])] == [
        ("cart", False),
        ("settings", True),
    ]


def test_each_known_direction_is_of_evidence_that_a_shipped_model_weighs():
    names = [name for path in FOLDER.glob("*.npz") for name in forest_for(path.stem).evidence]
    directions = (*fit.SPEAKS_FOR, *fit.SPEAKS_AGAINST)
    assert [start for start in directions if not any(name.startswith(start) for name in names)] == []
