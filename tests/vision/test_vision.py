import shutil
from collections import Counter

import numpy as np
import pytest

from companion_server.core.errors import StoreError
from companion_server.core.home import SHIPPED_MODELS
from companion_server.core.runtime import open_model
from companion_server.text.layer_names import split_name
from companion_server.vision.concepts import NOT_ICONS, concepts
from companion_server.vision.ink import inks_of
from companion_server.vision.vocabulary import paper_classes, vocabulary


def corner(paper, ink, side, margin):
    pixels = np.full((side + 2 * margin, side + 2 * margin, 3), paper, np.uint8)
    pixels[margin : margin + side, margin : margin + side // 4] = ink
    pixels[margin : margin + side // 4, margin : margin + side] = ink
    return pixels


def test_ink_forgets_colour_padding_and_size():
    plain, other = inks_of([corner(255, 0, 48, 4), corner((20, 30, 90), (250, 200, 0), 96, 40)])
    assert plain.max() == pytest.approx(1)
    assert np.abs(plain - other).mean() < 0.01


def test_a_blank_picture_has_no_ink():
    assert not inks_of([np.full((9, 9, 3), 200, np.uint8)]).any()


def test_the_vocabulary_covers_the_papers_classes_and_more():
    assert len(paper_classes()) == 29
    assert sum(not term.decoration for term in vocabulary().values()) >= 300


def test_no_alias_has_two_names():
    counts = Counter(alias for name, term in vocabulary().items() for alias in (name, *term.drawn_as))
    assert [alias for alias, count in counts.items() if count > 1] == []


def test_the_encoder_was_trained_on_this_vocabulary():
    assert concepts().names[: len(vocabulary())] == list(vocabulary())
    assert tuple(concepts().names[-len(NOT_ICONS) :]) == NOT_ICONS


def test_names_split_on_case_and_punctuation():
    assert split_name("AppImageButton ic_navBack-24/HTMLView") == [
        "app",
        "image",
        "button",
        "ic",
        "nav",
        "back",
        "html",
        "view",
    ]


def test_names_keep_their_accents():
    assert split_name("deleteCafe\u0301 Поиск") == ["delete", "café", "поиск"]


def test_a_damaged_model_is_named(tmp_path):
    damaged = shutil.copy(SHIPPED_MODELS / "detector.onnx", tmp_path)
    (tmp_path / "detector.onnx").write_bytes(b"half a download")
    with pytest.raises(StoreError, match=r"detector\.onnx"):
        open_model(damaged)
