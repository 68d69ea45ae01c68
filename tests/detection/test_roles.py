import pytest

from companion_server.detection.finding import find_icons
from companion_server.layout.role_evidence import drawings_by_kind
from companion_server.layout.roles import role_of, shipped_model
from companion_server.readers.svg import read_svg
from companion_server.vision.vocabulary import vocabulary
from model_export.roles.designs import design_of
from model_export.roles.synthetic import synthetic_design
from tests.drawing import checked, findings, icon, marks, plate, svg, text


def roles(review):
    return [(one.name, one.role) for one in review.icons]


def test_an_icon_is_labelled_by_text_beside_or_below_it():
    review = checked(
        icon("home", 100, 100),
        text("Home", 132, 117),
        icon("search", 300, 100),
        text("Find", 312, 140, "middle"),
        icon("add", 450, 100),
    )
    assert [(one.role, one.label) for one in review.icons] == [
        ("labelled", "Home"),
        ("labelled", "Find"),
        ("control", None),
    ]


def test_a_title_does_not_label_the_back_arrow():
    assert roles(checked(icon("back", 20, 100), text("Invoices", 68, 117))) == [("back", "control")]


def test_a_tooltip_does_not_label_its_icon():
    review = checked(icon("delete", 100, 100), plate(77, 128, 70, 24), text("Tooltip", 112, 145, "middle"))
    assert roles(review) == [("delete", "control")]


def test_a_cross_clears_a_field_and_closes_elsewhere():
    field = plate(100, 100, 300, 40) + text("spring", 112, 125) + icon("close", 368, 108)
    assert [one.name for one in checked(field, icon("close", 300, 250)).icons] == ["clear", "close"]


def test_rating_stars_and_list_chevrons_are_not_ours_to_judge():
    stars = [icon("star", 100 + 26 * place, 100) for place in range(5)]
    review = checked(*stars, text("Privacy", 100, 217), icon("chevron right", 400, 200))
    assert len(review.icons) == 6
    assert {one.role for one in review.icons} == {"decoration"}
    assert review.findings == []


def test_a_lone_star_is_a_control():
    assert roles(checked(icon("star", 100, 100))) == [("star", "control")]


def test_a_windows_close_button_and_an_arrow_between_windows_are_not_ours_to_judge():
    windows = plate(50, 50, 900, 500) + plate(1200, 50, 900, 500)
    inside = icon("close", 916, 60) + icon("search", 300, 200) + icon("home", 1400, 200)
    review = checked(windows, inside, icon("back", 1060, 300), width=2200, height=600)
    assert roles(review) == [
        ("close", "decoration"),
        ("search", "control"),
        ("home", "control"),
        ("back", "decoration"),
    ]
    assert review.icons[1].screen == (50, 50, 900, 500)


SCRIMS = ['fill="#000" opacity=".6"', 'fill="rgba(0, 0, 0, 0.6)"', 'fill="#0009" fill-opacity=".8"', 'fill="#00000099"']


@pytest.mark.parametrize("paint", SCRIMS)
def test_what_is_behind_a_dialog_is_not_judged_and_its_own_cross_is(paint):
    behind = icon("search", 40, 300, colour="#666")
    dialog = plate(200, 150, 640, 300, "#fff") + icon("close", 800, 166, colour="#ccc")
    review = checked(behind, f'<rect width="1000" height="600" {paint}/>', dialog, width=1000, height=600)
    assert roles(review) == [("close", "control"), ("search", "decoration")]
    assert [finding.icons for finding in findings(review, "low-contrast")] == [[0]]


def test_a_tint_with_nothing_on_it_is_no_scrim():
    tint = '<rect width="640" height="400" opacity=".3"/>'
    assert roles(checked(icon("search", 100, 100), tint)) == [("search", "control")]


def test_a_button_under_a_dialog_is_no_control():
    button = plate(240, 180, 120, 36) + text("Archive chat", 300, 203, "middle")
    assert checked(button, plate(160, 100, 320, 200, "#fff")).controls == []


def test_a_value_is_no_label():
    stepper = text("2", 96, 117, "end") + icon("add", 100, 100)
    caption = icon("home", 300, 100) + text("1.2 km", 330, 117)
    review = checked(stepper, caption)
    assert [(one.role, one.label, one.tooltip) for one in review.icons] == [
        ("control", None, "Add"),
        ("decoration", None, None),
    ]


def test_the_cross_of_a_failure_is_no_button():
    assert roles(checked(icon("close", 100, 100), text("Upload failed", 140, 117))) == [("close", "decoration")]


def test_crosses_in_a_column_remove_their_rows():
    assert roles(checked(*(icon("close", 400, y) for y in (150, 200)))) == [("remove", "control")] * 2


def test_both_arrows_of_a_pager_are_controls():
    review = checked(icon("back", 100, 200), text("March", 262, 217, "middle"), icon("chevron right", 400, 200))
    assert roles(review) == [("back", "control"), ("next", "control")]


def test_a_design_that_reads_leftwards_is_the_mirror_image():
    row = icon("home", 590, 200) + text("דף הבית", 570, 217, "end") + icon("chevron left", 100, 200)
    review = checked(icon("chevron right", 590, 100), row)
    assert roles(review) == [("back", "control"), ("back", "decoration"), ("home", "labelled")]


def test_the_crosses_of_tabs_close_them():
    tabs = (
        plate(x, 100, 200, 36) + text("Inbox", x + 12, 123) + icon("close", x + 174, 110, size=16) for x in (50, 254)
    )
    assert [one.name for one in checked(*tabs).icons] == ["close", "close"]


def test_plus_over_minus_zooms_and_at_the_ends_of_rows_folds():
    pair = icon("add", 500, 150) + icon("minus", 500, 198)
    assert [one.name for one in checked(pair, text("Lisbon", 40, 360)).icons] == ["zoom in", "zoom out"]
    rows = text("Refunds", 40, 167) + text("Shipping", 40, 215)
    assert [one.name for one in checked(pair, rows).icons] == ["expand", "collapse"]


def test_the_picture_on_a_card_with_one_figure_is_no_control():
    card = plate(100, 100, 240, 120) + text("2,350", 116, 190, size=28) + icon("home", 300, 112)
    assert roles(checked(card)) == [("home", "decoration")]


def test_text_buttons_and_menu_items_are_controls():
    button = plate(40, 40, 120, 36) + text("Archive chat", 100, 63, "middle")
    field = plate(40, 100, 300, 36) + text("Your name", 52, 123)
    menu = plate(400, 40, 160, 110) + "".join(
        text(item, 416, 66 + 32 * row) for row, item in enumerate(("Cut", "Copy", "Paste"))
    )
    review = checked(button, field, menu, text("Just a caption", 40, 300))
    assert [(one.label, one.kind) for one in review.controls] == [
        ("Archive chat", "button"),
        ("Cut", "menu-item"),
        ("Copy", "menu-item"),
        ("Paste", "menu-item"),
    ]
    assert review.controls[0].box == (40, 40, 120, 36)


@pytest.mark.parametrize("command", ["Clear error", "Dismiss all errors", "Remove failed jobs"])
def test_a_cross_beside_a_command_is_labelled_whatever_the_command_is_about(command):
    review = checked(icon("close", 100, 100), text(command, 130, 117))
    assert [(one.role, one.label) for one in review.icons] == [("labelled", command)]


def test_a_tick_beside_its_command_is_labelled_and_one_beside_a_choice_is_not():
    review = checked(
        icon("check", 100, 100), text("Approve", 130, 117), icon("check", 100, 250), text("Weekly", 130, 267)
    )
    assert [one.role for one in review.icons] == ["labelled", "decoration"]


def test_the_separators_of_breadcrumbs_are_no_buttons():
    triangles = (f'<path d="M{x} 107l8 5-8 5z" fill="#222"/>' for x in (158, 244))
    review = checked(
        text("Projects", 148, 117, "end"), text("Website", 205, 117, "middle"), text("Files", 262, 117), *triangles
    )
    assert {one.role for one in review.icons} == {"decoration"}


def test_a_title_or_a_mark_makes_a_list_chevron_ours_to_judge():
    titled = icon("chevron right", 400, 100).replace("<path", "<title>Show details</title><path")
    marked = icon("chevron right", 400, 200, more=marks('{"function": "next"}'))
    rows = (text("Privacy", 100, y) for y in (117, 217, 317))
    review = checked(*rows, titled, marked, icon("chevron right", 400, 300))
    assert [one.role for one in review.icons] == ["control", "control", "decoration"]


def test_a_status_bar_is_not_ours_to_judge_and_the_bar_under_it_is():
    status = text("9:41", 20, 17, size=12) + icon("home", 300, 3, size=18)
    review = checked(status, icon("menu", 16, 44), icon("search", 330, 44), width=375, height=812)
    assert [one.role for one in review.icons] == ["decoration", "control", "control"]


def test_the_label_of_a_row_with_two_lines_is_the_first():
    review = checked(
        icon("delete", 100, 100), text("Trash", 140, 104, size=16), text("Emptied weekly", 140, 122, size=12)
    )
    assert [one.label for one in review.icons] == ["Trash"]


def test_a_row_without_an_icon_does_not_label_the_next():
    review = checked(text("Rename", 132, 95), icon("delete", 104, 104, size=16), text("Delete", 132, 117))
    assert [one.label for one in review.icons] == ["Delete"]


def test_a_badge_does_not_hide_the_label_of_a_tab():
    review = checked(icon("home", 100, 100), text("3", 124, 104, size=10), text("Home", 112, 142, "middle"))
    assert [(one.role, one.label) for one in review.icons] == [("labelled", "Home")]


def test_text_that_a_menu_partly_covers_is_no_label():
    menu = plate(90, 80, 60, 120, "#fff") + icon("delete", 100, 100)
    assert roles(checked(text("Completed yesterday", 130, 117), menu)) == [("delete", "control")]


@pytest.mark.parametrize("times", [2, 3, 6])
def test_a_design_with_no_text_is_judged_at_the_scale_of_its_icons(times):
    names = ("search", "delete", "home", "star")
    row = "".join(icon(name, 30 + 56 * place, 60, colour="#ddd") for place, name in enumerate(names))
    review = checked(f'<g transform="scale({times})">{row}</g>', width=320 * times, height=160 * times)
    assert set(roles(review)) == {(name, "control") for name in names}
    assert {finding.severity for finding in findings(review, "low-contrast")} == {"warning"}


def test_large_icons_beside_small_text_are_pictures():
    features = (
        icon(name, x, 100, size=80) + text("Made for teams", x + 40, 204, "middle")
        for name, x in (("home", 100), ("star", 300))
    )
    assert {one.role for one in checked(*features).icons} == {"decoration"}


def test_the_model_knows_every_kind_of_drawing_and_the_vocabulary_every_drawing():
    assert {f"drawn as {kind}" for kind in drawings_by_kind()} <= set(shipped_model().evidence.tolist())
    assert sorted(name for names in drawings_by_kind().values() for name in names) == sorted(vocabulary())


def test_fitting_sees_a_design_as_a_check_does():
    parts = icon("home", 100, 100), text("Home", 132, 117), icon("chevron right", 400, 100), icon("add", 100, 250)
    places = design_of(find_icons(read_svg(svg(*parts), "test.svg"))).places()
    assert [role_of(place) for place in places] == ["labelled", "decoration", "control"]


def test_the_shipped_model_fits_the_evidence_as_it_is_gathered_now():
    designs = [synthetic_design(seed) for seed in range(100_000, 100_100)]
    right = [
        role_of(place) in known.roles for one in designs for known, place in zip(one.icons, one.places(), strict=True)
    ]
    assert sum(right) > 0.92 * len(right)
