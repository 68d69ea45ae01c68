"""Fits the roles model and measures it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple
from warnings import simplefilter

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction import DictVectorizer
from sklearn.neural_network import MLPClassifier

from companion_server.layout.place import Place
from companion_server.layout.role_evidence import Evidence, evidence_of
from companion_server.layout.roles import MODEL_PATH, ROLES, RoleModel, possible_roles, role_of
from companion_server.results.review import Role
from model_export.roles import real
from model_export.roles.designs import Design, KnownIcon
from model_export.roles.synthetic import synthetic_design

SYNTHETIC_DESIGNS = 5000
MEMBERS, HIDDEN_UNITS, EPOCHS = 6, 40, 25


class Example(NamedTuple):
    evidence: Evidence
    role: Role


def fit_and_measure(kept: Path, pages: Path, android: Path | None, mockups: Path | None) -> Iterator[str]:
    screens = list(real.android_screens(android, kept)) if android else []
    held_out_screens = screens[::3]
    designs = [*real.web_pages(pages / "train", kept), *(one for place, one in enumerate(screens) if place % 3)]
    synthetic = map(synthetic_design, range(SYNTHETIC_DESIGNS))
    examples = [*examples_of([*designs, *(design.as_screenshot() for design in designs)]), *examples_of(synthetic)]
    yield f"Fitting on {len(examples)} icons"
    np.savez_compressed(MODEL_PATH, **asdict(fit(examples)))

    yield "| Held out | Icons | Right | Wrongly a control | Wrongly a decoration |"
    for name, held_out in {
        "Web pages, with layers": real.web_pages(pages / "validation", kept),
        "Web pages, from pixels": real.web_pages(pages / "validation", kept, pixels_only=True),
        "Android screens": held_out_screens,
        "Mockups": real.mockups(mockups, kept) if mockups else [],
    }.items():
        yield f"| {name} | {measure(held_out)} |"


def known_places(designs: Iterable[Design]) -> Iterator[tuple[KnownIcon, Place]]:
    for design in designs:
        yield from ((icon, place) for icon, place in zip(design.icons, design.places(), strict=True) if icon.roles)


def examples_of(designs: Iterable[Design]) -> Iterator[Example]:
    """Only an icon that could have several roles, of which just one is right, has something to teach."""
    for icon, place in known_places(designs):
        possible = possible_roles(place)
        right = [role for role in possible if role in icon.roles]
        if len(right) == 1 < len(possible):
            yield Example(evidence_of(place), right[0])


def fit(examples: Sequence[Example]) -> RoleModel:
    """Several perceptrons side by side, whose log-odds are averaged, are one wider perceptron that wavers less."""
    names = DictVectorizer(dtype=np.float32, sparse=False)
    inputs = names.fit_transform([example.evidence for example in examples])
    roles = [ROLES.index(example.role) for example in examples]
    simplefilter("ignore", ConvergenceWarning)  # It is stopped early on purpose.
    members = [
        MLPClassifier(
            (HIDDEN_UNITS,), alpha=0.03, batch_size=256, learning_rate_init=0.004, max_iter=EPOCHS, random_state=seed
        ).fit(inputs, roles)
        for seed in range(MEMBERS)
    ]
    return RoleModel(
        evidence=np.array(names.feature_names_),
        hidden_weights=np.hstack([member.coefs_[0] for member in members]),
        hidden_biases=np.hstack([member.intercepts_[0] for member in members]),
        role_weights=np.vstack([member.coefs_[1] for member in members]) / MEMBERS,
        role_biases=np.mean([member.intercepts_[1] for member in members], axis=0),
    )


def measure(designs: Iterable[Design], judge: Callable[[Place], Role] = role_of) -> str:
    """Cells of a table's row."""
    answers = Counter(
        "right" if (role := judge(place)) in icon.roles else role for icon, place in known_places(designs)
    )
    count = answers.total()
    return f"{count} | {answers['right'] / max(count, 1):.3f} | {answers['control']} | {answers['decoration']}"
