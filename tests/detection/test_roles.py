from tests.drawing import checked, icon, plate, text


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
