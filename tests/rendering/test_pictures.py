import io

import numpy as np
import pytest
import resvg_py
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from companion_server.core.geometry import Box
from companion_server.readers import read_file
from companion_server.readers.svg import load_svg, read_svg
from companion_server.rendering import renderer, worker
from companion_server.rendering.raster import RasterPicture

SHADOWED_CARD = b"""<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400">
<filter id="shadow"><feDropShadow dy="4" stdDeviation="4"/></filter>
<g filter="url(#shadow)"><rect x="50" y="50" width="300" height="300" fill="gold"/>
<rect x="100.5" y="100" width="7" height="16"/><rect x="200.5" y="100" width="7" height="16"/></g></svg>"""


@pytest.fixture
def documents(monkeypatch):
    """Every document that reaches the renderer."""
    sent, render = [], renderer.render

    def recording(batch, name):
        batch = list(batch)
        sent.extend(batch)
        return render(batch, name)

    monkeypatch.setattr(renderer, "render", recording)
    return sent


def test_tiles_join_up_to_the_whole_page(desktop_svg):
    picture = read_file(desktop_svg).picture
    whole = picture.render(Box(0, 0, 1280, 800), 1).astype(int)
    tiles = [[picture.render(Box(x, y, 160, 200), 1) for x in range(0, 1280, 160)] for y in range(0, 800, 200)]
    assert (np.abs(np.vstack([np.hstack(row) for row in tiles]) - whole) > 40).mean() < 1e-4


def test_a_page_is_drawn_as_resvg_draws_the_untouched_file():
    theirs = Image.open(io.BytesIO(resvg_py.svg_to_bytes(SHADOWED_CARD.decode(), background="white"))).convert("RGB")
    ours = read_svg(SHADOWED_CARD, "card.svg").picture.render(Box(0, 0, 400, 400), 1)
    assert np.abs(ours.astype(int) - theirs).max() <= 2


CLIP = '<clipPath id="c"><rect width="100" height="100"/></clipPath>'
RED = '<rect width="200" height="200" fill="red"/>'


def page(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="200" height="300">{body}</svg>'


@pytest.mark.parametrize(
    "body",
    [
        f'{CLIP}<g clip-path="url(#c)">{RED}</g>',
        f'<svg width="100" height="100">{RED}</svg>',
        f'<clipPath id="c"><path d="M0 0h100v90l-10 10h-90z"/></clipPath><g clip-path="url(#c)">{RED}</g>',
        f'{CLIP}{RED}<g clip-path="url(#c)"><circle r="200" fill="blue" style="mix-blend-mode:multiply"/></g>',
        f'{CLIP}<filter id="f"><feGaussianBlur stdDeviation="3"/></filter>'
        f'<g filter="url(#f)"><g clip-path="url(#c)">{RED}</g></g>',
        '<text x="20" y="104" font-size="9">a<tspan font-size="30">ÅÉ</tspan></text>',
        '<text x="60" y="120" font-size="12" dy="0 0 0 -25">Rising letters, set one by one</text>',
        '<text x="175" y="90" font-size="12" text-anchor="end" font-family="DejaVu Sans">Wider than it seems</text>',
    ],
)
@pytest.mark.parametrize("region", [Box(0, 0, 200, 300), Box(20, 60, 79, 39), Box(80, 80, 40, 40)])
def test_leaving_out_clips_and_texts_changes_no_part(body, region):
    fonts = worker.font_options()
    theirs = Image.open(io.BytesIO(resvg_py.svg_to_bytes(page(body), background="white", **fonts))).convert("RGB")
    ours = read_svg(page(body).encode(), "a.svg").picture.render(region, 1)
    assert (np.abs(ours.astype(int) - theirs.crop(region.edges)) > 40).mean() < 1e-3


def test_a_close_up_holds_neither_the_frames_clip_nor_the_label_beside_it(documents):
    body = f'{CLIP}<g clip-path="url(#c)">{RED}<circle cx="20" cy="20" r="8"/><text x="36" y="25">Settings</text></g>'
    read_svg(page(body).encode(), "a.svg").picture.close_ups([Box(10, 10, 20, 20)], 56)
    assert "<circle" in documents[0]
    assert "<clipPath" not in documents[0]
    assert "<text" not in documents[0]


def test_close_ups_are_sharp_and_share_one_drawing_of_a_costly_ground(documents):
    regions = [Box(96, 100, 16, 8), Box(196, 100, 16, 8), Box(96, 100, 16, 8)]
    for close_up in read_svg(SHADOWED_CARD, "card.svg").picture.close_ups(regions, 64):
        assert close_up.shape == (32, 64, 3)
        assert close_up[16, :, 0].tolist() == [255] * 18 + [0] * 28 + [255] * 18
    assert [document.count("feDropShadow ") for document in documents] == [1, 0, 0]


def test_a_close_up_costs_the_same_in_a_design_ten_times_the_size(documents):
    for count in (30, 300):
        dots = "".join(
            f'<circle cx="{40 * n}" r="8" fill="url(#g{n})"/><linearGradient id="g{n}"/>' for n in range(count)
        )
        read_svg(f'<svg width="9" height="9">{dots}</svg>'.encode(), "a.svg").picture.close_ups([Box(0, 0, 9, 9)], 64)
    assert documents[0] == documents[1]


@pytest.mark.parametrize(
    ("cover", "pieces"),
    [('fill="#fff"', 1), ('opacity=".9"', 2), ('fill="#fff8"', 2), ('rx="50"', 2), ('transform="rotate(5)"', 2)],
)
def test_only_what_is_surely_covered_is_left_out(cover, pieces):
    drawing = load_svg(f'<svg><circle r="30"/><rect width="100" height="100" {cover}/></svg>'.encode(), "a").drawing
    assert len(drawing.showing_in(Box(5, 5, 10, 10))) == pieces


WINDOW = "M10 0h80q10 0 10 10v90h-100v-90q0 -10 10 -10"
SHADES = """<linearGradient id="stops"><stop stop-color="#eee"/><stop offset="1" stop-color="#ccc"/></linearGradient>
<linearGradient id="solid" href="#stops"/><linearGradient id="empty"/>
<linearGradient id="fading"><stop stop-color="#eee"/><stop offset="1" style="stop-opacity:0"/></linearGradient>"""


@pytest.mark.parametrize(
    ("outline", "fill", "covers"),
    [
        (WINDOW, "#fff", True),
        (WINDOW, "url(#solid)", True),
        (WINDOW, "url(#fading)", False),
        (WINDOW, "url(#empty)", False),
        ("M0 0h100v100", "#fff", False),
        ("M0 0h100v100h-100zM20 20v60h60v-60z", "#fff", False),
        ("M0 0h100v100h-5v-95h-90v95h-5z", "#fff", False),
    ],
)
def test_a_path_covers_only_what_lies_within_it(outline, fill, covers):
    body = f'{SHADES}<circle cx="35" cy="55" r="30"/><path d="{outline}" fill="{fill}"/>'
    assert len(load_svg(page(body).encode(), "a").drawing.showing_in(Box(30, 50, 10, 10))) == 2 - covers


@given(st.lists(st.tuples(*[st.sampled_from([0, 4, 12, 60, 108, 116, 120])] * 2), min_size=3, max_size=7))
def test_the_cover_of_any_polygon_is_wholly_painted(corners):
    body = f'<path fill-rule="evenodd" d="M{" ".join(f"{x} {y}" for x, y in corners)}"/>'
    for piece in load_svg(page(body).encode(), "a").drawing.pieces:
        if piece.cover:
            drawn = Image.open(io.BytesIO(resvg_py.svg_to_bytes(page(body))))
            assert drawn.crop(piece.cover.edges).getchannel("A").getextrema() == (255, 255)


def test_a_missing_font_is_replaced_by_a_sans_serif():
    def drawn(family):
        data = f'<svg width="60" height="20"><text y="16" font-family="{family}">Inbox</text></svg>'.encode()
        return read_svg(data, "a.svg").picture.render(Box(0, 0, 60, 20), 1)

    assert drawn("No Such Font").min() < 64
    assert (drawn("No Such Font") == drawn("sans-serif")).all()


def test_inkscapes_page_colour_is_the_backdrop():
    view = '<namedview xmlns="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd" pagecolor="#102030"/>'
    scene = read_svg(f'<svg width="9" height="9">{view}</svg>'.encode(), "a.svg")
    assert scene.picture.render(scene.pages[0], 1)[0, 0].tolist() == [16, 32, 48]


def test_a_raster_continues_beyond_its_edges():
    picture = RasterPicture(Image.fromarray(np.array([[10, 20], [30, 40]], np.uint8)).convert("RGB"))
    assert picture.render(Box(-1, 1, 4, 2), 1)[..., 0].tolist() == [[30, 30, 40, 40]] * 2
    assert picture.close_ups([Box(0, 0, 2, 1), Box(9, 9, 1, 1)], 8)[0].shape == (4, 8, 3)
