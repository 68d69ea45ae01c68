"""What holds for any input."""

import csv
import io
import math
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from companion_server.core.errors import InputError
from companion_server.core.geometry import Box
from companion_server.readers.figma import read_figma
from companion_server.readers.rico import read_rico
from companion_server.readers.svg import read_svg
from companion_server.readers.svg.units import transform
from companion_server.readers.table import read_table

places, sides = st.integers(-20, 20), st.integers(2, 20)
boxes = st.builds(Box, places, places, sides, sides)
transforms = st.lists(
    st.builds("translate({} {})".format, places, places)
    | st.builds("rotate({})".format, st.integers(-180, 180))
    | st.builds("skewX({})".format, st.integers(-20, 20))
    | st.builds("scale({})".format, st.sampled_from([-1, 1.2])),
    max_size=3,
).map(" ".join)
shapes = st.builds(
    lambda shape, box: shape.format(*box),
    st.sampled_from(
        [
            '<rect x="{}" y="{}" width="{}" height="{}" rx="3"/>',
            '<ellipse cx="{}" cy="{}" rx="{}" ry="{}" stroke="black" stroke-width="3"/>',
            '<path d="M{} {}q{} -9 {} 9t-9 9z" stroke="black" stroke-width="2" stroke-linejoin="round"/>',
        ]
    ),
    boxes,
)
odd_values = st.sampled_from(
    ["", "0", "-1", "1e999", "1e-999", "NaN", "50%", "9em", "url(#a)", "#a", "none", "0 0 1 1"]
)
odd_attributes = st.dictionaries(
    st.sampled_from(["id", "x", "width", "height", "r", "viewBox", "href", "font-size", "filter", "mask", "clip-path"]),
    odd_values | st.just("a") | st.just("9"),
).map(lambda values: " ".join(f'{key}="{value}"' for key, value in values.items()))
odd_tags = st.sampled_from(
    ["g", "svg", "use", "symbol", "rect", "circle", "text", "tspan", "clipPath", "mask", "filter"]
)
odd_markup = st.recursive(
    st.just("word"),
    lambda inner: st.builds("<{0} {1}>{2}</{0}>".format, odd_tags, odd_attributes, st.lists(inner).map("".join)),
    max_leaves=8,
)
tree_keys = st.sampled_from(["children", "absoluteBoundingBox", "width", "height", "type", "bounds", "visible", "root"])
odd_json = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers(-9, 9) | st.text(max_size=2),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(tree_keys, inner),
    max_leaves=8,
)


def assert_sound(scene):
    for layer in scene.layers:
        assert all(map(math.isfinite, layer.box))
        assert layer.box.short_side >= 0
        assert all(child.parent is layer and (layer.visible or not child.visible) for child in layer.children)


@given(boxes, boxes)
def test_boxes_meet_symmetrically(first, second):
    assert first.iou(second) == second.iou(first) <= 1
    assert (first.gap(second) == 0) == (first.intersection(second) is not None)
    assert Box.around([first, second]).encloses(first)


@given(transforms, boxes)
def test_a_matrix_and_its_inverse_cancel(text, box):
    matrix = transform(text)
    assert (matrix.inverse() @ matrix).apply(box) == pytest.approx(box, abs=1e-6)
    assert transform(str(matrix)) == matrix


@given(shapes, transforms)
def test_a_shapes_box_is_where_it_is_drawn(shape, text):
    scene = read_svg(f'<svg width="9" height="9"><g transform="{text}">{shape}</g></svg>'.encode(), "a.svg")
    box = scene.roots[0].box
    region = box.grown(8).rounded(0)
    inked = scene.picture.render(region, 2)[..., 0] < 250
    ink = Box.from_edges(*Image.fromarray(inked).getbbox()).scaled(0.5).moved(region.x, region.y)
    assert ink.edges == pytest.approx(box.edges, abs=1)


@given(odd_attributes, odd_markup)
def test_odd_svg_is_read_or_refused(attributes, body):
    with suppress(InputError):
        assert_sound(read_svg(f"<svg {attributes}>{body}</svg>".encode(), "odd.svg"))


@given(odd_json)
def test_odd_trees_are_read_or_refused(child):
    file = io.BytesIO()
    Image.fromarray(np.zeros((8, 8), np.uint8)).save(file, "PNG")
    tree = {
        "absoluteBoundingBox": {"x": 0, "y": 0, "width": 8, "height": 8},
        "bounds": [0, 0, 8, 8],
        "children": [child],
    }
    for read in (read_figma, read_rico):
        with suppress(InputError):
            assert_sound(read(file.getvalue(), tree, "odd.png"))


cells = st.text("ab é,;\t'\"\n", min_size=1).map(lambda text: f"x{text}y")


@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_a_table_gives_back_what_was_written(tmp_path_factory, rows, delimiter):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=delimiter).writerows([("label", "menu"), *rows])
    assert [tuple(row.values()) for row in read_table(path, ["label"], ["menu"])] == rows
