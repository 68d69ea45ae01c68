"""Fix finding, and Insert or swap reference. The proof of a fix is that the next check finds nothing."""

import json
import re

import pytest

from companion_server.core.geometry import Box
from companion_server.readers.svg import read_svg
from tests.plugin_inkscape.rig import boxes, document, find, overlay_text
from tests.public_icons import artwork, placed, toolbar

ACTIONS = {"Search": "search", "Edit": "pencil", "Download": "download", "Print": "printer", "Settings": "settings"}
PAGE = 'width="640" height="300"'
IN_MILLIMETRES = 'width="169.333mm" height="79.375mm" viewBox="0 0 169.333 79.375"'
BODY = re.sub(r"^.*?<svg[^>]*>|</svg>$", "", artwork("download"))
LINES = 'fill="none" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"'
TITLE = "<title>Download</title>"
AT = 'x="378" y="90" width="20" height="20"'


def bar(odd=None, **change):
    parts = toolbar(ACTIONS, 2, more='id="odd"', **change)
    return "".join([*parts[:2], odd or parts[2], *parts[3:]])


def clone(paint, own):
    symbol = f'<defs><symbol id="arrow" viewBox="0 0 24 24"><g {LINES} {paint}>{BODY}</g></symbol></defs>'
    return f'{symbol}<use id="odd" xlink:href="#arrow" {AT} {own}>{TITLE}</use>'


def rules_in(svg):
    return [finding["rule"] for finding in json.loads(find(svg, "//@glyphwise:run")[0])["findings"]]


def fixed(extension, body, rule, root=PAGE):
    checked = extension.run("check", document(body, root))
    assert rules_in(checked) == [rule] and "Fix: " in overlay_text(checked)
    after = extension.run("fix", checked, numbers="1")
    assert rules_in(after) == [] and "Made 1 fix" in overlay_text(after)
    return after


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({"size": 27, "dy": 3}, "odd-size"),
        ({"size": 27, "stroke": 1.48}, "odd-size"),
        ({"dy": 3}, "off-line"),
        ({"stroke": 1}, "odd-weight"),
        ({"name": "upload"}, "near-miss"),
    ],
)
def test_a_fixed_icon_lies_where_a_right_one_would(extension, change, rule):
    after = fixed(extension, f'<g transform="scale(0.264583)">{bar(**change)}</g>', rule, IN_MILLIMETRES)
    assert boxes(after)["odd"] == pytest.approx(boxes(document(bar(), PAGE))["odd"], abs=0.4)
    assert find(after, "//*[@id='odd']/svg:title/text()") == ["Download"]


@pytest.mark.parametrize(
    "body",
    [
        bar(colour="#ccd"),
        "<style>#odd{opacity:.2} #odd path{stroke:#000}</style>" + bar(),
        bar(clone('stroke="currentColor"', 'color="#ccd"')),
        bar(clone('stroke="#ccd"', "")),
        bar(f'<svg id="odd" {AT} viewBox="0 0 24 24" {LINES} stroke="#ccd">{TITLE}{BODY}</svg>'),
    ],
    ids=["inherited", "stylesheet", "clone", "clone's original", "inner svg"],
)
def test_a_faint_icon_takes_its_neighbours_colour_however_it_was_painted(extension, body):
    after = fixed(extension, body, "low-contrast")
    assert not find(after, "//*[@id='arrow']//@style")


def test_an_inner_svg_is_moved(extension):
    low = f'<svg id="odd" {AT.replace("90", "94")} viewBox="0 0 24 24" {LINES} stroke="#344054">{TITLE}{BODY}</svg>'
    fixed(extension, bar(low), "off-line")


def test_a_swapped_clone_keeps_its_colour_and_leaves_its_original(extension):
    wrong = clone('stroke="currentColor"', 'color="#344054"').replace(TITLE, "<title>Upload</title>")
    after = fixed(extension, bar(wrong), "near-miss")
    assert find(after, "//*[@id='arrow']") and b"#344054" in "".join(find(after, "//*[@id='odd']//@style")).encode()


def two_rows():
    rows = (toolbar(ACTIONS, 2, y=y, colour="#ccd", more=f'id="odd{y}"') for y in (100, 200))
    return document("".join(part for row in rows for part in row), PAGE)


def test_one_copy_is_fixed_or_all(extension):
    checked = extension.run("check", two_rows())
    one = extension.run("fix", checked, "odd200", numbers="1", reach="selection")
    assert [finding["layers"] for finding in json.loads(find(one, "//@glyphwise:run")[0])["findings"]] == [["odd100"]]
    assert rules_in(extension.run("fix", checked, numbers="1")) == []
    assert "Select an icon" in extension.failure("fix", checked, numbers="1", reach="selection")


def test_a_finding_that_the_designer_has_mended_since_is_skipped(extension):
    mended = extension.run("check", document(bar(colour="#ccd"), PAGE)).replace(b'"#ccd"', b'"#000"')
    assert "no longer holds" in extension.failure("fix", mended, numbers="1")


@pytest.fixture(scope="module")
def rated(extension):
    bins = "".join(placed("trash", 100, y, colour="#b42318", more=f'id="bin{y}"') for y in (60, 160))
    return extension.run("rate", document(bins, PAGE), "bin60", function="print")


@pytest.mark.parametrize(("action", "swapped"), [("swap", ["bin60"]), ("swap-copies", ["bin60", "bin160"])])
def test_a_reference_is_swapped_in_by_its_number(extension, rated, action, swapped):
    assert re.search(r"\b1\. \w+", overlay_text(rated))
    after = extension.run("use-reference", rated, number=1, action=action)
    assert find(after, "/*/*[starts-with(@id, 'bin')][svg:g[contains(@style, '#b42318')]]/@id") == swapped
    assert boxes(after)["bin60"].centre == pytest.approx((100, 60), abs=1.5)


def test_inserted_references_lie_below_the_page_clear_of_the_card_and_outlast_clear(extension):
    rated = extension.run("rate", document(bar(), PAGE), "odd")
    once = extension.run("use-reference", rated, number=1, action="insert")
    after = extension.run("clear", extension.run("use-reference", once, number=2, action="insert"))
    first, second = (layer.box for layer in read_svg(after, "after.svg").roots[-2:])
    card = find(rated, "//*[@id='glyphwise-overlay']//svg:rect")[0]
    covered = Box(*(float(card.get(name)) for name in ("x", "y", "width", "height")))
    assert min(first.y, second.y) > 300 and first.gap(second) > 0
    assert not first.shared_area(covered) and not second.shared_area(covered)


def test_a_reference_needs_a_rating_first(extension):
    assert "Rate icon first" in extension.failure("use-reference", document(bar(), PAGE), number=1)


def test_the_teams_own_file_comes_in_as_shapes_with_its_stylesheet_and_its_clip(extension, glyphwise_home):
    icons = glyphwise_home / "icons"
    icons.mkdir(parents=True)
    for title, name in ACTIONS.items():
        (icons / f"{title.lower()}.svg").write_text(artwork(name))
    (icons / "download.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24"><style>path{fill:none;stroke:#00f;'
        'stroke-width:2}</style><clipPath id="odd"><rect width="24" height="24"/></clipPath>'
        '<path clip-path="url(#odd)" d="M3 21h18M5 3h14L12 16z"/></svg>'
    )
    (glyphwise_home / "glyphwise.toml").write_text('icons_folder = "icons"')
    after = fixed(extension, bar(), "not-in-library")
    (style,) = find(after, "//*[@id='odd']//svg:path[@clip-path='url(#odd-1)']/@style")
    assert "stroke:#344054" in style and not find(after, "//svg:style | //svg:image")
