import pytest
import resvg_py

from companion_server.readers.picture import read_picture
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from tests.drawing import checked, findings, icon, plate, screenshot, svg, text
from tests.public_icons import faults, placed, sidebar, toolbar

TOOLS = ["search", "pencil", "folder", "printer", "settings"]
PLACES = {"Home": "house", "Calendar": "calendar", "Files": "folder", "Mail": "mail", "Settings": "settings"}


def test_subjects_differ_in_optical_size_and_weight_and_that_is_no_fault():
    assert faults(checked(*toolbar(["calendar", "x", "ellipsis", "plus", "folder", "play"]))) == []


@pytest.mark.parametrize(
    ("change", "rule", "said"),
    [
        ({"size": 27}, "odd-size", "35% larger than the 4 others in its row"),
        ({"size": 15}, "odd-size", "25% smaller"),
        ({"dy": 3}, "off-line", "3 px lower"),
        ({"stroke": 1}, "odd-weight", "lighter"),
        ({"stroke": 3}, "odd-weight", "heavier"),
        ({"colour": "#ccd"}, "low-contrast", "1.5:1"),
    ],
)
def test_the_odd_one_of_a_row_gets_one_finding(change, rule, said):
    review = checked(*toolbar(TOOLS, 2, **change))
    ((found, (place,)),) = faults(review)
    assert (found, review.icons[place].name) == (rule, "folder")
    assert said in findings(review, rule)[0].message


@pytest.mark.parametrize("name", ["pencil", "printer", "settings"])
def test_an_icon_of_another_set_is_named_with_its_set(name):
    review = checked(*toolbar(TOOLS, TOOLS.index(name), name=f"tabler:{name}"))
    assert faults(review) == [("other-family", [TOOLS.index(name)])]
    assert f"{name} of Tabler Icons" in findings(review, "other-family")[0].message


def test_a_filled_icon_among_outlines_passes_only_when_it_is_selected():
    places = {label: f"tabler:{name.replace('house', 'home')}" for label, name in PLACES.items()}
    assert faults(checked(*sidebar(places, 2, name="filled:folder"))) == [("odd-weight", [2])]
    assert faults(checked(*sidebar(places, 2, name="filled:folder", colour="#2244ee"))) == []
    assert faults(checked(plate(16, 164, 200, 32), *sidebar(places, 2, name="filled:folder"))) == []


def test_a_red_delete_passes():
    assert faults(checked(*toolbar(TOOLS, 2, name="trash", colour="#d92d20"))) == []


def test_an_icon_off_its_column_is_a_fault_and_an_indented_item_is_not():
    assert faults(checked(*sidebar(PLACES, 2, dx=6))) == [("off-line", [2])]
    assert faults(checked(*sidebar(PLACES, 2, dx=6, label_dx=6))) == []


def test_drawings_of_no_set_are_measured_by_their_ink():
    row = [icon(name, 100 + 44 * place, 100) for place, name in enumerate(("home", "delete", "search"))]
    assert faults(checked(*row, icon("star", 232, 100))) == []
    assert [rule for rule, _ in faults(checked(*row, icon("home", 226, 94, size=35)))] == ["odd-size"]


def test_a_labelled_icon_is_faint_when_its_label_is_not():
    assert faults(checked(*sidebar(PLACES, 2, colour="#ccd"))) == [("low-contrast", [2])]
    disabled = [
        row.replace("<text", '<text fill="#ccd"') if "Files" in row else row
        for row in sidebar(PLACES, 2, colour="#ccd")
    ]
    assert faults(checked(*disabled)) == []


def test_a_pale_undo_is_disabled_but_a_whole_pale_bar_is_not():
    assert faults(checked(*toolbar(TOOLS, 2, name="undo-2", colour="#ccd"))) == []
    blue = [part.replace("#344054", "#4d82f0") for part in toolbar(["undo-2", *TOOLS])]
    (finding,) = findings(checked(plate(0, 70, 640, 60, "#1d4ed8"), *blue), "low-contrast")
    assert (finding.severity, len(finding.icons)) == ("warning", 6)


def test_an_icon_with_a_badge_has_no_one_size_or_colour():
    badge = '<rect x="388" y="84" width="20" height="14" rx="7" fill="#e03"/>'
    assert faults(checked(*toolbar(TOOLS, 2, name="bell"), badge)) == []


@pytest.mark.parametrize("scale", [1, 3])
def test_an_unknown_icons_heavier_strokes_show_in_a_screenshot(scale):
    own_folder = '<path d="M512.5 92.5h6l2 3h8v12h-16z" fill="none" stroke="#344054" stroke-width="2.6"/>'
    drawn = svg(*toolbar(["search", "pencil", "house", "printer", "settings"]), own_folder).decode()
    picture = read_picture(bytes(resvg_py.svg_to_bytes(svg_string=drawn, zoom=scale)), f"tools@{scale}x.png")
    assert [rule for rule, _ in faults(analyse(picture, Team()).review)] == ["odd-weight"]


def test_labelled_icons_that_each_have_a_colour_of_their_own_only_adorn():
    colours = iter(["#1d4ed8", "#b42318", "#fcd34d", "#067647", "#6941c6"])
    assert faults(checked(*(row.replace("#344054", next(colours)) for row in sidebar(PLACES)))) == []


def test_icons_of_one_colour_share_a_finding_that_gives_the_range():
    bars = toolbar(TOOLS[:3]) + toolbar(TOOLS[2:], y=300)
    review = checked(plate(0, 270, 640, 60, "#eee"), *(part.replace("#344054", "#aaa") for part in bars))
    (finding,) = findings(review, "low-contrast")
    assert "2.0:1 to 2.3:1" in finding.message


def test_a_logo_in_its_own_colour_is_not_too_large():
    row = [icon(name, 100 + 44 * place, 100) for place, name in enumerate(("home", "delete", "search", "star"))]
    assert faults(checked(*row, icon("home", 270, 94, size=35, colour="#6941c6"))) == []


def test_a_save_that_is_paler_than_its_neighbours_is_disabled():
    assert faults(checked(*toolbar(TOOLS, 2, name="save", colour="#bbc"))) == []


def test_what_a_dialog_dims_in_a_screenshot_is_not_faint():
    def rules(*parts):
        return [rule for rule, _ in faults(analyse(screenshot(*parts), Team()).review)]

    bar = [part.replace("#344054", "#666") for part in toolbar(TOOLS)]
    dimmed = [*bar, '<rect width="100%" height="100%" opacity="0.55"/>']
    assert rules(*dimmed) == ["low-contrast"]
    assert rules(*dimmed, plate(160, 160, 320, 180, "#fff")) == []


@pytest.mark.parametrize(("name", "severity"), [("bell", "warning"), ("printer", "review")])
def test_a_lone_pale_icon_may_be_disabled_unless_it_leads_to_a_place(name, severity):
    (finding,) = findings(checked(*toolbar(TOOLS[:3], 2, name=name, colour="#bbc")), "low-contrast")
    assert finding.severity == severity


def test_the_magnifier_above_a_menu_is_not_one_of_its_icons():
    assert faults(checked(*sidebar({"Search actions": "search"} | PLACES, 0, size=15))) == []


def test_one_faded_button_in_every_row_is_disabled():
    rows = (placed("refresh-cw", 40, y, colour="#ccd") + text("Check", 66, y + 5) for y in (100, 140, 180))
    assert faults(checked(*(row.replace("<text", '<text fill="#ccd"') for row in rows))) == []


def test_a_play_button_may_be_larger_but_not_smaller():
    assert faults(checked(*toolbar(TOOLS, 2, name="play", size=28))) == []
    assert faults(checked(*toolbar(TOOLS, 2, name="play", size=14))) == [("odd-size", [2])]


def test_a_submenus_icons_may_be_smaller():
    submenu = (
        placed(name, 48, y, size=15) + text(label, 74, y + 5)
        for y, (label, name) in zip(range(140, 340, 40), PLACES.items(), strict=True)
    )
    assert faults(checked(*sidebar({"Reports": "chart-column"}), *submenu)) == []


def test_a_colour_that_marks_undo_as_disabled_marks_the_others_too():
    def with_pale(*names):
        pale = (placed(name, 520 + 44 * place, 100, colour="#bbc") for place, name in enumerate(names))
        return findings(checked(*toolbar(TOOLS), *pale), "low-contrast")

    assert with_pale("table")
    assert not with_pale("table", "undo-2")
