import numpy as np
import pytest
import resvg_py

from companion_server.readers.icon import read_icon
from companion_server.readers.picture import read_picture
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from companion_server.vision.glyph import glyphs_of
from companion_server.vision.ink import inks_of
from companion_server.vision.strokes import strokes_of
from tests.drawing import checked, svg
from tests.public_icons import artwork, toolbar
from tests.rating.glyphs import pixels_of

TOOLS = ["save", "paperclip", "x", "settings", "piano"]


def sources(review):
    return [icon.source and f"{icon.source.set}:{icon.source.name}" for icon in review.icons]


def test_public_icons_are_known_in_a_design_and_in_its_screenshot():
    png = bytes(resvg_py.svg_to_bytes(svg_string=svg(*toolbar(TOOLS)).decode(), zoom=2))
    for review in checked(*toolbar(TOOLS)), analyse(read_picture(png, "a@2x.png"), Team()).review:
        assert sources(review) == [f"lucide:{name}" for name in TOOLS]
        assert [icon.name for icon in review.icons] == ["save", "attach", "close", "settings", "piano"]


def test_the_designs_other_icons_decide_where_a_plain_shape_is_from():
    review = checked(*toolbar(["tabler:printer", "tabler:x", "tabler:settings", "tabler:folder"]))
    assert sources(review)[1] == "tabler:x"


def test_a_drawing_of_no_set_has_no_source():
    known, own = glyphs_of(inks_of([read_icon(artwork("piano").encode(), "piano"), pixels_of("scrawl")]))
    assert (known.subject, own.matches) == ("piano", ())


@pytest.mark.parametrize("width", [2, 3.5])
def test_a_strokes_width_is_measured_whatever_its_direction_and_despite_a_dot(width):
    down, across = np.indices((60, 60)) - 29.5
    ring = np.clip(width / 2 + 0.5 - abs(np.hypot(down, across) - 22), 0, 1)
    dot = np.hypot(down, across) < 5
    assert strokes_of(np.maximum(ring, dot).astype(np.float32)).width == pytest.approx(width, rel=0.12)
