"""Turns what a request carries into what analysis works on."""

from dataclasses import replace

import msgspec

from companion_server.analysis import Analysis
from companion_server.core.scene import Layer, Scene
from companion_server.protocol.designs import Design, FigmaDesign, Marking, SvgDesign
from companion_server.readers.figma import read_figma
from companion_server.readers.picture import read_picture
from companion_server.readers.svg import read_svg
from companion_server.results.ratings import Audience
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from companion_server.tasks.team_file import load_team, parse_team


def team_of(text: str | None) -> Team:
    """A client's text never chooses the icons folder: only the team file in our own home does."""
    own = load_team()
    return own if text is None else msgspec.structs.replace(parse_team(text), icons_folder=own.icons_folder)


def analysis_of(
    design: Design, team: Team, *, audience: Audience = "everyone", thumbnails: bool = False, pixels_only: bool = False
) -> Analysis:
    scene = _read(design, pixels_only)
    if design.markings:
        _mark(scene, design.markings)
    return analyse(scene, team, thumbnails=thumbnails, audience=audience)


def _read(design: Design, pixels_only: bool) -> Scene:
    match design:
        case SvgDesign():
            scene = read_svg(design.data, design.name, area=design.selection, page=design.page)
            return replace(scene, roots=[]) if pixels_only else scene
        case FigmaDesign() if not pixels_only:
            return read_figma(design.data, design.tree, design.name)
        case _:
            return read_picture(design.data, design.name)


def _mark(scene: Scene, markings: list[Marking]) -> None:
    by_layer = {marking.layer: marking.marks for marking in markings if marking.layer}
    by_component = {marking.component_key: marking.marks for marking in markings if marking.component_key}
    for layer in scene.layers:
        layer.marks = by_layer.get(layer.id or "") or by_component.get(layer.component_key) or layer.marks
    for marking in markings:
        if marking.layer or marking.component_key:
            continue
        if marking.box:
            stand_in = Layer(None, "", "shape", marking.box, painted=True, marks=marking.marks)
            scene.roots.append(stand_in)
            scene.layers.append(stand_in)
        else:
            scene.marks = marking.marks
