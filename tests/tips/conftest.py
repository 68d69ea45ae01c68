import numpy as np
import pytest

from companion_server.analysis import Analysis
from companion_server.readers.svg import read_svg
from companion_server.results.review import Control, Icon, Review
from companion_server.store.team import Team
from companion_server.tips.in_scene import write_tips
from companion_server.vision.encoder import Codes


@pytest.fixture
def analysed():
    """Writes the tips of a 360x640 drawing. `icons` and `controls` stand in for the detector, by layer id."""

    def analyse(body, icons=None, controls=(), labels=None, prepare=None):
        page = '<rect width="360" height="640" fill="#fff"/>'
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="360" height="640" font-size="12">{page}{body}</svg>'
        scene = read_svg(svg.encode(), "screen.svg")
        if prepare:
            prepare(scene)
        review = Review(file=scene.name, width=scene.width, height=scene.height)
        for layer, name in (icons or {}).items():
            label = (labels or {}).get(layer)
            icon = Icon(box=scene.by_id[layer].box, confidence=0.9, name=name, drawing=name, layer=layer, label=label)
            icon.role = "labelled" if label else "control"
            review.icons.append(icon)
        review.controls = [
            Control(box=scene.by_id[one].box, label=scene.by_id[one].text, layer=one) for one in controls
        ]
        nothing = np.empty((0, 0), np.float32)
        layers = [scene.by_id[icon.layer] for icon in review.icons]
        analysis = Analysis(scene, review, layers, nothing, Codes(nothing, nothing), density=1.0)
        write_tips(analysis, Team())
        return analysis

    return analyse
