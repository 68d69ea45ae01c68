"""Analyses with icons and tips that the test chooses, so that layout is tested apart from the models."""

from dataclasses import replace
from itertools import combinations

from companion_server.analysis import Analysis, Verdict
from companion_server.layout.bubbles import BubbleFinder
from companion_server.layout.records import Layout, PlacedIcon, TextControl
from companion_server.layout.tooltips import tooltip_of
from companion_server.readers.svg import read_svg
from companion_server.results.tips import Tip


def square(layer_id, x, y, side=16, inside=""):
    return f'<rect id="{layer_id}" x="{x}" y="{y}" width="{side}" height="{side}">{inside}</rect>'


def tip(tooltip, infotip=None, preselected=True):
    return Tip(label=tooltip, tooltip=tooltip, infotip=infotip, confidence=1, source="library", preselected=preselected)


def analysis_of(body, width=400, height=300, *, findings=(), controls=(), tooltip=None, changes=None, tips=None):
    """Each layer whose id starts with "icon" is one, with the tip "Delete message".

    `controls` gives layer ids their box and label, `tooltip` is the id of the first icon's drawn tooltip text, and
    `changes` and `tips` set the fields and the tip of icons by their layer id.
    """
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{body}</svg>'
    scene = read_svg(svg.encode(), "design.svg")
    drawn = ()
    if tooltip:
        drawn = (replace(tooltip_of(scene.by_id[tooltip], BubbleFinder(scene, 1)), body=scene.by_id.get("body")),)
    icons = tuple(
        PlacedIcon(
            **{"box": layer.box, "confidence": 1, "layer": layer, "glyph": None, "name": "delete"},
            **{"appearance": None, "screen": None, "touch": False, "target": None, "tooltips": () if place else drawn},
            **{"drawing_id": place, **(changes or {}).get(layer.id, {})},
        )
        for place, layer in enumerate(layer for layer in scene.layers if (layer.id or "").startswith("icon"))
    )
    texts = tuple(
        TextControl(box=box, label=label, layer=scene.by_id[key], kind="menu-item", screen=None)
        for key, (box, label) in dict(controls).items()
    )
    verdicts = tuple(
        Verdict(
            rule=one.rule,
            severity=one.severity,
            chore=one.chore,
            message=one.message,
            subjects=tuple(icons[place] for place in one.icons),
        )
        for one in findings
    )
    return Analysis(
        layout=Layout(scene=scene, density=1, screens=(), icons=icons, controls=texts, tooltips=drawn),
        ratings={},
        tips={icon: (tips or {}).get(icon.layer.id) or tip("Delete message", "Bins it.") for icon in icons},
        verdicts=verdicts,
    )


def overlapping(boxes):
    return [(one, other) for one, other in combinations(boxes, 2) if one.shared_area(other) > 1e-6]
