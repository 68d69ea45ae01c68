"""Text in pictures is set in the font that comes with Pillow, so that no result depends on the machine's fonts."""

import base64
import io
import subprocess
import sys
from dataclasses import replace

import contourpy
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from companion_server.core.geometry import Box
from companion_server.detection import finding, reading
from companion_server.ocr import recogniser
from companion_server.readers.picture import read_picture
from companion_server.readers.svg import read_svg
from companion_server.server.memory import release_memory
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from tests.drawing import checked, icon, plate, svg, text

PHONE = {"width": 375, "height": 667}
PROSE = "Nothing here says what a control does"


def outlined(words, x, y, anchor="start", size=14, colour="#222"):
    """As `text` draws it, but as one path."""
    mask = Image.new("L", (size * 8 * (len(words) + 2), size * 16))
    font = ImageFont.load_default(size * 8)
    ImageDraw.Draw(mask).text((8, size * 10), words, 255, font, anchor="ls")
    origin = np.array([x - 1 - (font.getlength(words) / 16 if anchor == "middle" else 0), y - size * 10 / 8])
    rings = contourpy.contour_generator(z=np.asarray(mask)).lines(128)
    path = "".join("M" + " ".join(f"{a:.2f},{b:.2f}" for a, b in ring[::2] / 8 + origin) + "z" for ring in rings)
    return f'<path d="{path}" fill="{colour}" fill-rule="evenodd"/>'


def screen(write):
    return [
        write("Downloads", 24, 70, size=24),
        icon("add", 320, 50),
        icon("delete", 24, 120) + write("Delete all", 58, 137),
        icon("search", 24, 170) + write("Search settings", 58, 187),
        write(PROSE, 24, 280),
        plate(110, 400, 150, 40) + write("Archive chat", 185, 425, "middle"),
        icon("home", 60, 600) + write("Home", 72, 642, "middle", 12),
    ]


def picture_of(parts, scale=2, kind="PNG", **page):
    scene, saved = read_svg(svg(*parts, **PHONE | page), "a.svg"), io.BytesIO()
    Image.fromarray(scene.picture.render(scene.area, scale)).save(saved, kind)
    return saved.getvalue()


def analysed(parts, **how):
    return analyse(read_picture(picture_of(parts, **how), "a.png"), Team())


def said_by(analysis):
    layout = analysis.layout
    icons = [(one.name, one.role, one.label, one.function, one.context.screen_title) for one in layout.icons]
    return icons, [(one.label, one.kind, one.infotip) for one in analysis.review.controls]


@pytest.fixture(scope="module")
def live():
    said = said_by(analyse(read_svg(svg(*screen(text), **PHONE), "a.svg"), Team()))
    assert [label for _, _, label, *_ in said[0]] == [None, "Delete all", "Search settings", "Home"]
    assert [label for label, *_ in said[1]] == ["Archive chat"]
    return said


@pytest.mark.parametrize(("scale", "kind"), [(1, "PNG"), (2, "PNG"), (3, "PNG"), (2, "JPEG")])
def test_a_screenshot_says_what_its_design_says(live, scale, kind):
    analysis = analysed(screen(outlined), scale=scale, kind=kind)
    assert said_by(analysis) == live
    [button] = analysis.review.controls
    assert button.layer is None
    assert button.box.iou(Box(110, 400, 150, 40).scaled(scale)) > 0.85


def test_outlined_text_says_what_live_text_says(live):
    assert said_by(analyse(read_svg(svg(*screen(outlined), **PHONE), "a.svg"), Team())) == live


def test_a_live_note_does_not_keep_outlined_text_from_being_read():
    review = checked(*screen(outlined), text("Draft", 300, 520), **PHONE)
    assert [one.label for one in review.icons] == [None, "Delete all", "Search settings", "Home"]


def test_a_screenshot_pasted_beside_live_text_is_read():
    data = base64.b64encode(picture_of(screen(outlined))).decode()
    pasted = f'<image width="375" height="667" href="data:image/png;base64,{data}"/>'
    review = checked(pasted, text("Today's version", 420, 40), height=700)
    assert [one.label for one in review.icons] == [None, "Delete all", "Search settings", "Home"]


def test_light_text_on_dark_is_read():
    row = [icon("delete", 24, 120, colour="#ddd"), outlined("Delete all", 58, 137, colour="#9aa")]
    assert [one.label for one in analysed(row, paper="#16181d").review.icons] == ["Delete all"]


def test_a_button_that_is_only_a_border_and_a_menu_with_a_rule_are_found():
    button = '<rect x="30" y="100" width="110" height="36" rx="18" fill="none" stroke="#555"/>'
    items = ["Rename", "Duplicate", "Sort by", "Move to trash"]
    menu = [plate(170, 200, 170, 140), '<path d="M170 270.5h170" stroke="#999"/>']
    menu += [outlined(item, 186, 224 + 34 * row) for row, item in enumerate(items)]
    review = analysed([button, outlined("Cancel", 85, 123, "middle"), *menu]).review
    assert [(one.label, one.kind) for one in review.controls] == [
        ("Cancel", "button"),
        *((item, "menu-item") for item in items),
    ]


def test_a_checkbox_is_no_letter_of_its_label():
    box = '<rect x="130" y="112" width="16" height="16" fill="none" stroke="#222" stroke-width="1.5"/>'
    review = analysed([plate(110, 100, 150, 40), box, outlined("Remember", 152, 125)]).review
    assert [one.label for one in review.controls] == ["Remember"]


def test_a_tight_row_of_icons_is_no_word():
    names = ["search", "add", "close", "home", "menu"]
    analysis = analysed([icon(name, 100 + 26 * place, 200) for place, name in enumerate(names)])
    assert [(one.name, one.label) for one in analysis.review.icons] == [(name, None) for name in names]


def test_a_letter_that_was_taken_for_an_icon_is_dropped(monkeypatch):
    confirm = finding.confirm

    def with_the_o_of_open(candidates, index):
        [search] = confirm(candidates, index)
        return [search, replace(search, box=Box(100, 282, 19, 19).scaled(2))]

    monkeypatch.setattr(finding, "confirm", with_the_o_of_open)
    parts = [icon("search", 24, 170), outlined("Open files", 100, 300, size=24)]
    detection = finding.find_icons(read_picture(picture_of(parts), "a.png"))
    assert [one.box.y < 400 for one in detection.icons] == [True]
    assert [one.text for one in detection.index.texts] == ["Open files"]


def test_a_label_that_cannot_be_read_still_counts_as_one(monkeypatch):
    monkeypatch.setattr(reading, "recognise", lambda picture, lines: [[] for _ in lines])
    analysis = analysed(screen(outlined))
    assert [(one.role, one.label) for one in analysis.review.icons] == [("control", None), *[("labelled", None)] * 3]
    assert analysis.layout.icons[1].context.nearby == ()


def test_prose_is_not_read():
    texts = {one.text for one in finding.find_icons(read_picture(picture_of(screen(outlined)), "a.png")).index.texts}
    assert texts == {"Downloads", "Delete all", "Search settings", "Archive chat", "Home", reading.UNREAD}


def test_live_text_loads_no_reader():
    program = """if True:
        import sys
        from companion_server.ocr import recogniser
        from companion_server.tasks.check import warm_up
        from tests.drawing import checked, icon, text
        warm_up()
        checked(icon("delete", 24, 120), text("Delete all", 58, 137))
        checked(icon("delete", 24, 120))
        print(recogniser._model.cache_info().currsize, {"cv2", "rapidocr"} & set(sys.modules))
    """
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "0 set()\n"


def test_the_reader_is_let_go_at_rest_and_comes_back(live):
    analysed(screen(outlined))
    assert recogniser._model.cache_info().currsize == 1
    release_memory()
    assert recogniser._model.cache_info().currsize == 0
    assert said_by(analysed(screen(outlined))) == live
    assert "rapidocr" not in sys.modules, "its classes download what they miss"
