"""Analyses with icons and tips that the test chooses, so that layout is tested apart from the models."""

from itertools import combinations

from companion_server.analysis import Analysis
from companion_server.readers.svg import read_svg
from companion_server.results.review import Icon, Review
from companion_server.results.tips import Tip


def square(layer_id, x, y, side=16, inside=""):
    return f'<rect id="{layer_id}" x="{x}" y="{y}" width="{side}" height="{side}">{inside}</rect>'


def tip(tooltip, infotip=None, preselected=True):
    return Tip(label=tooltip, tooltip=tooltip, infotip=infotip, confidence=1, source="library", preselected=preselected)


def analysis_of(body, width=400, height=300, **review):
    """Each layer whose id starts with "icon" is one, with the tip "Delete message"."""
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{body}</svg>'
    scene = read_svg(svg.encode(), "design.svg")
    layers = [layer for layer in scene.layers if (layer.id or "").startswith("icon")]
    icons = [
        Icon(box=layer.box, confidence=1, name="delete", layer=layer.id, tip=tip("Delete message", "Bins it."))
        for layer in layers
    ]
    return Analysis(
        scene, Review(file=scene.name, width=width, height=height, icons=icons, **review), layers, None, None, 1.0
    )


def overlapping(boxes):
    return [(one, other) for one, other in combinations(boxes, 2) if one.shared_area(other) > 1e-6]
