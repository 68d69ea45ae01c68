import pytest

from companion_server.cli.review_text import of_review
from companion_server.fixes.editing import GONE, NO_LAYER, edits_for
from companion_server.handlers.fixing import fix_findings
from companion_server.handlers.job import Job
from companion_server.protocol.designs import SvgDesign
from companion_server.protocol.edits import ChosenFinding
from companion_server.protocol.requests import FixFindings
from companion_server.readers.svg import read_svg
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from companion_server.tasks.team_file import load_team
from tests.drawing import checked, icon, plate, svg, text
from tests.public_icons import artwork, placed, sidebar, toolbar

TOOLS = ["search", "pencil", "folder", "printer", "settings"]
ACTIONS = {"Search": "search", "Edit": "pencil", "Download": "download", "Print": "printer", "Settings": "settings"}
ODD = {"more": 'id="odd"'}


def the_fix(*parts, **options):
    (finding,) = (finding for finding in checked(*parts, **options).findings if not finding.chore)
    return finding.fix


def edits_of(rule, *parts, layers=("odd",)):
    analysis = analyse(read_svg(svg(*parts), "test.svg"), Team())
    return edits_for(analysis, [ChosenFinding(rule=rule, layers=[*layers])], Team())


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"size": 27}, "Scale it to 74%, in line with its neighbours."),
        ({"dy": 3}, "Move it 3 px up."),
        ({"stroke": 1}, 'Swap for "folder" of Lucide.'),
        ({"name": "tabler:trash"}, 'Swap for "trash" of Lucide.'),
        ({"colour": "#ccd"}, "Colour it #344054, as other icons here are (10.4:1)."),
    ],
)
def test_each_kind_of_fault_says_its_fix(change, said):
    fix = the_fix(*toolbar(TOOLS, 2, **change, **ODD))
    assert (fix.text, fix.automatic, fix.svg) == (said, True, None)


def test_the_command_line_prints_the_fix():
    assert "Fix: Move it 3 px up." in of_review(checked(*toolbar(TOOLS, 2, dy=3)), with_icons=False)


@pytest.mark.parametrize("prefix", ["", "tabler:"])
def test_the_designs_own_family_stands_in_for_a_library(prefix):
    icons = {title: prefix + name for title, name in ACTIONS.items()}
    source = the_fix(*toolbar(icons, 2, name=f"{prefix}upload")).source
    assert (source.set, source.name) == (prefix.rstrip(":") or "lucide", "download")


def test_a_filled_icon_gets_its_outlined_twin():
    places = {name.title(): f"tabler:{name}" for name in ("home", "calendar", "folder", "mail", "settings")}
    assert the_fix(*sidebar(places, 2, name="filled:folder")).text == 'Swap for "folder" of Tabler Icons.'


def test_without_artwork_of_the_family_only_the_name_is_given(monkeypatch):
    monkeypatch.setattr("companion_server.fixes.icons._INSTALLED", {})
    parts = toolbar(ACTIONS, 2, name="upload", **ODD)
    assert (the_fix(*parts).text, the_fix(*parts).automatic) == ('Use "download" of Lucide.', False)
    assert edits_of("near-miss", *parts) == ([], ['Glyphwise cannot do this for you: Use "download" of Lucide.'])


def test_a_design_with_no_family_gets_a_reference():
    fix = the_fix(placed("upload", 100, 100, title="Download", **ODD))
    assert (fix.text, fix.automatic) == ('Swap for "download" of Lucide.', True)


def test_the_teams_icon_comes_first(tmp_path):
    (tmp_path / "icons").mkdir()
    for title, name in {**ACTIONS, "Download": "cloud-download"}.items():
        (tmp_path / "icons" / f"{title.lower()}.svg").write_text(artwork(name))
    (tmp_path / "glyphwise.toml").write_text('icons_folder = "icons"')
    fix = the_fix(*toolbar(ACTIONS, 2, name="upload"), team=load_team(tmp_path))
    assert (fix.source.set, fix.source.name) == ("team", "download")


def test_a_swap_has_the_designs_stroke_width_and_its_neighbours_square():
    thin = [
        part.replace('stroke-width="2"', 'stroke-width="1.5"') for part in toolbar(ACTIONS, 2, name="upload", **ODD)
    ]
    (swap,), left = edits_of("near-miss", *thin)
    assert (swap.layer, swap.box, left) == ("odd", (378, 90, 20, 20), [])
    assert 'stroke-width="1.5"' in swap.svg


def test_a_chance_match_of_a_plain_shape_does_not_set_the_size_of_its_replacement():
    plus = icon("add", 144, 100, id="odd").replace("<path", "<title>Duplicate rule</title><path")
    (swap,), _ = edits_of("near-miss", icon("delete", 100, 100), plus, icon("star", 188, 100))
    assert 20 <= swap.box.width <= 24


def test_a_faint_icon_keeps_its_hue_where_the_design_has_no_like_colour():
    fix = the_fix(*toolbar(TOOLS, 2, colour="#ffb3b3"))
    red, green, blue = bytes.fromhex(fix.colour[1:])
    assert (red, green) == (255, blue) and "(3." in fix.text


def test_on_a_dark_bar_the_colour_is_a_lighter_one():
    blue = [part.replace("#344054", "#4d82f0") for part in toolbar(TOOLS)]
    assert bytes.fromhex(the_fix(plate(0, 70, 640, 60, "#1d4ed8"), *blue).colour[1:])[0] > 0x4D


def test_the_teams_colours_come_before_the_designs():
    team = Team(icon_colours=("#eeeeee", "#101828"))
    assert the_fix(*toolbar(TOOLS, 2, colour="#ccd"), team=team).colour == "#101828"


def test_strokes_that_were_not_enlarged_are_not_thinned():
    (scaled,), _ = edits_of("odd-size", *toolbar(TOOLS, 2, size=27, **ODD))
    (resized,), _ = edits_of("odd-size", *toolbar(TOOLS, 2, size=27, stroke=2 / 1.35, **ODD))
    assert (scaled.stroke_scale, resized.stroke_scale) == (1, pytest.approx(1.35, abs=0.03))


def test_what_has_no_layer_or_no_longer_holds_is_left_with_a_reason():
    faint = toolbar(TOOLS, 2, colour="#ccd")
    assert not the_fix(*faint).automatic
    assert edits_of("low-contrast", *faint, layers=()) == ([], [NO_LAYER])
    assert edits_of("low-contrast", icon("delete", 50, 50, id="odd"), text("Bin", 90, 70)) == ([], [GONE])


def test_a_finding_that_spans_designs_is_fixed_in_the_later_one():
    first, second = svg(*toolbar({"Print": "printer"})), svg(*toolbar({"Calendar": "printer"}, 0, **ODD))
    designs = [SvgDesign(name="a.svg", data=first), SvgDesign(name="b.svg", data=second)]
    chosen = [[], [ChosenFinding(rule="one-icon-two-functions", layers=["odd"])]]
    fixes = fix_findings(FixFindings(designs=designs, chosen=chosen), Job())
    assert [[edit.name for edit in edits] for edits in fixes.edits] == [[], ["calendar"]], fixes.left
