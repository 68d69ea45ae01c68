import base64
import io

import pytest
from PIL import Image

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.detection import detector
from companion_server.detection.layer_index import is_icon_font
from companion_server.readers.picture import read_picture
from companion_server.readers.svg import read_svg
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from tests.drawing import checked, icon, marks, plate, svg, text

NAMES = ["menu", "search", "delete", "home", "add"]
TOOLBAR = [icon(name, 30 + 66 * place, 100) for place, name in enumerate(NAMES)]


def screenshot(scale):
    scene = read_svg(svg(*TOOLBAR, text("Some words that are no icon", 30, 200), width=375, height=667), "a.svg")
    saved = io.BytesIO()
    Image.fromarray(scene.picture.render(Box(0, 0, 375, 667), scale)).save(saved, "PNG")
    return saved.getvalue()


def names(review):
    return [one.name for one in review.icons]


def test_icons_are_named_classed_and_tied_to_their_layers():
    review = checked(*TOOLBAR)
    assert names(review) == NAMES
    assert [one.class_ for one in review.icons] == NAMES
    assert review.icons[1].layer == "g96-100"
    assert review.icons[0].box == pytest.approx((33, 105, 18, 14), abs=0.1)


@pytest.mark.parametrize("size", [12, 16, 32, 64])
@pytest.mark.parametrize(("colour", "paper"), [("#222", "#fff"), ("#eee", "#16181d"), ("#ffd54a", "#3949ab")])
def test_size_and_colour_do_not_matter(size, colour, paper):
    assert names(checked(icon("search", 200, 100, size=size, colour=colour), paper=paper)) == ["search"]


@pytest.mark.parametrize("scale", [1, 2, 3, 4])
def test_an_export_at_any_scale_gives_the_same_icons(scale):
    analysis = analyse(read_picture(screenshot(scale), "a.png"), Team())
    assert names(analysis.review) == NAMES
    assert analysis.layout.density == scale
    assert analysis.review.icons[0].box.centre == pytest.approx((42 * scale, 112 * scale), abs=2 * scale)


def test_a_pasted_screenshot_is_searched_too():
    data = base64.b64encode(screenshot(2)).decode()
    review = checked(f'<image width="375" height="667" href="data:image/png;base64,{data}"/>', height=700)
    assert names(review) == NAMES
    assert {one.layer for one in review.icons} == {None}


def test_loose_paths_are_one_icon():
    bars = [f'<rect x="100" y="{y}" width="18" height="2" fill="#222"/>' for y in (100, 106, 112)]
    assert names(checked(*bars)) == ["menu"]


def test_an_icon_on_the_seam_of_two_tiles_is_found_once():
    height = 2 * detector.TILE_PX
    assert names(checked(icon("home", 100, height // 2 - 12), icon("add", 100, height - 60), height=height)) == [
        "home",
        "add",
    ]


def test_text_and_form_controls_are_no_icons():
    radio = '<circle cx="60" cy="200" r="8" fill="none" stroke="#222" stroke-width="2"/>'
    avatar = '<circle cx="300" cy="200" r="20" fill="#9bd"/>' + text("H", 300, 208, "middle", 22)
    assert checked(text("OK", 40, 60), text("Go to the next step", 40, 120), radio, avatar).icons == []


def test_a_file_of_one_icon_cropped_to_its_ink():
    assert names(checked(icon("back", -4, -5), width=16, height=14)) == ["back"]


def test_a_symbol_set_as_text_is_an_icon():
    star = '<text id="glyph" x="100" y="120" font-size="24" font-family="DejaVu Sans">★</text>'
    assert [(one.name, one.layer) for one in checked(star).icons] == [("star", "glyph")]


def test_a_blank_page_has_no_icons():
    assert checked().icons == []


def test_a_wrong_layer_name_does_not_beat_a_clear_drawing():
    assert names(checked(icon("search", 100, 100, id="trash-icon"))) == ["search"]


def test_repeats_point_at_the_first():
    review = checked(icon("delete", 100, 50), icon("home", 100, 120), icon("delete", 100, 190))
    assert [one.repeat_of for one in review.icons] == [None, None, 0]


def test_the_designer_has_the_last_word():
    missed = f'<g id="missed" {marks("""{"is_icon": true}""")}>{plate(300, 100, 20, 20, "#222")}</g>'
    review = checked(
        icon("home", 100, 100, more=marks('{"name": "overview"}')),
        icon("add", 200, 100, more=marks('{"is_icon": false}')),
        missed,
    )
    assert [one.layer for one in review.icons] == ["g100-100", "missed"]
    assert review.icons[0].name == "overview"


def test_a_selection_is_seen_in_its_surroundings():
    scene = read_svg(svg(*TOOLBAR), "a.svg", area=["g96-100"])
    assert names(analyse(scene, Team()).review) == ["search"]


def test_a_bare_wrapper_does_not_hide_the_titled_layer():
    titled = icon("delete", 100, 100, id="own").replace("<path", "<title>Discard draft</title><path")
    (found,) = checked(f'<g id="g1">{titled}</g>').icons
    assert (found.layer, found.tooltip, found.rating.function) == ("own", "Discard draft", "Discard draft")


def test_a_buttons_title_is_its_icons_tooltip():
    button = '<rect x="92" y="92" width="40" height="40" fill="#eee"/>' + icon("delete", 100, 100)
    (found,) = checked(f"<g><title>Discard draft</title>{button}</g>").icons
    assert found.tooltip == "Discard draft"


def test_the_box_of_loose_paths_takes_in_all_of_them():
    paths = ("M5 6l1 16h12l1-16", "M3 6h18", "M8 6V2h8v4", "M10 11v6", "M14 11v6")
    style = 'fill="none" stroke="#222" stroke-width="2" transform="translate(100 100)"'
    (found,) = checked(*(f'<path d="{path}" {style}/>' for path in paths)).icons
    assert found.box.y == 101


def test_titled_icons_are_found_though_they_look_like_a_word():
    letters = {"Bold": "M1 0h5a3 3 0 0 1 0 6H1h6a3 3 0 0 1 0 6H1z", "Italic": "M4 0h6M0 12h6M7 0L3 12"}
    letters["Underline"] = "M1 0v5a4 4 0 0 0 8 0V0M0 12h10"
    row = (
        f'<g id="{name}" transform="translate({100 + 14 * place} 100)"><title>{name}</title>'
        f'<path d="{path}" fill="none" stroke="#222" stroke-width="1.5"/></g>'
        for place, (name, path) in enumerate(letters.items())
    )
    assert [one.layer for one in checked(*row).icons] == list(letters)


@pytest.mark.parametrize(
    ("family", "is_icon"),
    [
        ("Material Symbols Rounded", True),
        ("Glyphicons", True),
        ("Phosphor", True),
        ("Lexicon", False),
        ("Inter", False),
    ],
)
def test_a_word_is_an_icon_only_in_an_icon_font(family, is_icon):
    assert is_icon_font(Layer(None, "", "text", Box(0, 0, 24, 24), text="search", font_family=family)) is is_icon
