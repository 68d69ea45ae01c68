"""The whole check of a design. Each stage reads the records of those before it, and returns its own."""

from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from companion_server.analysis import Analysis
from companion_server.core.geometry import Box
from companion_server.core.marks import Marks
from companion_server.core.scene import Layer, Scene
from companion_server.detection.doubts import with_second_opinions
from companion_server.detection.finding import find_icons
from companion_server.detection.found import Detection
from companion_server.layout.laying_out import lay_out
from companion_server.layout.records import Layout, PlacedIcon
from companion_server.library.reading import library_of
from companion_server.rating.in_scene import rate_icons
from companion_server.rendering.raster import RasterPicture
from companion_server.results.ratings import Audience
from companion_server.rules.judging import judge
from companion_server.store.team import Team
from companion_server.tasks.preview import thumbnails_of
from companion_server.tasks.upgrading import refit_studies_if_stale
from companion_server.tips.in_scene import write_tips

SURELY_DECORATION = 0.99
"""From this probability on, such as in a status bar, another name would bring an icon no finding and no tip."""


@dataclass(frozen=True)
class Glance:
    """A design as it is seen without second opinions."""

    detection: Detection
    """With only those doubts that are worth an opinion."""
    layout: Layout

    def settled(self) -> Layout:
        """The layout after the opinions: this very one, if there are none."""
        if not self.detection.doubts:
            return self.layout
        return lay_out(with_second_opinions(self.detection), self.layout.library)


def analyse(scene: Scene, team: Team, *, thumbnails: bool = False, audience: Audience = "everyone") -> Analysis:
    return finished(rated(layout_of(scene, team), team, thumbnails=thumbnails, audience=audience), team)


def layout_of(scene: Scene, team: Team) -> Layout:
    return glance_at(scene, team).settled()


def glance_at(scene: Scene, team: Team) -> Glance:
    detection = find_icons(scene)
    layout = lay_out(detection, library_of(team))
    doubts = (rows for rows in detection.doubts if any(_may_matter(layout.icons[row]) for row in rows))
    return Glance(replace(detection, doubts=tuple(doubts)), layout)


def _may_matter(icon: PlacedIcon) -> bool:
    return icon.role != "decoration" or icon.role_confidence < SURELY_DECORATION


def rated(layout: Layout, team: Team, *, thumbnails: bool, audience: Audience) -> Analysis:
    """The analysis as far as its ratings, with no tips and no verdicts."""
    refit_studies_if_stale()
    return Analysis(
        layout=layout,
        ratings=rate_icons(layout, team, audience=audience),
        tips={},
        thumbnails=thumbnails_of(layout) if thumbnails else {},
    )


def finished(analysis: Analysis, team: Team) -> Analysis:
    return judge(replace(analysis, tips=write_tips(analysis.layout, team)), team)


def warm_up(*, tips: bool = True) -> None:
    """Loads the models, by checking a one-icon design."""
    pixels = np.full((64, 64, 3), 255, np.uint8)
    pixels[22:42, 31:33] = pixels[31:33, 22:42] = 0
    plus = Layer(None, "add", "shape", Box(22, 22, 20, 20), marks=Marks(is_icon=True, function="add"))
    scene = Scene("warm-up", "picture", 64, 64, RasterPicture(Image.fromarray(pixels)), [plus])
    analysis = rated(layout_of(scene, Team()), Team(), thumbnails=False, audience="everyone")
    if tips:
        finished(analysis, Team())
