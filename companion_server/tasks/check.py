"""The whole check of a design. Each stage reads the records of those before it, and returns its own."""

from dataclasses import replace

import numpy as np
from PIL import Image

from companion_server.analysis import Analysis
from companion_server.core.geometry import Box
from companion_server.core.marks import Marks
from companion_server.core.scene import Layer, Scene
from companion_server.detection.finding import find_icons
from companion_server.detection.found import Detection
from companion_server.layout.laying_out import lay_out
from companion_server.layout.records import Layout
from companion_server.library.reading import library_of
from companion_server.rating.in_scene import rate_icons
from companion_server.rendering.raster import RasterPicture
from companion_server.results.ratings import Audience
from companion_server.rules.judging import judge
from companion_server.store.team import Team
from companion_server.tasks.preview import thumbnails_of
from companion_server.tasks.upgrading import refit_studies_if_stale
from companion_server.tips.in_scene import write_tips


def analyse(scene: Scene, team: Team, *, thumbnails: bool = False, audience: Audience = "everyone") -> Analysis:
    return finished(rated(find_icons(scene), team, thumbnails=thumbnails, audience=audience), team)


def rated(detection: Detection, team: Team, *, thumbnails: bool, audience: Audience) -> Analysis:
    """The analysis as far as its ratings, with no tips and no verdicts."""
    refit_studies_if_stale()
    layout = lay_out(detection, library_of(team))
    return Analysis(
        layout=layout,
        ratings=rate_icons(layout, team, audience=audience),
        tips={},
        thumbnails=thumbnails_of(layout) if thumbnails else {},
    )


def finished(analysis: Analysis, team: Team) -> Analysis:
    return judge(replace(analysis, tips=write_tips(analysis.layout, team)), team)


def layout_of(scene: Scene, team: Team) -> Layout:
    return lay_out(find_icons(scene), library_of(team))


def warm_up() -> None:
    """Loads every model, by checking a one-icon design."""
    pixels = np.full((64, 64, 3), 255, np.uint8)
    pixels[22:42, 31:33] = pixels[31:33, 22:42] = 0
    plus = Layer(None, "add", "shape", Box(22, 22, 20, 20), marks=Marks(is_icon=True, function="add"))
    analyse(Scene("warm-up", "picture", 64, 64, RasterPicture(Image.fromarray(pixels)), [plus]), Team())
