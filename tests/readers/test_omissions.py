"""Whatever a reader cannot draw or does not take in is named on the Scene, and nothing else is."""

import io
import re

import pytest
from PIL import Image

from companion_server.core.errors import InputError
from companion_server.core.geometry import Box
from companion_server.readers import read_design
from companion_server.readers.icon import layer_as_svg, read_icon
from companion_server.readers.svg import load_svg
from tests.readers.fonts import font_face, icon_font

BOX = 'x="8" y="8" width="32" height="24"'
HTML = 'xmlns="http://www.w3.org/1999/xhtml"'
LINKED = f'<image {BOX} href="../clients/rival/bar%201.png"/>'
SCREEN = (
    '<g id="Settings" transform="translate(500)"><rect width="360" height="640"/><circle r="9"/><circle r="5"/></g>'
)


def svg(body, prologue=""):
    page = '<rect id="page" width="400" height="300" fill="#fff"/>'
    return f'{prologue}<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300">{page}{body}</svg>'.encode()


def lettered(words, family):
    return f'<text id="t" x="8" y="40" font-size="20" font-family="{family}">{words}</text>'


@pytest.mark.parametrize(
    ("body", "named"),
    [
        (LINKED, "linked picture .*: “bar 1.png”"),
        ('<image href="https://example.invalid/a.png?key=secret"/>', "linked picture .*: “a.png”"),
        (
            f'<pattern id="p"><use href="#i"/></pattern><defs><image id="i" href="a.jpg"/></defs>'
            f'<g fill="url(#p)"><rect {BOX}/></g>',
            "“a.jpg”",
        ),
        (f'<image id="hero" {BOX} href="data:image/png;base64,iVBORw0KGgo"/>', "damaged.*“hero”"),
        ('<use href="icons.svg#home"/>', "not in the file.*“icons.svg#home”"),
        ('<use href="#icon-home" x="20"/>', "not in the file.*“#icon-home”"),
        (f'<rect {BOX} fill="url(paints.svg#sky)"/>', "“paints.svg#sky”"),
        (f"<foreignObject {BOX}><p {HTML}>Save</p></foreignObject>", "HTML.*“Save”"),
        (f'<foreignObject id="a" {BOX}><p {HTML} style="background:linear-gradient(red,tan)"/></foreignObject>', "“a”"),
        (
            f'<switch><foreignObject {BOX}><p {HTML}><i class="fa fa-home"/>Home</p></foreignObject>'
            '<text y="20">Home</text></switch>',
            "HTML.*“Home”",
        ),
        (f'<meshgradient id="sky"/><rect {BOX} fill="url(#sky)"/>', "mesh.*“sky”"),
        (lettered("search", "Unheard Icons"), "font.*“Unheard Icons”"),
        (lettered("search", "'Unheard Icons', serif"), "font.*“Unheard Icons”"),
        (lettered("&#x100184; Inbox", "SF Unheard"), "font.*“SF Unheard”"),
        ("<style>@font-face{font-family:A;src:url(data:,wOF2cut)}</style>" + lettered("&#xe900;", "A"), "font.*“A”"),
        ('<style>@import "css/theme.css";</style>', "style sheet.*“theme.css”"),
        (f'<rect {BOX} fill="var(--ink)"/>', r"style.*“fill: var\(--ink\)”"),
        (f'<rect {BOX} style="--a:var(--b);--b:var(--a);fill:var(--a)"/>', "style.*--a"),
        (f'<rect {BOX} fill="rgb(from red r g 9)"/>', "style.*from red"),
        (f'<rect {BOX} style="clip-path:circle(40%)"/>', "style.*clip-path"),
        (f'<rect {BOX} opacity="0"><animate attributeName="opacity" to="1"/></rect>', "animation.*“opacity”"),
        ("<style>@keyframes in{from{opacity:0}}</style>", "animation.*“opacity”"),
        (f'<rect {BOX} fill="color-mix(in nowhere, red, blue)"/>', "style.*nowhere"),
        (f'<rect {BOX} fill="light-dark({"[" * 5000}, red)"/>', "style.*light-dark"),
        (SCREEN, "beside the page.*“Settings”"),
        ("".join(f'<image {BOX} href="{number}.png"/>' for number in range(9)), "“2.png” and 6 more"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_left_out_is_named(body, named):
    (omission,) = read_design(svg(body), "a.svg").omissions
    assert re.search(named, omission.what)
    assert "rival" not in omission.what and "secret" not in omission.what


@pytest.mark.parametrize(
    "body",
    [
        f'<g display="none">{LINKED}</g><defs>{LINKED}</defs>',
        f'<switch><foreignObject {BOX}><p {HTML}>Save</p></foreignObject><text y="20">Save</text></switch>',
        f'<foreignObject {BOX}><div {HTML}><span class="edgeLabel"/></div></foreignObject>',
        '<style>@import url("https://fonts.example.invalid/css?family=Inter");</style>' + lettered("Hi", "Lexicon"),
        '<rect x="-60" width="40" height="40"/><text x="500" y="20">A note to myself, of some length</text>',
        f'<clipPath id="c"><rect width="400" height="300"/></clipPath><g clip-path="url(#c)">{SCREEN}</g>',
    ],
    ids=["unused", "draw.io label", "empty label", "text font", "scraps", "clipped away"],
)
def test_what_costs_the_check_nothing_is_not_named(body):
    assert not read_design(svg(body), "a.svg").omissions


def test_a_sheet_named_before_the_root_is_named():
    (omission,) = read_design(svg("<?target?>", '<?xml-stylesheet href="theme.css"?>'), "a.svg").omissions
    assert "“theme.css”" in omission.what


def test_only_what_the_selection_lacks_is_named():
    data = svg(LINKED + SCREEN)
    assert len(read_design(data, "a.svg", pixels_only=True).omissions) == 2
    assert not read_design(data, "a.svg", area=["Settings"]).omissions
    assert ["bar 1.png" in one.what for one in read_design(data, "a.svg", area=Box(0, 0, 20, 20)).omissions] == [True]


def test_an_icon_in_a_missing_font_is_not_drawn_in_another():
    scene = read_design(svg(lettered("delete", "Unheard Icons")), "a.svg")
    assert scene.picture.render(scene.pages[0], 1).min() == 255


@pytest.mark.parametrize("words", ["&#xe900;", "go", " go "])
def test_an_icon_from_an_embedded_font_is_a_shape_with_the_box_of_its_ink(words):
    layer = read_design(svg(font_face() + lettered(words, "Acme")), "a.svg").by_id["t"]
    assert (layer.kind, layer.text, layer.box) == ("shape", "", pytest.approx((10, 22, 16, 16)))


def test_a_font_is_taken_from_the_designs_folder_alone(tmp_path):
    (tmp_path / "acme.woff").write_bytes(icon_font("woff"))
    for link, folder, omissions in ("acme.woff?v=4", tmp_path, 0), ("../acme.woff", tmp_path / "inner", 1):
        sheet = f'<style>@font-face{{font-family:A;src:url(a.eot),url("{link}")}}</style>'
        assert len(read_design(svg(sheet + lettered("&#xe900;", "A")), "a.svg", folder=folder).omissions) == omissions


def test_an_icon_with_a_part_missing_is_not_judged():
    data = svg(f'<g id="it"><circle r="9"/>{LINKED}</g>')
    with pytest.raises(InputError, match=r"a\.svg cannot be judged.*bar 1\.png"):
        read_icon(data, "a.svg")
    with pytest.raises(InputError, match="it cannot be judged"):
        layer_as_svg(data, "it")


def test_of_an_endless_line_only_what_shows_is_drawn():
    drawing = load_svg(svg(lettered("save this file " * 7000, "serif")), "a.svg").drawing
    page = Box(0, 0, 400, 300)
    assert 1 < drawing.document(drawing.showing_in(page), page, (400, 300)).count("save this") < 100


def test_the_later_frames_of_an_animation_are_named():
    first, second = (Image.new("RGB", (8, 8), colour) for colour in ("red", "blue"))
    first.save(file := io.BytesIO(), "WEBP", save_all=True, append_images=[second])
    assert "first frame" in read_design(file.getvalue(), "flow.webp").omissions[0].what
