import pytest
from lxml import etree

from companion_server.tips import wording
from plugin_inkscape.glyphwise_extension.texts import lines_of, set_text
from tests.plugin_inkscape.rig import boxes, document, find, icon, overlay_text

PAPER = '<rect width="400" height="300" fill="#fff"/>'
TWO_ICONS = document(PAPER + icon("one", 100, 100) + icon("two", 130, 100, function="Empty basket"))
RECTANGLE = '<rect id="bubble" x="84" y="128" width="56" height="22" rx="4"/>'
POINTED = (
    '<path id="bubble" d="m88 128h20l4-4 4 4h20a4 4 0 0 1 4 4v14a4 4 0 0 1-4 4h-48a4 4 0 0 1-4-4v-14a4 4 0 0 1 4-4z"/>'
)
ELLIPSE = '<ellipse id="bubble" cx="112" cy="139" rx="28" ry="11"/>'
STYLE = "font-size:12px;fill:#fff"
STARTED = f'<text id="words" style="{STYLE}"><tspan x="93" y="143">Tooltip</tspan></text>'
CENTRED = f'<text id="words" x="112" y="143" style="{STYLE};text-anchor:middle">Tooltip</text>'
FLOWED = (
    f'<flowRoot id="words" style="{STYLE}"><flowRegion><rect x="93" y="131" width="44" height="18"/></flowRegion>'
    "<flowPara>Tooltip</flowPara></flowRoot>"
)


def without_overlay(svg):
    return [etree.tostring(child) for child in find(svg, "/*/*[not(@id='glyphwise-overlay')]")]


def text_in(svg, path):
    return " ".join(lines_of(find(svg, path)[0]))


@pytest.mark.parametrize(("bubble", "text"), [(RECTANGLE, FLOWED), (POINTED, STARTED), (ELLIPSE, CENTRED)])
def test_a_placeholder_is_filled_and_stays_in_the_middle_of_its_bubble(extension, bubble, text):
    scene = (
        f'<g transform="scale(0.25)">{PAPER}{icon("one", 100, 100)}<g inkscape:label="Tooltip">{bubble}{text}</g></g>'
    )
    drawing = document(scene, 'width="400" height="300" viewBox="0 0 100 75"')

    filled = extension.run("fill-tooltips", drawing)

    before, after = boxes(drawing), boxes(filled)
    assert text_in(filled, "//*[@id='words']") == "Delete invoice"
    assert after["bubble"].encloses(after["words"])
    assert after["bubble"].centre == pytest.approx(before["bubble"].centre, abs=0.5)
    assert after["words"].centre[0] == pytest.approx(after["bubble"].centre[0], abs=4)
    assert after["bubble"].height == pytest.approx(before["bubble"].height, abs=0.01)
    if bubble == POINTED:
        assert "108 128 L 112 124 L 116 128" in find(filled, "//*[@id='bubble']/@d")[0]


def test_a_selected_text_is_filled_for_the_selected_control(extension):
    far_away = '<text id="note" x="250" y="250" font-size="12">Ask Sam what this says</text>'
    drawing = TWO_ICONS.replace(b"</svg>", far_away.encode() + b"</svg>")

    filled = extension.run("fill-tooltips", drawing, "note", "two")

    assert text_in(filled, "//*[@id='note']") == "Empty basket"


def test_a_placeholder_beside_an_avatar_is_filled_once_its_function_is_set(extension):
    avatar = '<rect id="avatar" x="92" y="82" width="40" height="40" fill="#c96"/>'
    drawing = document(f'{PAPER}{avatar}<g inkscape:label="Tooltip">{POINTED}{STARTED}</g>')

    assert "Left 1 placeholder" in overlay_text(extension.run("fill-tooltips", drawing))
    assert "Set function or name" in extension.failure("fill-tooltips", drawing, "avatar", "words")
    marked = extension.run("mark", drawing, "avatar", function="open profile")
    assert text_in(extension.run("fill-tooltips", marked), "//*[@id='words']") == "Open profile"


def test_a_label_that_is_selected_with_its_icon_is_not_replaced(extension):
    drawing = document(PAPER + icon("one", 100, 100) + '<text id="label" x="130" y="117" font-size="14">Discard</text>')

    assert text_in(extension.run("fill-tooltips", drawing, "one", "label"), "//*[@id='label']") == "Discard"


def test_titles_come_first_and_only_for_the_selection(extension):
    filled = extension.run("fill-tooltips", TWO_ICONS, "one")

    assert find(filled, "//*[@id='one']/*[1][self::svg:title]/text()") == ["Delete invoice"]
    assert not find(filled, "//*[@id='two']/svg:title")
    assert "Wrote 1 title" in overlay_text(filled)


def test_a_second_run_adds_nothing(extension):
    once = extension.run("fill-tooltips", TWO_ICONS, bubbles="true")

    twice = extension.run("fill-tooltips", once, bubbles="true")

    assert find(once, "//*[@id='glyphwise-tooltips']/*/@glyphwise:tooltip-for") == ["one", "two"]
    assert without_overlay(twice) == without_overlay(once)


def test_a_new_function_replaces_our_text_but_not_the_designers(extension):
    filled = extension.run("fill-tooltips", TWO_ICONS, bubbles="true").replace(b">Empty basket<", b">Start over<")

    marked = extension.run("mark", filled, "one", function="Archive order")
    marked = extension.run("mark", marked, "two", function="Cancel order")
    again = extension.run("fill-tooltips", marked, bubbles="true")

    assert find(again, "//svg:title/text()") == ["Archive order", "Start over"]
    assert find(again, "//*[@id='glyphwise-tooltips']//svg:text/text()") == ["Start over", "Archive order"]


def test_a_deleted_bubble_does_not_come_back(extension):
    (root,) = find(extension.run("fill-tooltips", TWO_ICONS, bubbles="true"), "/*")
    bubble = root.find(".//*[@{urn:glyphwise}tooltip-for='one']")
    bubble.getparent().remove(bubble)

    again = extension.run("fill-tooltips", etree.tostring(root), bubbles="true")

    assert find(again, "//@glyphwise:tooltip-for") == ["two"]


@pytest.mark.parametrize("element", ["title", "text"])
def test_the_designers_edit_is_kept_and_learnt_once(extension, element):
    filled = extension.run("fill-tooltips", TWO_ICONS, bubbles="true")
    edited = filled.replace(f">Delete invoice</{element}>".encode(), f">Shred it</{element}>".encode())

    again = extension.run("fill-tooltips", edited, bubbles="true")

    assert find(again, f"//svg:{element}[.='Shred it']")
    assert find(extension.run("fill-tooltips", TWO_ICONS), "//*[@id='one']/svg:title/text()") == ["Shred it"]
    assert wording.forget(None) == 1
    extension.run("fill-tooltips", again, bubbles="true")
    assert not wording.everything()


@pytest.mark.parametrize(
    "inside",
    [
        'Old <tspan font-weight="bold">words</tspan> here',
        '<tspan sodipodi:role="line" id="a"><tspan id="b" dx="0 1 2">Old</tspan></tspan><tspan x="5" y="30">on</tspan>',
        '\n <tspan x="5 12 19" y="9">Old</tspan>\n',
        "",
    ],
)
def test_new_lines_replace_all_of_the_old_text_and_keep_its_title(inside):
    (text,) = find(document(f'<text x="5" y="9"><title>Mine</title>{inside}</text>'), "//svg:text")

    set_text(text, "One <b>\nand two")

    assert lines_of(text) == ["One <b>", "and two"]
    assert text[0].text == "Mine"
    ids = text.xpath(".//@id")
    assert len(ids) == len(set(ids))
    assert not [value for value in text.xpath(".//@x | .//@dx") if " " in value]


def test_the_text_can_be_read_and_approved_before_it_is_written(extension):
    listed = extension.run("fill-tooltips", TWO_ICONS, step="list")

    assert not find(listed, "//svg:title")
    assert all(text in overlay_text(listed) for text in ("Delete invoice", "Empty basket", "Nothing is written yet"))
    assert "from 1 to 2" in extension.failure("fill-tooltips", listed, step="approve", leave_out="3")
    written = extension.run("fill-tooltips", listed, step="approve", leave_out="1")
    assert find(written, "//svg:title/text()") == ["Empty basket"]
    assert "No list" in extension.failure("fill-tooltips", written, step="approve")


def test_an_unsure_text_is_written_only_when_it_is_added(extension):
    button = (
        '<rect x="40" y="40" width="200" height="32" fill="#ddd"/><text id="label" x="140" y="60" text-anchor="middle">'
    )
    listed = extension.run("fill-tooltips", document(f"{PAPER}{button}Archive shipment</text>"), step="list")

    assert not find(extension.run("fill-tooltips", listed, step="approve"), "//svg:title")
    assert "shipment" in find(extension.run("fill-tooltips", listed, step="approve", add="1"), "//svg:title/text()")[0]


def test_twins_that_were_reworded_differently_each_keep_their_text(extension):
    twins = document(PAPER + icon("one", 100, 100) + icon("two", 200, 100))
    edited = extension.run("fill-tooltips", twins)
    for text in (b">Shred it<", b">Void it<"):
        edited = edited.replace(b">Delete invoice<", text, 1)

    extension.run("fill-tooltips", edited)

    assert find(extension.run("fill-tooltips", twins), "//svg:title/text()") == ["Shred it", "Void it"]
