import pytest

from companion_server.layout.records import Context
from companion_server.store.team import Team
from companion_server.tips.confidence import AT_MOST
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
        (["share", "chat", "heart"], ["Comment", "Like"]),
        (["heart"], ["Favorite"]),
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


def sure_of(name, company=(), **seen):
    asked = IconQuery(name=name, company=company, seen={AT_MOST: 1} | seen)
    return icon_tip(asked, Team())[0].preselected


def test_a_control_with_one_conventional_meaning_is_preselected():
    assert all(sure_of(name, ["print"]) for name in ("history", "undo", "redo", "italic", "copy", "add"))
    assert sure_of("more") and sure_of("close")


def test_doubt_of_any_kind_keeps_a_tooltip_from_being_preselected():
    assert not sure_of("tree", ["print"])
    assert not sure_of("notifications"), "A bell by itself may be an illustration."
    assert not sure_of("star", ["star", "star"]), "It is a rating."
    assert not sure_of("undo", ["print"], **{AT_MOST: 0.7})
    assert not sure_of("undo", ["print"], **{"doubt of role": 2.4})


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
