"""When SigLIP 2 is asked and what follows from its answer. Only the last test runs it."""

import numpy as np
import platformdirs
import pytest

from companion_server.detection import doubts
from companion_server.readers.icon import read_icon
from companion_server.vision import second_opinion
from companion_server.vision.concepts import concepts
from companion_server.vision.ink import inks_of
from tests.conftest import ROOT
from tests.drawing import checked, icon, marks, plate, text
from tests.public_icons import artwork, placed

ODD = ["M3 4h18v16H3zM3 4l7 9h11M10 13v7M15 4v5", "M4 3v18h5l3-9 8 9M4 9h14l2-6", "M3 20L9 3M14 3l7 5-9 2 8 11M3 9l4 1"]


def odd(number, x, title="", size=24):
    return (
        f"""<g transform="translate({x} 100) scale({size / 24})" {marks('{"is_icon": true}')}><title>{title}</title>"""
        f'<path d="{ODD[number]}" fill="none" stroke="#222" stroke-width="2"/></g>'
    )


@pytest.fixture
def asked(monkeypatch):
    """The drawings shown to a stand-in that sees a floppy disk in each."""
    inks = []

    def picture_vectors(new):
        inks.extend(new)
        return np.tile(second_opinion._names()[concepts().rows["save"]], (len(new), 1))

    monkeypatch.setattr(second_opinion.DOWNLOAD, "available", lambda: True)
    monkeypatch.setattr(second_opinion, "picture_vectors", picture_vectors)
    return inks


def test_without_the_download_a_doubtful_drawing_has_no_name():
    (one,) = checked(odd(0, 100)).icons
    assert (one.name, one.rating.taken_for) == (None, None)


def test_the_opinion_settles_the_name_and_the_rating_alike(asked):
    review = checked(odd(0, 100, "Save"), odd(0, 300, "Save"))
    read = {(one.name, one.rating.taken_for, one.rating.reads_as[0].name) for one in review.icons}
    assert read == {("save", "save", "save")}
    assert all(one.rating.semantics > 3 for one in review.icons)
    assert len(asked) == 1


def test_it_is_not_asked_about_what_is_known_clear_or_tiny(asked):
    assert len(checked(placed("piano", 50, 50), icon("home", 200, 50), odd(0, 300, size=8)).icons) == 3
    assert not asked


def test_it_is_not_asked_about_what_is_surely_a_decoration(asked):
    behind = odd(0, 100).replace(marks('{"is_icon": true}'), "")
    scrim = '<rect width="100%" height="100%" opacity="0.4"/>'
    (one,) = checked(behind, scrim, plate(200, 60, 180, 120, "#fff"), text("Delete this file?", 216, 100)).icons
    assert one.role == "decoration"
    assert not asked


def test_a_design_gets_only_a_few_opinions_and_the_same_ones_each_time(asked, monkeypatch):
    monkeypatch.setattr(doubts, "MOST_ASKED", 2)
    design = [odd(number, 100 + 80 * number) for number in range(3)]
    first, again = ([one.name for one in checked(*design).icons] for _ in range(2))
    assert first == again
    assert first.count("save") == len(asked) == 2


def test_the_real_model_knows_a_paperclip_and_an_eraser():
    kept = (ROOT / "build" / "siglip2", platformdirs.user_data_path("glyphwise", appauthor=False) / "siglip2")
    folder = next((folder for folder in kept if (folder / second_opinion.TOWER.name).exists()), None)
    if not folder:
        pytest.skip("`glyphwise setup` has not fetched SigLIP 2")
    second_opinion.DOWNLOAD.path_of(second_opinion.TOWER).symlink_to(folder / second_opinion.TOWER.name)

    inks = inks_of([read_icon(artwork(name).encode(), name) for name in ("paperclip", "eraser")])
    assert [concepts().names[opinion.argmax()] for opinion in second_opinion.opinions_on(inks)] == ["attach", "eraser"]
