"""Figma trees and Android view hierarchies, with their pictures."""

import io
import json

import pytest
from PIL import Image

from companion_server.core.errors import InputError
from companion_server.readers import read_file
from companion_server.readers.figma import read_figma
from companion_server.readers.rico import read_rico


def png(width, height):
    file = io.BytesIO()
    Image.new("RGB", (width, height), "white").save(file, "PNG")
    return file.getvalue()


def rectangle(*sides):
    return dict(zip(("x", "y", "width", "height"), sides, strict=True))


def node(key, kind, box=None, children=(), **more):
    bounds = box and rectangle(*box)
    return {"id": key, "name": key, "type": kind, "absoluteBoundingBox": bounds, "children": list(children)} | more


def ours(**data):
    return {"sharedPluginData": {"glyphwise": data}}


def frame(*children, key="Home", **more):
    return node(key, "FRAME", (1000, 500, 100, 200), [node("icon", "VECTOR", (1010, 520, 24, 24)), *children], **more)


def whole_file(*frames, **more):
    return {"document": node("0:0", "DOCUMENT", None, [node("0:1", "CANVAS", None, frames)], **more)}


@pytest.mark.parametrize(
    "tree",
    [
        frame(),
        {"document": frame()},
        json.dumps({"document": frame()}),
        {"nodes": {"1:1": None, "1:2": {"document": frame()}}},
        whole_file(node("Wide", "FRAME", (0, 0, 300, 200)), node("Flow", "SECTION", (0, 0, 9e3, 9e3), [frame()])),
        whole_file(node("Other", "FRAME", (0, 0, 100, 200)), frame()),
    ],
    ids=["node", "plugin", "text", "nodes", "section", "by name"],
)
def test_every_form_of_tree_gives_the_same_scene(tree):
    scene = read_figma(png(200, 400), tree, "home@2x.png")
    assert (scene.source, scene.density) == ("figma", 2)
    assert [(layer.id, layer.box) for layer in scene.layers] == [("Home", (0, 0, 200, 400)), ("icon", (20, 40, 48, 48))]


@pytest.mark.parametrize(
    ("tree", "corner"),
    [
        (frame(), (16, 16)),
        (frame(absoluteRenderBounds=rectangle(992, 496, 116, 216)), (16, 8)),
        (frame(effects=[{"type": "DROP_SHADOW", "radius": 8, "offset": {"x": 0, "y": 4}}]), (16, 8)),
        ({"document": frame(), "exportArea": rectangle(990, 499, 116, 216)}, (20, 2)),
    ],
    ids=["stroke", "render bounds", "shadow", "stated"],
)
def test_an_export_larger_than_its_frame(tree, corner):
    assert read_figma(png(232, 432), tree, "a.png").roots[0].box == (*corner, 200, 400)


@pytest.mark.parametrize(
    ("tree", "cause"),
    [
        (whole_file(frame(key="A"), frame(key="B")), '2 frames .* such as "A"'),
        (node("Wide", "FRAME", (0, 0, 300, 200)), "No frame"),
        (frame(opacity="half"), "damaged.*opacity"),
        (frame(node("lost", "VECTOR", (float("nan"), 0, 9, 9))), "damaged.*absoluteBoundingBox.x"),
        ("{", "not valid JSON"),
        ([], "not in Figma's REST format"),
    ],
)
def test_a_tree_that_does_not_fit_is_refused(tree, cause):
    with pytest.raises(InputError, match=cause):
        read_figma(png(200, 400), tree, "screen.png")


def test_components_and_marks():
    box = (1000, 500, 24, 24)
    instance = node("bin", "INSTANCE", box, [node("in", "VECTOR", box)], componentId="9:1")
    tree = whole_file(
        frame(instance | ours(marks='{"function": "discard"}'), node("overlay", "GROUP", box, **ours(overlay="1"))),
        **ours(**{"marks": '{"ignored": ["*"]}', "component:abc": '{"name": "trash", "function": "delete"}'}),
    )
    tree["components"] = {"9:1": {"key": "abc", "name": "Size=24", "componentSetId": "9:0"}}
    tree["componentSets"] = {"9:0": {"key": "set", "name": "Bin"}}
    scene = read_figma(png(100, 200), tree, "a.png")
    layer = scene.by_id["bin"]
    assert (layer.kind, layer.component, layer.component_key) == ("instance", "Bin", "abc")
    assert (layer.marks.name, layer.marks.function) == ("trash", "discard")
    assert {key for key, layer in scene.by_id.items() if layer.renamable} == {"Home", "icon"}
    assert scene.marks.ignores("anything")
    assert "overlay" not in scene.by_id


def test_text_tooltips_and_what_is_hidden():
    box = (1000, 500, 24, 24)

    def hover(target, navigation):
        return [{"trigger": {"type": "ON_HOVER"}, "actions": [{"destinationId": target, "navigation": navigation}]}]

    words = node("words", "TEXT", box, characters="Undo", style={"fontFamily": "Inter", "fontSize": 12})
    children = [
        node("a", "FRAME", box, interactions=hover("tip", "OVERLAY"), annotations=[{"label": "Padding is 8"}]),
        node("b", "FRAME", box, interactions=hover("tip", "CHANGE_TO"), annotations=[{"label": "Tooltip: Cut\nMore"}]),
        node("off", "GROUP", box, [node("inside", "VECTOR", box)], visible=False),
        node("list", "FRAME", box, [node("scrolled", "VECTOR", (1000, 600, 9, 9))], clipsContent=True),
    ]
    elsewhere = [node("tip", "FRAME", box, [words]), node("bubble", "FRAME", box, **ours(tooltipFor="icon"))]
    layers = read_figma(png(200, 400), {"document": frame(*children), "hoverTargets": elsewhere}, "a.png").by_id
    assert [layers[key].hover_target for key in ("a", "b", "icon")] == ["tip", None, "bubble"]
    assert [(layers[key].title, layers[key].description) for key in "ab"] == [("", ""), ("Cut", "More")]
    assert (layers["words"].text, layers["words"].font_size) == ("Undo", 24)
    hidden = {key for key, layer in layers.items() if not layer.visible}
    assert hidden == {"off", "inside", "scrolled", "tip", "words", "bubble"}


def hierarchy(root_bounds, bounds):
    button = {"class": "android.widget.ImageButton", "resource-id": "app:id/share", "bounds": bounds}
    button |= {"content-desc": ["Share"], "clickable": True}
    return {"activity": {"root": {"class": "Decor", "bounds": root_bounds, "children": [None, button]}}}


@pytest.mark.parametrize(
    ("root", "bounds"),
    [
        ([0, 0, 1440, 2392], [144, 288, 288, 432]),
        ([100, 200, 1340, 900], [144, 288, 288, 432]),
        ([0, 0, 410, 683], [41, 82, 82, 123]),
    ],
    ids=["screen", "dialog", "in dp"],
)
def test_view_hierarchies(root, bounds):
    scene = read_rico(png(90, 160), hierarchy(root, bounds), "a.png")
    view = scene.layers[1]
    assert view.box == pytest.approx((9, 18, 9, 9))
    assert (view.name, view.kind, view.title, view.clickable) == ("ImageButton share", "image", "Share", True)
    assert scene.density is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_tree_beside_a_picture_is_found(tmp_path, encoding):
    (picture := tmp_path / "Home.PNG").write_bytes(png(100, 200))
    (tree := tmp_path / "Home.json").write_text(json.dumps(frame(key="Café"), ensure_ascii=False), encoding)
    assert read_file(picture).roots[0].name == read_file(tree).roots[0].name == "Café"
    assert read_file(picture, pixels_only=True).source == "picture"
    tree.write_text('{"photographer": "unknown"}')
    assert read_file(picture).source == "picture"


def test_only_a_plain_rectangle_is_known_to_hide_what_is_beneath():
    box, half = (1000, 500, 100, 200), {"type": "SOLID", "opacity": 0.5, "color": {"r": 0, "g": 0, "b": 0, "a": 1}}
    layers = (
        node("scrim", "RECTANGLE", box, fills=[half], opacity=0.8),
        node("dialog", "FRAME", box, fills=[{"type": "SOLID"}]),
        node("tint", "RECTANGLE", box, fills=[{"type": "SOLID"}], blendMode="MULTIPLY"),
        node("blob", "VECTOR", box, fills=[{"type": "SOLID"}]),
    )
    scene = read_figma(png(100, 200), frame(*layers), "home.png")
    assert [scene.by_id[layer["id"]].hides for layer in layers] == [0.4, 1, 0, 0]
