"""Past a stated limit, a file is refused quickly and in little memory."""

import gzip
import io
import json
import subprocess
import sys

import pytest
from PIL import Image

from companion_server.core import limits
from companion_server.core.errors import InputError
from companion_server.readers.svg import read_svg

CAPPED_READER = """
import resource, sys
from pathlib import Path
from companion_server.core.errors import LimitError
from companion_server.readers import read_file
resource.setrlimit(resource.RLIMIT_DATA, (1_000_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
for name in sys.argv[1:]:
    try:
        print(read_file(Path(name)).omissions[0].what)  # A picture is checked without a tree that is refused.
    except LimitError as error:
        print(error)
"""


def svg(body, prologue="", side=10):
    return f'{prologue}<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}">{body}</svg>'.encode()


def png(side):
    file = io.BytesIO()
    Image.new("1", (side, side)).save(file, "PNG")
    return file.getvalue()


def clones(first, levels):
    copies = "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 10 + "</g>" for n in range(levels))
    return svg(f'<path id="g0" d="{first}"/>{copies}')


def nested(depth):
    return svg("<g>" * depth + '<circle r="1"/>' + "</g>" * depth)


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
def test_past_a_limit_is_refused_under_caps_on_memory_and_time(tmp_path):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    files = {
        "large.png": (b"", "128 MB"),
        "packed.svgz": (gzip.compress(b"<svg>" * 2_000_000) * 100, "128 MB"),
        "entities.svg": (svg("<text>&e10;</text>", f'<!DOCTYPE svg [<!ENTITY e0 "ha">{entities}]>'), "entities"),
        "many.svg": (svg("<g/>" * (limits.MAX_LAYERS + 1)), "250,000 layers"),
        "clones.svg": (clones("M0 0h1", 12), "250,000 layers"),
        "heavy-clones.svg": (clones("M0 0" + "h1" * 500_000, 3), "128 MB"),
        "deep.svg": (nested(limits.MAX_NESTING), "200 deep"),
        "deeper.svg": (nested(50_000), "200 deep"),
        "wide.svg": (svg("", side=30_000), "400 megapixels"),
        "wide.png": (png(9_500), "80 megapixels"),
        "deep-tree.png": (png(8), "200 deep"),
        "deeper-tree.png": (png(8), "200 deep"),
    }
    for name, (data, _) in files.items():
        (tmp_path / name).write_bytes(data)
    with (tmp_path / "large.png").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    view = {"class": "View", "bounds": [0, 0, 8, 8]}
    for _ in range(limits.MAX_NESTING + 1):
        view = view | {"children": [view]}
    (tmp_path / "deep-tree.json").write_text(json.dumps(view))
    (tmp_path / "deeper-tree.json").write_text("[" * 100_000)

    command = [sys.executable, "-c", CAPPED_READER, *(tmp_path / name for name in files)]
    messages = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    for message, (name, (_, cause)) in zip(messages, files.items(), strict=True):
        assert name.partition(".")[0] in message
        assert cause in message


def test_the_deepest_nesting_allowed_is_read_and_drawn():
    scene = read_svg(nested(limits.MAX_NESTING - 1), "deep.svg")
    assert len(scene.layers) == limits.MAX_NESTING
    assert scene.picture.render(scene.layers[-1].box, 8)[8, 8].max() == 0


def test_an_absurd_arc_is_passed_over():
    assert read_svg(svg('<path d="M0 0A1e300 1e300 0 1 1 1 1"/>'), "arc.svg").layers == []


def test_a_clone_of_itself_is_refused():
    with pytest.raises(InputError, match="contains itself"):
        read_svg(svg('<g id="a"><use href="#b"/></g><g id="b"><use href="#a"/></g>'), "circle.svg")
