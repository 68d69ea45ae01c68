import pytest

from companion_server.readers.svg import read_svg
from companion_server.rules.judging import judge_together
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from tests.drawing import checked, findings, plate, svg, text
from tests.public_icons import faults, placed, sidebar, toolbar

PLACES = {"Home": "house", "Reports": "chart-column", "Customers": "users", "Mail": "mail", "Settings": "settings"}


def test_a_wrong_icon_beside_its_label_gives_its_evidence_and_a_way_out():
    assert faults(checked(*sidebar(PLACES))) == []
    review = checked(*sidebar(PLACES, 4, name="shopping-cart"))
    assert faults(review) == [("unclear-icon", [4])]
    assert 'is taken for "cart"' in review.findings[0].message
    assert 'products use the "settings" icon for "Settings"' in review.findings[0].message


def test_the_tooltip_may_be_the_wrong_one():
    (finding,) = findings(checked(*toolbar({"Print": "heart"})), "unclear-icon")
    assert "the tooltip is the wrong one" in finding.message


def test_a_list_of_users_own_names_is_left_alone():
    playlists = {"Dogs": "mic", "Breakfast": "disc", "Taxes": "headphones", "Garden": "guitar"}
    assert faults(checked(*sidebar(playlists))) == []


@pytest.mark.parametrize(
    ("function", "name", "severity"),
    [
        ("Copy", "clipboard-paste", "review"),
        ("Sort orders", "funnel", "review"),
        ("Delete item", "x", "review"),
        ("Download", "upload", "warning"),
    ],
)
def test_near_misses(function, name, severity):
    review = checked(*toolbar({function: name}))
    assert [(one.rule, one.severity) for one in review.findings if not one.chore] == [("near-miss", severity)]


@pytest.mark.parametrize("icons", [{"Copy link": "link"}, {"Discard changes": "undo-2"}, {"Sort and filter": "funnel"}])
def test_what_only_resembles_a_near_miss_passes(icons):
    assert faults(checked(*toolbar(icons))) == []


def test_one_bin_for_archive_and_delete():
    ((rule, _),) = faults(checked(*sidebar({"Archive": "trash", "Delete": "trash"})))
    assert rule == "one-icon-two-functions"


@pytest.mark.parametrize(
    "icons",
    [
        {"Refresh": "refresh-cw", "Renew": "rotate-ccw"},
        {"Delete": "trash", "Empty folder": "tabler:trash"},
        ["refresh-cw", "rotate-ccw"],
    ],
)
def test_one_subject_in_two_drawings_is_confusable(icons):
    assert faults(checked(*toolbar(icons))) == [("confusable-icons", [0, 1])]


@pytest.mark.parametrize(
    "icons",
    [
        ["list", "list-ordered"],
        ["undo-2", "redo-2"],
        ["zoom-in", "zoom-out"],
        {"Rotate left": "rotate-ccw", "Rotate right": "rotate-cw"},
        {"Undo": "undo-2", "Redo": "redo-2"},
    ],
)
def test_conventional_siblings_pass(icons):
    assert faults(checked(*toolbar(icons))) == []


def test_a_team_sets_a_rules_severity():
    design = toolbar({"Download": "upload"})
    assert checked(*design, team=Team(severities={"near-miss": "error"})).findings[0].severity == "error"
    assert not findings(checked(*design, team=Team(severities={"near-miss": "off"})), "near-miss")


def test_in_a_menu_a_tick_is_an_items_icon_like_any_other():
    review = checked(*sidebar({**PLACES, "Approve": "check"}))
    assert (review.icons[5].role, review.icons[5].rating.function) == ("labelled", "Approve")


def test_a_typed_query_and_a_starred_sender_are_no_functions():
    query = plate(20, 20, 260, 36), placed("search", 40, 38), text("Delete account", 60, 43)
    senders = (placed("star", 40, y) + text(name, 66, y + 5) for name, y in (("Emily Wood", 200), ("Print shop", 260)))
    review = checked(*query, *senders)
    assert [one.name for one in review.icons] == ["search", "star", "star"]
    assert faults(review) == []


def test_a_clash_within_a_design_is_not_reported_again_for_the_run():
    def analysed(functions):
        return analyse(read_svg(svg(*toolbar(dict.fromkeys(functions, "trash"))), "test.svg"), Team())

    _, later = judge_together([analysed(["Delete"]), analysed(["Delete", "Print"])], Team())
    assert len(findings(later.review, "one-icon-two-functions")) == 1


def test_a_known_icon_is_judged_though_it_has_none_of_our_names():
    assert faults(checked(*toolbar({"Print": "banana"}))) == [("unclear-icon", [0])]


def test_a_caret_opens_what_its_tooltip_names_and_need_not_depict_it():
    assert faults(checked(*toolbar({"Print": "chevron-down"}))) == []


def test_one_drawing_may_do_for_two_functions_that_are_far_apart():
    def two(function):
        return faults(checked(*toolbar({"Schedule": "calendar"}), *toolbar({function: "calendar"}, y=300)))

    assert two("Due date") == []
    assert two("Print") == [("one-icon-two-functions", [1])]


def test_an_icon_between_two_texts_belongs_to_the_next():
    review = checked(text("Print", 184, 105, "end"), placed("download", 200, 100), text("Download", 218, 105))
    assert [icon.label for icon in review.icons] == ["Download"]


def test_a_layers_name_does_not_clash_with_a_label():
    named = placed("copy", 500, 300, more='id="copy"')
    assert not findings(checked(*sidebar(PLACES, 1, name="copy"), named), "one-icon-two-functions")


def test_three_dots_for_two_menus_are_not_confusable():
    assert faults(checked(*toolbar({"Actions": "ellipsis"}), *toolbar({"More": "tabler:dots"}, y=300))) == []


def test_samples_of_a_value_are_meant_to_be_alike():
    assert faults(checked(*toolbar({"Thin": "minus", "Solid": "minus"}))) == []
    assert [rule for rule, _ in faults(checked(*toolbar({"Zoom out": "minus", "Remove": "minus"})))] == [
        "one-icon-two-functions"
    ]


@pytest.mark.parametrize("keys", ["— ?", "(H)", "— H or 6", "(Shift-Ctrl-H)", "(Ctrl+H)"])
def test_a_shortcut_is_no_part_of_a_tooltips_wording(keys):
    review = checked(*toolbar({"Home": "house"}), *toolbar({f"Home {keys}": "house"}, y=300))
    assert ([icon.rating.function for icon in review.icons], faults(review)) == (["Home", "Home"], [])


def test_an_info_mark_explains_a_thing_but_does_no_deed():
    assert faults(checked(*toolbar({"Payments": "info"}))) == []
    assert faults(checked(*toolbar({"Upload": "info"}))) == [("unclear-icon", [0])]


def test_a_bullet_does_not_stand_for_its_rows_tooltip():
    titles = {"Billing": "Print the bills", "Rota": "Download the schedule", "Hotel": "Make a booking"}
    rows = (
        placed("file", 40, y, title=title) + text(label, 66, y + 5)
        for y, (label, title) in zip((100, 140, 180), titles.items(), strict=True)
    )
    assert faults(checked(*rows)) == []


def test_two_tags_of_the_users_own_share_their_icon():
    assert not findings(checked(*sidebar(PLACES | {"Billing": "tag", "Accounts": "tag"})), "one-icon-two-functions")


def test_a_caption_that_wraps_is_read_whole():
    caption = text("Create new", 200, 130, "middle") + text("database", 200, 148, "middle")
    assert [icon.label for icon in checked(placed("database", 200, 100), caption).icons] == ["Create new database"]


@pytest.mark.parametrize("titles", [("Zoom out", "Thin"), ("Thin", "Zoom out")])
def test_a_clash_does_not_depend_on_the_icons_order(titles):
    assert findings(checked(*toolbar(dict.fromkeys(titles, "minus"))), "one-icon-two-functions")


def test_the_carets_of_split_buttons_are_meant_to_be_alike():
    assert not findings(checked(*toolbar({"Paste": "chevron-down", "Fill": "tabler:chevron-down"})), "confusable-icons")


def test_three_of_a_kind_are_a_scale_and_no_look_alikes():
    faces = {"Bad": "tabler:mood-sad", "Fair": "tabler:mood-empty", "Great": "tabler:mood-smile"}
    assert faults(checked(*toolbar(faces))) == []
