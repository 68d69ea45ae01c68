import sys

import click
import pytest
from PIL import Image

from benchmarks import asking, editing, measuring
from benchmarks.features import Feature, print_features
from benchmarks.inputs import Inputs
from companion_server.core.png import png_of
from companion_server.readers import read_design, read_file
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from tests.drawing import icon, svg


@pytest.fixture
def inputs(tmp_path):
    return Inputs(tmp_path / "inputs", rounds=2)


def test_no_two_rounds_have_the_same_input(inputs):
    texts = {tuple(layer.text for layer in read_file(phone).layers) for phone in inputs.phones}
    assert len(texts) == 3
    assert len({icon for icons in inputs.icon_sets(12) for icon in icons}) == 36


def test_each_edit_changes_one_icon(inputs):
    def icons_in(data, name):
        return analyse(read_design(data, name), Team()).review

    def placed(review):
        return {(one.drawing, one.box.x // 2) for one in review.icons}

    row = svg(*(icon(name, 40 + 150 * place, 40) for place, name in enumerate(("home", "star", "search"))))
    scene = read_design(row, "row.svg")
    picture = inputs.write("row@2x.png", png_of(Image.fromarray(scene.picture.render(scene.area, 2))))
    for path, edit in (inputs.phones[0], editing.with_icon_moved), (picture, editing.with_icon_swapped):
        before = icons_in(path.read_bytes(), path.name)
        after = icons_in(edit(path.read_bytes(), before), path.name)
        assert len(after.icons) == len(before.icons)
        assert len(placed(after) - placed(before)) == 1


def test_peak_memory_includes_a_commands_children():
    child = "import time; held = b'x' * 200_000_000; time.sleep(0.5)"
    run = measuring.run(
        sys.executable, "-c", f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    )
    assert 200 < run.peak_mb < 300


def test_a_command_that_fails_is_not_timed():
    with pytest.raises(click.ClickException, match="status 2"):
        measuring.glyphwise("tip", "--no-such-option")


def test_a_feature_gives_a_row_and_an_unread_design_gives_none(inputs, capsys):
    *small, large = map(asking.check, inputs.phones)
    broken = asking.check(inputs.write("broken.svg", b"<svg"))
    features = [Feature("check", "phone", small, "another", [large]), Feature("bad", "svg", [broken], "", [])]
    with pytest.raises(click.ClickException, match=r"broken\.svg"):
        print_features("HTTP", features, asking.http_posts)
    assert capsys.readouterr().out.splitlines()[-1].startswith("| check | phone |")
