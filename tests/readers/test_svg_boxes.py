import shutil
import subprocess

import pytest

from companion_server.core.errors import InputError
from companion_server.core.geometry import Box
from companion_server.readers import read_file
from companion_server.readers.svg import read_svg

NAMESPACES = (
    'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:gw="urn:glyphwise" '
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" '
    'xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"'
)
SQUARE = '<rect id="square" width="10" height="10"/>'
TWO_PAGES = (
    '<sodipodi:namedview><inkscape:page x="0" y="0" width="50" height="50"/>'
    '<inkscape:page x="60" y="0" width="40" height="30"/></sodipodi:namedview>'
)


def read(body, size='width="100" height="100"', **options):
    return read_svg(f"<svg {NAMESPACES} {size}>{body}</svg>".encode(), "design.svg", **options)


@pytest.mark.parametrize(
    ("body", "box"),
    [
        ('<rect id="it" x="10%" y="1mm" width="12pt" height="1in"/>', (10, 3.78, 16, 96)),
        ('<circle id="it" cx="20" cy="30" r="5" stroke="red" stroke-width="2"/>', (14, 24, 12, 12)),
        ('<circle id="it" r="10" transform="translate(50,50) rotate(45)"/>', (40, 40, 20, 20)),
        ('<ellipse id="it" rx="10" ry="5" transform="rotate(90)"/>', (-5, -10, 10, 20)),
        ('<rect id="it" width="10" height="10" transform="scale(.5)" transform-origin="center"/>', (25, 25, 5, 5)),
        ('<line id="it" x1="10" y1="5" x2="30" y2="5" stroke="red" stroke-width="4"/>', (10, 3, 20, 4)),
        ('<polygon id="it" points="1,2 11,2 6,9"/>', (1, 2, 10, 7)),
        ('<path id="it" d="M0 0C0 40 20 40 20 0"/>', (0, 0, 20, 30)),
        ('<path id="it" d="M0 10a10 10 0 0120 0"/>', (0, 0, 20, 10)),
        ('<path id="it" d="M0 0L10 10L20 NaN"/>', (0, 0, 10, 10)),
        ('<g stroke="red" transform="scale(2)"><rect id="it" x="1" y="1" width="5" height="5"/></g>', (1, 1, 12, 12)),
        ('<style>.a{stroke:red;stroke-width:4}</style><path id="it" class="a" d="M2 2h6v6z"/>', (0, 0, 10, 10)),
        (f'<clipPath id="c">{SQUARE}</clipPath><circle id="it" r="50" clip-path="url(#c)"/>', (0, 0, 10, 10)),
        (f'<mask id="m">{SQUARE}</mask><g id="it" mask="url(#m)"><circle r="50"/></g>', (0, 0, 10, 10)),
        ('<filter id="f"/><rect id="it" x="10" y="10" width="50" height="20" filter="url(#f)"/>', (5, 8, 60, 24)),
        (f'{SQUARE}<use id="it" xlink:href="#square" x="5" y="6" transform="scale(2)"/>', (10, 12, 20, 20)),
        (
            f'<symbol id="s" viewBox="0 0 10 10">{SQUARE}</symbol><use id="it" href="#s" width="40" height="20"/>',
            (10, 0, 20, 20),
        ),
        ('<svg x="5" y="5" width="20" height="20"><rect id="it" width="50%" height="90"/></svg>', (5, 5, 10, 20)),
        (f'<g id="it">{SQUARE}<rect x="50" width="9" height="9" display="none"/></g>', (0, 0, 10, 10)),
        (
            '<marker id="m" orient="auto"><path d="M0-2l5 2l-5 2z"/></marker>'
            '<path id="it" d="M10 0V20" stroke="red" stroke-width="2" marker-end="url(#m)"/>',
            (6, 0, 8, 30),
        ),
    ],
)
def test_boxes(body, box):
    assert read(body).by_id["it"].box == pytest.approx(box, abs=0.02)


@pytest.mark.parametrize(
    ("size", "page", "box"),
    [
        ('width="25.4mm" height="12.7mm" viewBox="0 0 24 12"', (96, 48), (0, 0, 40, 40)),
        ('width="72pt" height="36pt"', (96, 48), (0, 0, 10, 10)),
        ('viewBox="-10 -10 30 20"', (30, 20), (10, 10, 10, 10)),
        ('width="100%" height="100%" viewBox="0 0 30 20"', (30, 20), (0, 0, 10, 10)),
        ('width="60" viewBox="0 0 30 20"', (60, 40), (0, 0, 20, 20)),
        ('width="60" height="20" viewBox="0 0 10 10"', (60, 20), (20, 0, 20, 20)),
        ("", (10, 10), (0, 0, 10, 10)),
    ],
)
def test_page_size(size, page, box):
    scene = read(SQUARE, size)
    assert (scene.width, scene.height) == pytest.approx(page)
    assert scene.by_id["square"].box == pytest.approx(box)
    assert scene.density == 1


@pytest.mark.skipif(not shutil.which("inkscape"), reason="needs Inkscape")
def test_boxes_agree_with_inkscape(desktop_svg):
    query = subprocess.run(["inkscape", "--query-all", desktop_svg], capture_output=True, text=True, timeout=120)
    theirs = {key: Box(*map(float, box)) for key, *box in (line.split(",") for line in query.stdout.splitlines())}
    layers = [layer for layer in read_file(desktop_svg).layers if all(part.kind != "text" for part in layer.walk())]
    agreeing = [layer.box.edges == pytest.approx(theirs[layer.id].edges, abs=1) for layer in layers]
    assert len(layers) > 100
    assert sum(agreeing) >= 0.98 * len(layers)


def test_pages_and_areas():
    body = TWO_PAGES + '<rect id="a" width="9" height="9"/><rect id="b" x="5" width="9" height="9"/>'
    body += '<rect id="c" x="70" width="5" height="5"/><rect id="hidden" width="1" height="1" display="none"/>'
    size = 'width="100" height="100" viewBox="0 0 50 50"'
    both = [(0, 0, 100, 100), (120, 0, 80, 60)]
    assert read(body, size).pages == both
    assert read(body, size).from_root == (2, 0, 0, 2, 0, 0)
    assert read(body, size, page=2).pages == both[1:]
    assert read(body, size, area=Box(1, 2, 3, 4)).selected == [(1, 2, 3, 4)]
    assert read(body, size, area=["c", "a", "b"]).selected == [(0, 0, 28, 18), (140, 0, 10, 10)]
    assert read(body, size, area=["c"]).pages == both
    assert read(body, size, area=["hidden"]).selected == []
    with pytest.raises(InputError, match="no page 3"):
        read(body, size, page=3)


def test_a_design_beside_its_page_is_still_checked():
    assert read(f'<g transform="translate(-50)">{SQUARE}</g>').pages == [(-50, 0, 10, 10)]


def test_hidden_layers_are_kept_with_their_text():
    scene = read(f'<g id="tips" style="display:none"><text id="tip" y="20">Undo</text></g><g opacity=".5">{SQUARE}</g>')
    assert [(layer.id, layer.visible) for layer in scene.roots[0].walk()] == [("tips", False), ("tip", False)]
    assert scene.by_id["tip"].text == "Undo"
    assert (scene.by_id["square"].visible, scene.by_id["square"].opacity) == (True, 0.5)


def test_names_and_titles():
    scene = read(
        '<rect id="a" inkscape:label="Label" data-name="Data" width="1" height="1"><title> Go\n back </title></rect>'
        '<rect id="b" data-name="Data" aria-label="Close" width="1" height="1"><desc>Shuts it</desc></rect>'
        '<rect id="c" width="1" height="1" fill="none"/><rect id="c" width="1" height="1"/>'
    )
    assert [(layer.id, layer.name, layer.title, layer.description, layer.painted) for layer in scene.layers] == [
        ("a", "Label", "Go back", "", True),
        ("b", "Data", "Close", "Shuts it", True),
        ("c", "c", "", "", False),
        (None, "c", "", "", True),
    ]


def test_a_clone_is_an_instance_with_its_originals_marks():
    scene = read(
        f"""<g id="bin" inkscape:label="Bin" gw:marks='{{"name":"trash","ignored":["a"]}}'>{SQUARE}</g>
        <use id="copy" href="#bin" x="20" gw:marks='{{"function":"delete","ignored":["b"]}}'/>""",
        """width="9" height="9" gw:marks='{"ignored":["c"]}'""",
    )
    copy = scene.by_id["copy"]
    assert (copy.kind, copy.component, copy.component_key) == ("instance", "Bin", scene.by_id["bin"].component_key)
    assert (copy.marks.name, copy.marks.function, copy.marks.ignored) == ("trash", "delete", ("a", "b"))
    assert not any(layer.renamable for layer in copy.walk())
    assert scene.by_id["square"].parent is scene.by_id["bin"]
    assert scene.marks.ignores("c")


def test_newer_marks_are_refused_and_damaged_ones_passed_over():
    assert read(SQUARE, """gw:marks='{"ignored":'""").marks.ignored == ()
    with pytest.raises(InputError, match="newer Glyphwise"):
        read(SQUARE, """gw:marks='{"format":2,"ignored":{}}'""")


def test_our_own_layers_are_neither_read_nor_drawn():
    scene = read(f'<g id="glyphwise-overlay">{SQUARE}</g><g id="glyphwise-tooltips"><text y="9">Tip</text></g>')
    assert scene.layers == []
    assert scene.picture.render(Box(0, 0, 20, 20), 1).min() == 255


def test_text_gives_its_lines_font_and_box():
    scene = read(
        '<text id="it" style="font:bold 10px \'Open Sans\',serif;text-anchor:middle" transform="scale(2)">'
        '<tspan sodipodi:role="line" x="25" y="10"><tspan>S</tspan>ave  as</tspan>'
        '<tspan sodipodi:role="line" x="25" y="22">draft</tspan></text>'
    )
    text = scene.by_id["it"]
    assert (text.kind, text.text, text.font_family, text.font_size) == ("text", "Save as\ndraft", "Open Sans", 20)
    assert text.box.iou(Box(13, 5, 74, 39)) > 0.85


def test_flowed_text_is_wrapped_in_its_frame_and_drawn():
    scene = read(
        '<flowRoot id="it" font-size="10"><flowRegion><rect x="10" y="10" width="60" height="80"/></flowRegion>'
        "<flowPara>Moves the <flowSpan>message</flowSpan> to the archive</flowPara><flowPara>Undo</flowPara></flowRoot>"
    )
    text = scene.by_id["it"]
    assert text.text == "Moves the message to the archive\nUndo"
    assert Box(10, 10, 60, 55).encloses(text.box)
    assert text.box.height > 40
    assert 0.02 < (scene.picture.render(text.box, 2) < 128).mean() < 0.4
