import pytest

from companion_server.layout.records import Context
from companion_server.store.team import Team
from companion_server.tips.handoff import rows_of
from companion_server.tips.icon_texts import icon_texts
from companion_server.tips.icon_tips import IconQuery, icon_tip
from companion_server.tips.label_tips import label_tip
from companion_server.tips.substance import adds_something
from companion_server.tips.writer import suggest
from model_export.tips.usage import usage_of
from tests.tips.test_in_scene import TITLE, icon


def words(text, x, y=216):
    return f'<text x="{x}" y="{y}">{text}</text>'


@pytest.fixture
def row(analysed):
    """The tooltips of a row of icons with these names. Anything in quotes is text between them."""

    def row(*items):
        places = {f"i{at}": (item, 16 + 50 * at) for at, item in enumerate(items)}
        body = "".join(words(item[1:-1], x + 8) if '"' in item else icon(key, x) for key, (item, x) in places.items())
        names = {key: item for key, (item, _) in places.items() if '"' not in item}
        return [one.tooltip for one in analysed(body, names).review.icons]

    return row


@pytest.mark.parametrize(
    ("items", "tooltips"),
    [
        (["bold", "italic", "list", "link", "image"], ["Bulleted list", "Insert link", "Insert image"]),
        (["grid view", "list"], ["List view"]),
        (["back", '"1"', '"2"', "next"], ["Previous page", "Next page"]),
        (["minus", '"3"', "add"], ["Decrease", "Increase"]),
        (["minus", '"75%"', "add"], ["Zoom out", "Zoom in"]),
        (["bold", "italic", "bookmark", "align left"], ["Insert bookmark", "Text alignment"]),
        (["bold", "italic", "align center", "align left"], ["Align left"]),
        (["share", "chat", "heart"], ["Comment", "Like"]),
        (["heart"], ["Favorite"]),
        (['"B"', '"I"', "link"], ["Insert link"]),
        (["monitor", "tablet", "smartphone"], ["Desktop view", "Tablet view", "Mobile view"]),
        (["delete", "reply", "share"], ["Forward"]),
        (["first", '"1"', '"2"', "last"], ["Previous page", "Next page"]),
    ],
)
def test_an_icon_is_named_for_its_place(row, items, tooltips):
    assert row(*items)[-len(tooltips) :] == tooltips


def test_real_products_name_what_our_table_only_pictures(row):
    assert row("book") == ["Documentation"]
    assert row("copy plus") == ["Duplicate"]


def test_a_name_is_learnt_only_where_products_agree():
    rows = [
        {"product": product, "screen": "editor", "label": label, "icon": icon}
        for product in ("a", "b")
        for label, icon in (("Bullet List", "lucide:list"), (f"Only {product}", "mdi:list"), ("Bold", "lucide:bold"))
    ]
    (use,) = usage_of(rows)["list"].uses
    assert (use.label, use.products, use.beside) == ("Bullet list", 2, {"bold": 2})


IN_A_TOOLBAR = {"seen in a toolbar": 1, "seen in a public set": 1, "neighbours": 1}


def sure_of(name, seen=IN_A_TOOLBAR, company=()):
    return icon_tip(IconQuery(name=name, company=company), Team(), {f"seen as: {name}": 1} | seen)[0].preselected


def test_a_control_with_one_conventional_meaning_is_preselected():
    assert all(map(sure_of, ("history", "undo", "redo", "copy", "add", "more")))
    assert sure_of("italic", company=["bold", "underline"])


def test_a_drawing_that_tools_give_meanings_of_their_own_is_not_preselected():
    assert not any(map(sure_of, ("edit", "show", "heart", "volume", "my location", "archive", "text size")))


def test_an_icon_is_surer_in_its_usual_company():
    def confidence(*company):
        return icon_tip(IconQuery(name="pause", company=company), Team(), IN_A_TOOLBAR)[0].confidence

    assert confidence("previous track", "next track") > confidence("volume", "notifications")


@pytest.mark.parametrize(("title", "tooltip"), [("Invoices", "Delete invoice"), ("History", "Delete")])
def test_an_icon_takes_its_object_only_from_a_title_in_the_plural(title, tooltip):
    assert icon_tip(IconQuery(name="delete", context=Context(screen_title=title)), Team())[0].tooltip == tooltip


def test_a_name_in_lower_case_may_be_the_users_own():
    def confidence(label):
        return label_tip(label, Context(), Team(), "place")[0].confidence

    assert confidence("revenue") < 0.5 < confidence("Revenue")


def test_a_long_toolbar_is_one_place_across_its_dividers(analysed):
    names = ["bold", "italic", "undo", "redo", "cut", "copy", "paste", "print", "search", "link"]
    body = "".join(icon(name, 4 + 26 * at + 90 * (at >= 5)) for at, name in enumerate(names))
    assert analysed(body, {name: name for name in names}).review.icons[-1].tooltip == "Insert link"


@pytest.mark.parametrize("doubt", [{"doubt of name": 2.4}, {"guessed": 1}])
def test_no_toolbar_makes_up_for_a_doubtful_name(doubt):
    assert not sure_of("undo", IN_A_TOOLBAR | doubt)


def test_a_lone_icon_in_a_doubtful_role_is_not_preselected():
    in_header = {"seen at the top": 1}
    assert sure_of("menu", in_header)
    assert not sure_of("menu", in_header | {"seen in a doubtful role": 2.4})


def test_what_may_only_be_a_picture_is_not_preselected():
    assert not sure_of("add", {"seen in a bitmap": 1})
    assert not sure_of("tree")
    assert not sure_of("notifications", {"seen on colour": 1}), "A bell on a tile is an illustration."
    assert not sure_of("star", {}), "It may be a rating."


def test_a_familiar_icon_that_we_are_unsure_of_is_handed_off_as_unsure(analysed):
    (row,) = rows_of(analysed(icon("a"), {"a": "toggle"}))
    assert (row.tooltip, row.status) == ("Turn on or off", "unsure")


def test_a_word_is_surer_as_a_place_in_a_menu_than_as_a_caption():
    def tip(label, kind):
        return label_tip(label, Context(), Team(), kind)[0]

    assert tip("Dashboard", "place").preselected
    assert not tip("Dashboard", "caption").preselected
    assert not tip("Blank page", "place").preselected, "Its sentence is about a command."


def test_a_checkbox_is_a_setting(analysed):
    body = icon("a") + words("Archive shipment", 130)
    (tip,) = [one.tip for one in analysed(body, {"a": "tag"}).review.icons]
    switched = analysed(f'{body}<rect id="checkbox" x="74" y="204" width="16" height="16" fill="#ccc"/>', {"a": "tag"})
    (setting,) = [one.tip for one in switched.review.icons if one.layer == "a"]
    assert (setting.infotip, setting.preselected) == (f"While on, {tip.infotip[0].lower()}{tip.infotip[1:]}", False)


def test_a_folders_name_is_content(analysed):
    body = icon("a") + words("Empty Folder", 130) + icon("b", y=240) + words("Print", 130, 256)
    assert [one.tip.infotip for one in analysed(body, {"a": "folder", "b": "folder"}).review.icons] == [None, None]


def test_an_item_of_a_navigation_bar_takes_no_object_from_the_open_page(analysed):
    labels = {"home": "Home", "calendar": "Schedule", "users": "Customers"}
    body = "".join(icon(name, y=200 + 40 * n) + words(labels[name], 130, 216 + 40 * n) for n, name in enumerate(labels))
    icons = analysed(TITLE + body, {name: name for name in labels}).review.icons
    assert [one.tooltip for one in icons] == list(labels.values())


def test_an_infotip_that_adds_nothing_is_left_out():
    assert not adds_something("Lists further things you can do here.", "More options")
    assert suggest(icon="more").infotip is None
    assert [text for one in icon_texts().values() for text in one.says if not adds_something(text, one.tooltip)] == []


def test_the_object_comes_from_the_controls_own_window(analysed):
    def window(title, y):
        return (
            f'<rect x="20" y="{y}" width="320" height="120" fill="#eee"/>'
            + words(title, 150, y + 26)
            + icon(title, 30, y + 10)
        )

    icons = analysed(
        window("Clocks", 40) + window("Albums", 300), {"Clocks": "search", "Albums": "search"}
    ).review.icons
    assert [one.tooltip for one in icons] == ["Search clocks", "Search albums"]


def test_a_menus_items_are_commands_and_take_no_object_from_each_other(analysed):
    items = "".join(words(label, 40, 230 + 30 * n) for n, label in enumerate(["Pin", "Labels", "Empty Trash"]))
    controls = analysed(f'<rect x="20" y="205" width="160" height="100" fill="#eee"/>{items}').review.controls
    assert [one.tip.tooltip for one in controls] == ["Pin", "Labels", "Empty Trash"]
    assert controls[2].infotip


def test_a_toolbar_that_wraps_is_one_place(analysed):
    names = dict(zip("abcdef", ["undo", "redo", "bold", "italic", "underline", "quote"], strict=True)) | {"g": "link"}
    body = "".join(icon(key, 16 + 40 * at) for at, key in enumerate("abcdef")) + icon("g", 16, 240)
    assert analysed(body, names).review.icons[-1].tooltip == "Insert link"


def button(label, x, y, height=36):
    return (
        f'<rect x="{x}" y="{y}" width="110" height="{height}" fill="#ddd" stroke="#999"/>'
        f'<text x="{x + 55}" y="{y + height / 2 + 5}" font-size="13" text-anchor="middle">{label}</text>'
    )


def has_infotips(analysed, body):
    return [bool(one.tip.infotip) for one in analysed(body).review.controls]


def test_a_badge_gets_no_infotip_but_a_small_button_and_a_tab_do(analysed):
    body = button("Pending", 20, 200, 22) + button("Approve", 20, 260, 22) + button("Pending", 20, 320)
    assert has_infotips(analysed, body) == [False, True, True]


def test_a_tables_cells_get_no_infotip_but_joined_buttons_do(analysed):
    joined = button("Export", 20, 200) + button("Archive", 130, 200)
    assert has_infotips(analysed, joined) == [True, True]
    assert has_infotips(analysed, joined + button("Owner", 20, 236) + button("Admin", 130, 236)) == [False] * 4


def test_an_icon_takes_no_object_from_a_title_that_is_a_name(analysed):
    def tooltip(title):
        return analysed(TITLE.replace("Invoices", title) + icon("a"), {"a": "delete"}).review.icons[0].tooltip

    assert tooltip("Customer invoices") == "Delete customer invoice"
    assert tooltip("Quarterly sales") == tooltip("Summer garden party photos") == "Delete"
