"""Corrections follow their icons from one version of a design to the next, and go to no other design."""

import json

import pytest
from PIL import Image

from companion_server.core.geometry import Box
from companion_server.core.marks import Marks
from companion_server.core.png import png_of
from companion_server.protocol.designs import Marking
from companion_server.readers import read_design, read_file
from companion_server.readers.corrections import corrections_file, marked, markings_for
from tests.drawing import icon, marks, plate, svg, text

TOOLBAR = [icon(name, 40 + 60 * place, 20) for place, name in enumerate(["menu", "home", "search", "star"])]
ROWS = [
    icon("delete", 400, 100 + 48 * row) + text(words, 40, 118 + 48 * row, size=18)
    for row, words in enumerate(["Quarterly figures", "Minutes of May", "Travel: what to pack", "Wiring plan"])
]
OTHER = [icon("back", 20, 20), text("Account and privacy", 200, 40, size=22), plate(40, 90, 560, 200, "#89a")]
SEARCH, SECOND_BIN = Box(162, 22, 20, 20), Box(403, 151, 18, 18)
MARKINGS = [Marking(marks=Marks(name="lens"), box=SEARCH), Marking(marks=Marks(is_icon=False), box=SECOND_BIN)]


def png(*parts, scale=1, **page):
    drawn = read_design(svg(*parts, **page), "a.svg")
    return png_of(Image.fromarray(drawn.picture.render(drawn.area, scale)))


def moved(transform, parts):
    return f'<g transform="{transform}">{"".join(parts)}</g>'


@pytest.fixture(scope="module")
def corrections():
    return corrections_file(read_design(png(*TOOLBAR, *ROWS), "a.png"), MARKINGS)


@pytest.mark.parametrize(
    ("parts", "page", "search", "second_bin"),
    [
        (TOOLBAR + ROWS, {}, SEARCH, SECOND_BIN),
        ([moved("translate(16 16)", TOOLBAR + ROWS)], {}, SEARCH.moved(16, 16), SECOND_BIN.moved(16, 16)),
        (TOOLBAR + ROWS, {"scale": 2}, SEARCH.scaled(2), SECOND_BIN.scaled(2)),
        ([moved("scale(1.25)", TOOLBAR + ROWS)], {}, SEARCH.scaled(1.25), SECOND_BIN.scaled(1.25)),
        ([*TOOLBAR, moved("translate(0 48)", ROWS)], {"height": 448}, SEARCH, SECOND_BIN.moved(0, 48)),
        ([*TOOLBAR[:2], icon("search", 300, 20), TOOLBAR[3], *ROWS], {}, SEARCH.moved(140, 0), SECOND_BIN),
        ([*TOOLBAR, ROWS[0], ROWS[1].replace("M4 7h16", "M2 2l20 20z"), *ROWS[2:]], {}, SEARCH, SECOND_BIN),
    ],
    ids=["unchanged", "moved", "exported larger", "rescaled", "pushed down a row", "one icon moved", "redrawn"],
)
def test_corrections_follow_their_icons(corrections, parts, page, search, second_bin):
    first, second = markings_for(read_design(png(*parts, **page), "a.png"), corrections)
    assert (first.marks, second.marks) == (MARKINGS[0].marks, MARKINGS[1].marks)
    assert first.box.iou(search) > 0.75
    assert second.box.iou(second_bin) > 0.75


@pytest.mark.parametrize("parts", [OTHER, TOOLBAR + OTHER[2:], []], ids=["another", "the same toolbar", "blank"])
def test_corrections_go_to_no_other_design(corrections, parts):
    assert markings_for(read_design(png(*parts), "a.png"), corrections) is None


def test_a_file_is_read_with_the_corrections_beside_it(tmp_path, corrections):
    (tmp_path / "a.png").write_bytes(png(*TOOLBAR, *ROWS))
    (tmp_path / "a.png.glyphwise.json").write_bytes(corrections)
    scene = read_file(tmp_path / "a.png")
    assert [layer.marks for layer in scene.layers] == [marking.marks for marking in MARKINGS]
    assert not scene.omissions


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({}, "looks unlike a.png"),
        ({"glyphwise_corrections": 2}, "newer Glyphwise"),
        ({"corrections": 3}, "does not hold corrections"),
        ({"area": [0, 0, 0, 1e300]}, "cannot be right"),
        ({"overview": "AAAA"}, "A picture in"),
    ],
)
def test_corrections_that_cannot_be_used_are_named(tmp_path, corrections, change, cause):
    (tmp_path / "a.png").write_bytes(png(*OTHER))
    (tmp_path / "a.png.glyphwise.json").write_text(json.dumps(json.loads(corrections) | change))
    scene = read_file(tmp_path / "a.png")
    (omission,) = scene.omissions
    assert "a.png.glyphwise.json were not used" in omission.what
    assert cause in omission.what
    assert not scene.layers


def test_a_correction_keeps_the_marks_that_the_file_holds():
    scene = read_design(svg(icon("star", 20, 20, id="star", more=marks('{"function": "rate"}'))), "a.svg")
    scene = marked(scene, [Marking(marks=Marks(name="spark"), layer="star")])
    assert scene.by_id["star"].marks == Marks(name="spark", function="rate")
