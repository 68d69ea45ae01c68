"""What is remembered from one check changes nothing in the next, and spares it work."""

import gc
from dataclasses import replace
from types import FunctionType, ModuleType

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from companion_server.core.geometry import Box
from companion_server.core.remembering import Memory, forget
from companion_server.core.scene import Layer, Scene
from companion_server.detection import detector, reading
from companion_server.detection.layer_index import shown_layers
from companion_server.detection.patches import patches_of
from companion_server.readers.svg import read_svg
from companion_server.rendering.drawing import Drawing
from companion_server.rendering.raster import RasterPicture
from companion_server.results.tips import Wording
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from companion_server.tips import wording
from tests.drawing import GLYPHS, checked, icon, plate, svg, text

LABELS = ("", "Delete", "Search", "Add invoice")
rows = st.tuples(
    st.sampled_from(sorted(GLYPHS)),
    st.sampled_from([24, 27.5, 140]),
    st.sampled_from(["#222", "#ccc"]),
    st.sampled_from(LABELS),
)
teams = st.sampled_from([Team(), Team(capitalisation="title"), Team(max_length=20, meanings={"star": "pin"})])


def screen(listed, source="svg"):
    parts = (
        icon(name, x, 40 + 150 * row, colour=colour, id=f"icon{row}") + text(label, x + 34, 57 + 150 * row)
        for row, (name, x, colour, label) in enumerate(listed)
    )
    scene = read_svg(svg(*parts, width=360, height=420), "test.svg")
    if source == "svg":
        return scene
    picture = RasterPicture(Image.fromarray(scene.picture.render(scene.area, 1)))
    return replace(scene, source=source, picture=picture, roots=scene.roots if source == "figma" else [])


@pytest.mark.parametrize("source", ["svg", "figma", "picture"])
@settings(max_examples=6)
@given(st.lists(rows, min_size=3, max_size=3), st.integers(0, 2), rows, teams, teams)
def test_a_warm_result_equals_a_cold_one(source, before, changed, new, team_before, team):
    after = [new if row == changed else one for row, one in enumerate(before)]
    analyse(screen(before, source), team_before)
    warm = analyse(screen(after, source), team).review
    forget()
    assert msgspec.to_builtins(warm) == msgspec.to_builtins(analyse(screen(after, source), team).review)


@pytest.mark.parametrize("source", ["svg", "figma"])
def test_only_the_patch_of_a_swapped_icon_is_detected_again(source, monkeypatch):
    before = [(name, x, "#222", "Delete") for name, x in (("home", 24), ("star", 260), ("search", 24))]
    analyse(screen(before, source), Team())
    passes, detect_in = [], detector.detect_in
    monkeypatch.setattr(detector, "detect_in", lambda *given: passes.append(given[0].shape) or detect_in(*given))
    review = analyse(screen([*before[:2], ("delete", 24, "#123", "Delete")], source), Team()).review
    assert [one.name for one in review.icons][2] == "delete"
    assert len(passes) == 1
    assert max(passes[0]) < 150


def test_lines_are_looked_for_again_only_in_the_tile_that_changed(monkeypatch):
    def sheet(label):
        parts = icon("home", 40, 40), text("Library", 74, 57), icon("star", 2000, 40), text(label, 2034, 57)
        return replace(read_svg(svg(*parts, width=2200, height=120), "test.svg"), roots=[])

    analyse(sheet("Delete"), Team())
    tiles, view_of = [], reading.view_of
    monkeypatch.setattr(reading, "view_of", lambda *given: tiles.append(given[1]) or view_of(*given))
    assert [one.label for one in analyse(sheet("Search"), Team()).review.icons] == ["Library", "Search"]
    assert [tile.right for tile in tiles] == [2200]


def test_moving_the_first_icon_of_a_patch_leaves_the_others_as_they_were():
    def others(x, y):
        row = (icon(name, 210 + 50 * place, 120) for place, name in enumerate(("star", "search")))
        scene = read_svg(svg(icon("home", x, y), *row, width=500, height=300), "test.svg")
        found = detector.detect(scene, shown_layers(scene), scene.area, 1)
        return np.array(sorted([*one.box, one.heat] for one in found if one.box.x > 250 and one.heat > 0.5))

    assert len(others(160, 120)) == 1
    assert others(153, 115) == pytest.approx(others(160, 120), abs=0.02)


def test_each_icon_of_a_long_frame_is_found_once_wherever_it_is_cut():
    for top in 31, 44:
        column = [icon(("home", "star", "search")[row % 3], 40, top + 36 * row) for row in range(19)]
        assert len(checked(*column, width=360, height=800).icons) == 19


def test_new_wording_shows_in_a_remembered_tip():
    (first,) = checked(icon("delete", 40, 40)).icons
    wording.remember(Wording(label=first.tip.label, tooltip="Shred"), "everywhere")
    assert checked(icon("delete", 40, 40)).icons[0].tooltip == "Shred"


def test_nothing_remembered_is_a_picture_or_a_document():
    forget()
    for source in "svg", "picture":
        analyse(screen([("home", 24, "#222", "Search")], source), Team())
    # `isinstance` raises on the dead weak proxies that other tests leave.
    waiting = [one for one in gc.get_objects() if issubclass(type(one), Memory)]
    held = {}
    while waiting:
        one = waiting.pop()
        if id(one) not in held and not isinstance(one, type | ModuleType | FunctionType):
            held[id(one)] = one
            waiting += gc.get_referents(one)
    assert any(isinstance(one, detector.Candidate) for one in held.values())
    assert not [one for one in held.values() if isinstance(one, Image.Image | Scene | Layer | Drawing)]
    assert {one.ndim for one in held.values() if isinstance(one, np.ndarray)} == {1}
    assert not [one for one in held.values() if isinstance(one, str | bytes) and len(one) > 200]


def patches_in(*parts):
    scene = read_svg(svg(*parts, width=900, height=900), "test.svg")
    return patches_of(shown_layers(scene), scene.area, 1)


def test_text_and_plain_shapes_are_not_scanned():
    card = '<rect x="300" y="300" width="400" height="300" fill="none" stroke="#888"/>'
    window = '<path d="M30 620h780q10 0 10 10v200h-800v-200q0 -10 10 -10z"/>'
    assert patches_in(plate(20, 20, 800, 200), card, window, text("Nothing to see", 40, 60)) == []


def test_neighbours_share_a_patch_and_far_icons_do_not():
    patches = patches_in(icon("add", 40, 40), icon("star", 80, 40), icon("home", 700, 700))
    assert [sum(own.holds(*centre) for _, own in patches) for centre in ((52, 52), (92, 52), (712, 712))] == [1, 1, 1]
    assert len(patches) == 2


def test_a_large_icon_of_one_outline_is_scanned():
    assert patches_in('<path d="M100 100l90 45l-90 45z"/>')


def test_a_path_of_several_parts_or_a_pattern_is_scanned_as_it_may_hold_icons():
    dots = '<pattern id="p" width="9" height="9" patternUnits="userSpaceOnUse"><circle r="3"/></pattern>'
    for part in (
        '<path d="M100 100h20v20zM380 380h20v20z"/>',
        f'{dots}<rect x="100" y="100" width="300" height="300" fill="url(#p)"/>',
    ):
        ((_, own),) = patches_in(part)
        assert own.encloses(Box(100, 100, 300, 300))
