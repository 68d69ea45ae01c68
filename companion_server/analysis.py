"""A Scene with all that has been learnt about it: what rating, tips, rules and edits work from."""

from dataclasses import dataclass

from companion_server.core.scene import Layer, Scene
from companion_server.results.review import Review
from companion_server.vision.encoder import Codes
from companion_server.vision.ink import Inks


@dataclass(eq=False)
class Analysis:
    """The rows of `layers`, `inks` and `codes` follow `review.icons`."""

    scene: Scene
    review: Review
    layers: list[Layer | None]
    inks: Inks
    codes: Codes
    density: float
    """The Scene's density, or our estimate of it."""
