"""Controls that were read from pixels have tips, but no layer to write them into."""

import base64

import pytest

from companion_server.protocol.menu import FillEntry
from companion_server.readers.svg import read_svg
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from companion_server.tasks.fill import fill_selection
from companion_server.tips.handoff import rows_of
from tests.detection.test_reading import PHONE, outlined, picture_of
from tests.drawing import icon, plate, svg, text


def screen(write):
    button = plate(110, 400, 150, 40) + write("Save draft", 185, 425, "middle")
    return [write("Letters", 24, 70, size=24), icon("delete", 280, 50), icon("search", 320, 50), button]


def pasted():
    data = base64.b64encode(picture_of(screen(text))).decode()
    return [f'<image id="shot" width="375" height="667" href="data:image/png;base64,{data}"/>']


@pytest.fixture(params=[pasted, lambda: screen(outlined)], ids=["screenshot", "outlined"])
def scene(request):
    return read_svg(svg(*request.param(), **PHONE), "a.svg")


def test_the_hand_off_has_a_row_and_a_key_for_each_control(scene):
    rows = rows_of(analyse(scene, Team()))
    assert [row.accessible_name.split()[0] for row in rows] == ["Delete", "Search", "Save"]
    assert len({row.key for row in rows}) == 3
    assert (rows[2].layer, bool(rows[2].infotip)) == ("", True)


def test_fill_proposes_only_what_it_can_write_and_says_what_it_left(scene):
    filled = fill_selection(scene, [], FillEntry(draw_bubbles=True), Team())
    listed = fill_selection(scene, [], FillEntry(draw_bubbles=True, list_only=True), Team())
    assert sum(one.sure for one in listed.proposals) == len({edit.layer for edit in filled.edits})
    assert "with no object to hold the text" in filled.account[-1]
