"""The panel and both plugins are told what was not seen."""

from companion_server.edits.overlay import draw_overlay
from companion_server.protocol.designs import SvgDesign
from companion_server.protocol.edits import Text
from companion_server.protocol.menu import CompareEntry
from companion_server.readers import read_design
from companion_server.store.team import Team
from companion_server.tasks import menu
from companion_server.tasks.check import analyse
from companion_server.tasks.left_out import left_out_of

PAGE = '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300"><rect width="400" height="300" fill="#eee"/>'


def test_the_card_on_the_canvas_names_it_and_does_not_say_no_faults():
    scene = read_design(f'{PAGE}<image href="bar.png" width="400" height="60"/></svg>'.encode(), "a.svg")
    shapes = draw_overlay(analyse(scene, Team())).shapes
    card = " ".join(shape.text for shape in shapes if isinstance(shape, Text))
    assert "bar.png" in card and "1 warning" in card and "no faults" not in card


def test_the_card_of_a_set_names_it(phone_svg):
    lacking = phone_svg.read_bytes().replace(b"</svg>", b'<image href="logo.png" width="9" height="9"/></svg>')
    shapes = menu.run(SvgDesign(name="sheet.svg", data=lacking), CompareEntry(), Team()).overlay.shapes
    card = " ".join(shape.text for shape in shapes if isinstance(shape, Text))
    assert "Left out" in card and "logo.png" in card and "judged for meaning" in card


def test_a_design_that_adds_no_icon_to_a_set_is_named():
    (unread,) = left_out_of(read_design(f"{PAGE}</svg>".encode(), "logo.svg"), [])
    assert unread.file == "logo.svg"
    assert "taken for a mockup" in unread.error
