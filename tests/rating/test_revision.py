import re

import numpy as np
import pytest

from companion_server.core.errors import InputError
from companion_server.rating import revision
from companion_server.rating.revision import review_revision, snapshot_of
from companion_server.readers.icon import read_icon
from companion_server.store.team import Team
from tests.public_icons import artwork
from tests.rating.glyphs import pixels_of


def revised(before, after, **style):
    return review_revision(snapshot_of(pixels_of(before)), pixels_of(after, **style), "search", Team())


def points_of(path):
    return np.array(re.findall(r"-?[\d.]+", path), float).reshape(-1, 2)


def test_a_lost_part_is_marked_to_put_back():
    result = revised("search", "ring")
    assert "semantics" in result.fell
    assert not result.take_out
    assert points_of(result.put_back).min() > 48, "only the handle, at the lower right"
    assert "put back the light blue" in result.message
    assert result.picture.startswith(b"\x89PNG")


def test_a_harmful_part_is_marked_to_take_out():
    result = revised("search", "struck search")
    assert result.fell
    assert result.take_out
    assert not result.put_back


def test_versions_are_aligned_when_the_frame_follows_the_drawing():
    result = revised("search", "ring", frame="2.5 2.5 16 16")
    assert not result.take_out
    assert points_of(result.put_back).min() > 60


def test_an_improvement_has_no_marks():
    result = revised("ring", "search")
    assert "semantics" in result.rose
    assert (result.put_back, result.take_out, result.picture) == ("", "", None)


@pytest.mark.parametrize("style", [{}, {"colour": "#fff"}, {"frame": "-4 -4 32 32"}])
def test_colour_and_padding_are_no_change(style):
    result = revised("search", "search", **style)
    assert (result.changed, result.fell, result.rose) == (False, [], [])


def test_a_damaged_or_newer_snapshot_is_refused(monkeypatch):
    pixels = pixels_of("search")
    with pytest.raises(InputError, match="damaged"):
        review_revision(snapshot_of(pixels)[:120], pixels, None, Team())
    with monkeypatch.context() as patch:
        patch.setattr(revision, "SNAPSHOT_FORMAT", 2)
        newer = snapshot_of(pixels)
    with pytest.raises(InputError, match="newer"):
        review_revision(newer, pixels, None, Team())


def test_a_receipt_that_becomes_a_plain_file_has_fallen():
    receipt, file = (read_icon(artwork(name).encode(), name) for name in ("receipt-text", "file"))
    revision = review_revision(snapshot_of(receipt), file, "split bill", Team())
    assert "semantics" in revision.fell
    assert revision.put_back
