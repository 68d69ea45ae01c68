import math

import pytest

from companion_server.rating.likeness import at_size, pixel_correlation
from companion_server.rating.members import Member
from companion_server.rating.set_review import review_set
from companion_server.readers.icon import read_icon
from companion_server.store.team import Team
from companion_server.vision.ink import inks_of
from tests.rating.glyphs import pixels_of, svg_of

GOOD_SET = ("home", "search", "delete", "star", "heart", "mail", "folder", "lock", "add", "close", "check", "menu")


def member(drawing, name=None, function=None, **style):
    return Member(file="", name=name or drawing, pixels=pixels_of(drawing, **style), function=function)


def reviewed(*extra, **options):
    names = {one.name for one in extra}
    return review_set([*extra, *(member(name) for name in GOOD_SET if name not in names)], Team(), **options)


def test_a_good_set_has_no_faults():
    review = reviewed()
    assert (review.confusable, review.odd) == ([], [])


def test_a_near_copy_is_confusable():
    review = reviewed(member("dotted home"), member("home"))
    (pair,) = review.confusable
    assert pair.icons == (0, 1)
    assert pair.similarity >= review.threshold


@pytest.mark.parametrize("names", [("back", "forward"), ("zoom in", "zoom out")])
def test_opposites_are_no_fault(names):
    assert (0, 1) not in [pair.icons for pair in reviewed(*map(member, names)).confusable]


def test_opposite_functions_do_not_excuse_one_drawing():
    assert reviewed(member("back", "back", "back"), member("back", "next", "next")).confusable[0].icons == (0, 1)


def test_outline_and_filled_are_states_of_one_control():
    review = reviewed(member("heart", "liked", fill="#222"))
    assert (review.confusable, review.odd) == ([], [])


def test_small_sizes_lose_the_detail_that_tells_icons_apart():
    inks = inks_of([pixels_of("home"), pixels_of("dotted home")])
    small, large = (pixel_correlation(*(at_size(ink, size_px) for ink in inks)) for size_px in (8, 40))
    assert small > large


@pytest.mark.parametrize(
    ("style", "trait"),
    [
        ({"stroke": 3}, "stroke-weight"),
        ({"stroke": 1}, "stroke-weight"),
        ({"frame": "-9 -9 42 42", "stroke": 3.5}, "optical-size"),
        ({"fill": "#222"}, "fill"),
    ],
)
def test_the_odd_one_out(style, trait):
    assert [(odd.icon, odd.trait) for odd in reviewed(member("folder", **style)).odd] == [(0, trait)]


def test_export_size_is_no_difference_of_style():
    assert reviewed(member("folder", size=256)).odd == []


def test_an_icon_has_its_place_whatever_else_is_in_the_set():
    alone = review_set([member("search", function="search")], Team())
    assert alone.icons[0].place == pytest.approx(reviewed(member("search")).icons[0].place, abs=1e-3)
    tops = [(point.x, point.y) for point in alone.map if point.top]
    assert min(math.dist(alone.icons[0].place, top) for top in tops) < 0.06
    assert all(0 <= point.x <= 1 and 0 <= point.y <= 1 for point in alone.map)


def test_pictures_come_on_request():
    wrong = member("heart", function="print")
    plain, pictured = reviewed(wrong), reviewed(wrong, pictures=True)
    assert not (plain.icons[0].thumbnail or plain.references or any(point.svg for point in plain.map))
    assert pictured.icons[0].thumbnail.startswith(b"\x89PNG")
    assert list(pictured.references) == ["print"]
    assert all(point.svg.startswith("<svg") for point in pictured.map)


def test_a_coloured_or_shaded_icon_among_line_icons_is_odd():
    gradient = b'<linearGradient id="g"><stop stop-color="#fc0"/><stop offset="1" stop-color="#309"/></linearGradient>'
    shaded = read_icon(svg_of("folder", fill="url(#g)").replace(b"<path", gradient + b"<path"), "folder")
    for odd_one in member("folder", colour="#e02"), Member(file="", name="folder", pixels=shaded):
        assert [(odd.icon, odd.trait) for odd in reviewed(odd_one).odd] == [(0, "colour")]


def test_a_second_tone_is_part_of_an_icons_size():
    tinted = svg_of("add", frame="-8 -8 40 40", stroke=3.3).replace(
        b"<path", b'<circle cx="12" cy="12" r="15" opacity=".2"/><path'
    )
    review = reviewed(Member(file="", name="add", pixels=read_icon(tinted, "add")))
    assert "optical-size" not in [odd.trait for odd in review.odd]
