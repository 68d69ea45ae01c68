"""The whole check of a design: find and name, write tips, rate, then apply the rules."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from companion_server import rules
from companion_server.analysis import Analysis
from companion_server.core.geometry import Box
from companion_server.core.marks import Marks
from companion_server.core.scene import Layer, Scene
from companion_server.detection.annotate import annotate
from companion_server.rating.in_scene import rate_icons
from companion_server.rendering.raster import RasterPicture
from companion_server.results.ratings import Audience
from companion_server.store.team import Team
from companion_server.tips.in_scene import write_tips


def analyse(scene: Scene, team: Team, *, thumbnails: bool = False, audience: Audience = "everyone") -> Analysis:
    analysis = annotate(scene, thumbnails=thumbnails)
    write_tips(analysis, team)
    rate_icons(analysis, team, audience=audience)
    rules.apply(analysis, team)
    return analysis


def relate(analyses: Sequence[Analysis], team: Team) -> None:
    """Adds the findings that only show when the designs of one run are seen together."""
    rules.apply_across(analyses, team)


def warm_up() -> None:
    """Loads every model, by checking a one-icon design."""
    pixels = np.full((64, 64, 3), 255, np.uint8)
    pixels[22:42, 31:33] = pixels[31:33, 22:42] = 0
    plus = Layer(None, "add", "shape", Box(22, 22, 20, 20), marks=Marks(is_icon=True, function="add"))
    analyse(Scene("warm-up", "picture", 64, 64, RasterPicture(Image.fromarray(pixels)), [plus]), Team())
