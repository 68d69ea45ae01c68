"""Fits each rule's trees to tell planted faults from what it suspects in sound designs."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import GroupKFold

from companion_server.rules.chances import FOLDER, REPORTED, SURE, Forest
from model_export.verdicts.cases import Case, Examples

FOLDS = 6
AT_FAULT = 0.02
"""The share of a draft's icons that each rule is taken to find at fault. It sets how much evidence is needed."""
SPEAKS_FOR = (
    "both edges are off", "differs", "drawings beside it", "drawings of their", "frames agree", "has a", "inks agree",
    "is an icon", "is in its role", "is named", "is of one ink", "its set is widely used", "nearer to its set",
    "neighbours", "other weight", "pixels", "share of their family",
)  # fmt: skip
SPEAKS_AGAINST = (
    "distance from its set", "drawings of its family", "families that", "further from", "has their style", "is a plain",
    "is an affordance", "is first", "is last", "is solid", "other backdrop", "other colour", "other depth",
    "other label", "other size", "stands apart", "their distance",
)  # fmt: skip
"""The starts of the names of evidence whose direction is known. So few sound designs would teach it by chance."""


def fitted(cases: Sequence[Case], weights: NDArray[np.float64]) -> Forest:
    evidence = [case.evidence or {} for case in cases]
    names, is_fault = [*evidence[0]], np.array([case.is_fault for case in cases])
    inputs = np.array([[one[name] for name in names] for one in evidence], np.float32)
    trees = HistGradientBoostingClassifier(
        learning_rate=0.08, max_iter=300, max_depth=3, min_samples_leaf=15, l2_regularization=10, max_features=0.4,
        monotonic_cst=[name.startswith(SPEAKS_FOR) - name.startswith(SPEAKS_AGAINST) for name in names],
        early_stopping=False, random_state=0,
    )  # fmt: skip
    trees.fit(inputs, is_fault, weights)
    return forest_of(trees, names)


def forest_of(trees: HistGradientBoostingClassifier, names: Sequence[str]) -> Forest:
    each = [tree.nodes for (tree,) in trees._predictors]
    sizes = [*map(len, each)]
    roots, nodes = np.cumsum([0, *sizes[:-1]]), np.concatenate(each)
    left, right = (nodes[side] + np.repeat(roots, sizes) for side in ("left", "right"))
    leads_to = np.stack((left, right, np.where(nodes["missing_go_to_left"], left, right)), axis=1)
    return Forest(
        evidence=np.array(names),
        roots=roots.astype(np.int32),
        asks=nodes["feature_idx"].astype(np.int32),
        limits=nodes["num_threshold"].astype(np.float32),
        leads_to=np.where(nodes["is_leaf"][:, None], np.arange(len(nodes))[:, None], leads_to).astype(np.int32),
        log_odds=(nodes["value"] + trees._baseline_prediction.item() / len(roots)).astype(np.float32),
    )


def held_out_chances(cases: Sequence[Case], weights: NDArray[np.float64]) -> NDArray[np.float32]:
    """Each case's chance, by trees that saw nothing of its product."""
    chances = np.zeros(len(cases), np.float32)
    for taught, held in GroupKFold(FOLDS).split(chances, groups=[case.product for case in cases]):
        forest = fitted([cases[row] for row in taught], weights[taught])
        chances[held] = forest.chances([cases[row].evidence or {} for row in held])
    return chances


def weights_of(cases: Sequence[Case], icons: int) -> NDArray[np.float64]:
    """How many icons each case stands for. An icon counts once in each view, however many pages repeat it."""
    keys = [(case.product, case.view, case.about, case.planted) for case in cases]
    repeats, is_planted = Counter(keys), np.array([bool(case.planted) for case in cases])
    weights = np.array([1 / repeats[key] for key in keys])
    return np.where(is_planted, weights * AT_FAULT * icons / weights[is_planted].sum(), weights)


def fit_and_measure(examples: Examples) -> Iterator[str]:
    """Writes each rule's trees, and yields a line on how such trees do on products that they have not seen."""
    for rule in sorted({case.rule for case in examples.cases}):
        every = [case for case in examples.cases if case.rule == rule]
        cases = [case for case in every if case.evidence]
        weights = weights_of(every, examples.icons)[[bool(case.evidence) for case in every]]
        np.savez_compressed(FOLDER / f"{rule}.npz", **vars(fitted(cases, weights)))
        chances, planted = held_out_chances(cases, weights), sum(bool(case.planted) for case in every)
        is_planted, is_sound = np.array([(bool(case.planted), not case.is_fault) for case in cases]).T
        figures = (
            f"from {least}, {np.mean(chances[is_planted] >= least) * is_planted.sum() / planted:.2f} caught and "
            f"{1000 * weights[is_sound & (chances >= least)].sum() / examples.icons:.1f} alarms in 1,000 icons"
            for least in (REPORTED[rule], SURE)
        )
        yield f"{rule}, {planted:,} planted: {'; '.join(figures)}"
