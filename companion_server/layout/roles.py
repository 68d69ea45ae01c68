"""The part that an icon plays where it stands. What the design states is taken as given; a model weighs the rest."""

from dataclasses import dataclass
from functools import cache
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from companion_server.core.errors import reading_model
from companion_server.core.home import SHIPPED_MODELS
from companion_server.layout.place import Place
from companion_server.layout.role_evidence import Evidence, evidence_of, is_beside_own_command
from companion_server.layout.wrappers import attached_text
from companion_server.results.review import Role

MODEL_PATH = SHIPPED_MODELS / "roles.npz"
ROLES: tuple[Role, ...] = get_args(Role)


@dataclass(frozen=True)
class RoleModel:
    """A perceptron with one hidden layer."""

    evidence: NDArray[np.str_]
    """The names of the model's inputs."""
    hidden_weights: NDArray[np.float32]
    hidden_biases: NDArray[np.float32]
    role_weights: NDArray[np.float32]
    role_biases: NDArray[np.float32]

    def log_odds(self, evidence: Evidence) -> dict[Role, float]:
        inputs = np.array([evidence.get(name, 0) for name in self.evidence.tolist()], np.float32)
        hidden = np.maximum(inputs @ self.hidden_weights + self.hidden_biases, 0)
        return dict(zip(ROLES, (hidden @ self.role_weights + self.role_biases).tolist(), strict=True))


@cache
def shipped_model() -> RoleModel:
    with reading_model(MODEL_PATH), np.load(MODEL_PATH) as arrays:
        return RoleModel(**arrays)


def role_of(place: Place) -> Role:
    return next(iter(role_shares(place)))


def role_shares(place: Place) -> dict[Role, float]:
    """The probability of each role that it can have, the likeliest first."""
    log_odds = shipped_model().log_odds(evidence_of(place))
    roles = sorted(possible_roles(place), key=lambda role: -log_odds[role])
    odds = np.exp([log_odds[role] - log_odds[roles[0]] for role in roles])
    return dict(zip(roles, (odds / odds.sum()).tolist(), strict=True))


def possible_roles(place: Place) -> list[Role]:
    """What lies behind a dialog is dimmed on purpose. What has a mark, a tooltip or a command is to be used."""
    layer = place.layer
    is_marked = layer and (layer.marks.is_icon or layer.marks.function)
    if layer and not is_marked and place.index.is_behind_scrim(place.icon.box, layer):
        return ["decoration"]
    roles: list[Role] = ["control"]
    if place.label and not place.is_beside_value:
        roles.append("labelled")
    has_tooltip = attached_text(layer)[0] or any(not tooltip.placeholder for tooltip in place.icon.tooltips)
    if not (is_marked or has_tooltip or is_beside_own_command(place)):
        roles.append("decoration")
    return roles
