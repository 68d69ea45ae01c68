import numpy as np
import pytest

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.detection.detector import Candidate
from companion_server.detection.found import FoundIcon
from companion_server.layout import kits
from companion_server.layout.naming import names_of
from companion_server.vision.concepts import concepts
from companion_server.vision.glyph import Glyph
from companion_server.vision.set_names import subject_of
from companion_server.vision.vocabulary import vocabulary


def read_as(readings, x=0, y=0, layer=""):
    """What the readings leave is spread over all the other concepts."""
    shares = np.full(len(concepts().names), (1 - sum(readings.values())) / len(concepts().names), np.float32)
    shares[[concepts().rows[name] for name in readings]] += list(readings.values())
    box, glyph = Box(x, y, 20, 20), Glyph(None, None, None, None, (), "", shares)
    own = Layer(None, layer, "shape", box)
    return FoundIcon(box=box, layer=own, confidence=1, candidate=Candidate(box, 1), close_up=None, glyph=glyph)


def name(*icons):
    return names_of(icons, [None] * len(icons), 1)[0].name


def test_a_faint_reading_is_no_name():
    assert name(read_as({"window": 0.3})) is None
    assert name(read_as({"window": 0.7})) == "window"


def test_a_layers_name_settles_a_doubt():
    assert name(read_as({"pill": 0.45, "link": 0.2}, layer="link_2_line")) == "link"


def test_a_stale_or_mirrored_layers_name_does_not_count():
    assert name(read_as({"delete": 0.99}, layer="link_2_line")) == "delete"
    assert name(read_as({"redo": 0.7, "undo": 0.25}, layer="arrow-undo")) == "redo"


@pytest.mark.parametrize(
    ("doubt", "others"),
    [("heading", ["bold", "indent"]), ("list", ["grid view"]), ("last", ["back", "chevron right"])],
)
def test_a_row_that_belongs_together_settles_a_doubt(doubt, others):
    doubtful = read_as({"hospital": 0.45, doubt: 0.4})
    assert name(doubtful, *(read_as({one: 0.99}, x=40 * place) for place, one in enumerate(others, 1))) == doubt
    assert name(doubtful, *(read_as({one: 0.99}, y=40 * place) for place, one in enumerate(others, 1))) != doubt


def test_kits_hold_only_names_of_the_vocabulary():
    assert set().union(*kits.TURNED, *kits._FEWEST_TO_TELL) <= vocabulary().keys()


@pytest.mark.parametrize(
    ("icon", "subject"),
    [
        ("ic:baseline-view-headline", "list"),
        ("material-symbols:stars-rounded", "star"),
        ("bi:stars", None),
        ("mingcute:back-2-line", "undo"),
        ("heroicons:h1-solid", "heading"),
        ("ph:text-h-two-bold", "heading"),
        ("fa-solid:h-square", None),
        ("material-symbols:price-tag", None),
    ],
)
def test_sets_names_that_mislead_are_corrected(icon, subject):
    assert subject_of(*icon.split(":")) == subject
