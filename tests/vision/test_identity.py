import tomllib
from pathlib import Path

import numpy as np
import pytest

from companion_server.readers import read_file
from companion_server.readers.icon import read_icon
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from companion_server.vision.glyph import glyphs_of
from companion_server.vision.identity import Probe, index
from companion_server.vision.ink import inks_of
from companion_server.vision.strokes import strokes_of
from tests.drawing import checked, screenshot
from tests.public_icons import artwork, placed, toolbar
from tests.rating.glyphs import pixels_of

ROOT = Path(__file__).parents[2]
TOOLS = ["save", "paperclip", "x", "settings", "piano"]


def sources(review):
    return [icon.source and f"{icon.source.set}:{icon.source.name}" for icon in review.icons]


def test_public_icons_are_known_in_a_design_and_in_its_screenshot():
    for review in checked(*toolbar(TOOLS)), analyse(screenshot(*toolbar(TOOLS)), Team()).review:
        assert sources(review) == [f"lucide:{name}" for name in TOOLS]
        assert [icon.name for icon in review.icons] == ["save", "attach", "close", "settings", "piano"]


def test_the_designs_other_icons_decide_where_a_plain_shape_is_from():
    review = checked(*toolbar(["tabler:printer", "tabler:x", "tabler:settings", "tabler:folder"]))
    assert sources(review)[1] == "tabler:x"


@pytest.mark.parametrize("shift", [0, 0.25, 0.5])
def test_thin_lines_are_known_wherever_they_fall_on_the_pixel_grid(shift):
    names = ["list-ordered", "chevrons-down", "tag", "users", "laptop", "snowflake", "mic", "log-out"]
    scene = screenshot(
        *(placed(name, 100 + 44 * place + shift, 100 + shift) for place, name in enumerate(names)), zoom=1
    )
    assert sources(analyse(scene, Team()).review) == [f"lucide:{name}" for name in names]


def test_a_drawing_is_searched_for_in_its_own_cell_whatever_its_slack():
    known = index()
    for row in range(0, len(known.icons), 5000):
        fingerprint = known.icons["fingerprint"][row] * np.float32(known.manifest.step)
        assert row in known.near(Probe(fingerprint, np.eye(6, len(fingerprint), dtype=np.float32)))[0]


def test_the_index_holds_every_listed_set():
    listed = tomllib.loads((ROOT / "model_export" / "icons" / "sets.toml").read_text(encoding="utf-8"))
    prefixes = {prefix for split in listed.values() for family in split.values() for prefix in family}
    assert {index().manifest.sets[number].prefix for number in np.unique(index().icons["set"])} == prefixes


def test_plain_shapes_among_a_designs_own_drawings_get_no_source():
    layout = analyse(read_file(ROOT / "examples" / "phone.svg"), Team()).layout
    assert any(icon.glyph.is_identified for icon in layout.icons)
    assert not any(icon.source for icon in layout.icons)


def test_a_drawing_of_no_set_has_no_source():
    known, own = glyphs_of(inks_of([read_icon(artwork("piano").encode(), "piano"), pixels_of("scrawl")]))
    assert (known.subject, own.matches) == ("piano", ())


@pytest.mark.parametrize("width", [2, 3.5])
def test_a_strokes_width_is_measured_whatever_its_direction_and_despite_a_dot(width):
    down, across = np.indices((60, 60)) - 29.5
    ring = np.clip(width / 2 + 0.5 - abs(np.hypot(down, across) - 22), 0, 1)
    dot = np.hypot(down, across) < 5
    assert strokes_of(np.maximum(ring, dot).astype(np.float32)).width == pytest.approx(width, rel=0.12)
