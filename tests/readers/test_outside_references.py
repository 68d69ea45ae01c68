"""An SVG cannot make Glyphwise read another file or touch the network."""

import base64
import socket

import pytest
from PIL import Image

from companion_server.core.errors import InputError
from companion_server.core.geometry import Box
from companion_server.readers import read_file
from companion_server.readers.svg import load_svg, read_svg

PAGE = Box(0, 0, 8, 8)
RED_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><path id="red" d="M0 0h8v8H0z" fill="red"/></svg>'
)


def svg(body, prologue=""):
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'{prologue}<svg {namespaces} width="8" height="8">{body}</svg>'.encode()


def image(link, attribute="xlink:href"):
    return f'<image width="8" height="8" {attribute}="{link}"/>'


def shows_red(scene):
    return bool((scene.picture.render(PAGE, 1) == (255, 0, 0)).all(axis=2).any())


def references_to(base):
    nested = base64.b64encode(svg(image(f"{base}/red.png"))).decode()
    return [
        svg(image(f"{base}/red.png")),
        svg(image(f"{base}/red.svg", "href")),
        svg(image(f"data:image/svg+xml;base64,{nested}")),
        svg(f'<filter id="f"><feImage href="{base}/red.png"/></filter><path d="M0 0h8v8z" filter="url(#f)"/>'),
        svg(f'<pattern id="p" width="1" height="1">{image(f"{base}/red.png")}</pattern><circle r="8" fill="url(#p)"/>'),
        svg(f'<use href="{base}/red.svg#red"/>'),
        svg(f'<style>@import url("{base}/red.css");</style><circle r="8"/>'),
        svg('<circle r="8"/>', f'<?xml-stylesheet href="{base}/red.css"?>'),
        svg('<circle r="8"/>', f'<!DOCTYPE svg SYSTEM "{base}/red.dtd">'),
        svg(f'<include xmlns="http://www.w3.org/2001/XInclude" href="{base}/red.svg"/>'),
    ]


@pytest.fixture
def outside(tmp_path):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "red.png")
    (tmp_path / "red.svg").write_text(RED_SVG)
    (tmp_path / "red.css").write_text("circle { fill: red }")
    (tmp_path / "red.dtd").write_text('<!ATTLIST circle fill CDATA "red">')
    return tmp_path


def test_other_files_are_not_read(outside):
    for data in references_to(outside) + references_to(outside.as_uri()):
        assert not shows_red(read_svg(data, "design.svg")), data


def test_no_connection_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        for data in references_to(f"http://127.0.0.1:{server.getsockname()[1]}"):
            (tmp_path / "design.svg").write_bytes(data)
            read_file(tmp_path / "design.svg").picture.render(PAGE, 1)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_external_entities_are_refused(outside):
    data = svg("&other;", f'<!DOCTYPE svg [<!ENTITY other SYSTEM "{(outside / "red.svg").as_uri()}">]>')
    with pytest.raises(InputError, match="Entity 'other' not defined"):
        read_svg(data, "design.svg")


def test_a_layer_written_out_holds_no_link_or_script(outside):
    circle = '<circle r="8" fill="url(red.png#a)" onload="go()"><script>go()</script></circle>'
    data = svg(f'<g id="it">{image(outside / "red.png")}{circle}</g>')
    drawing = load_svg(data, "design.svg").drawing
    written = drawing.document(drawing.pieces, PAGE, (8, 8)).encode()
    assert b"<circle" in written
    assert b"red.png" not in written
    assert b"go()" not in written


def test_images_linked_from_the_documents_folder_show(outside):
    (outside / "my art").mkdir()
    (outside / "red.png").rename(outside / "my art" / "rød.png")
    for link in ("my art/rød.png", "my%20art/r%C3%B8d.png", (outside / "my art" / "rød.png").as_uri(), "red.svg"):
        (outside / "design.svg").write_bytes(svg(image(link)))
        assert shows_red(read_file(outside / "design.svg")), link


def test_links_that_leave_the_documents_folder_are_not_followed(outside):
    (folder := outside / "work").mkdir()
    (folder / "alias.png").symlink_to(outside / "red.png")
    for link in ("../red.png", "..%2Fred.png", "alias.png", outside / "red.png", "missing.png"):
        (folder / "design.svg").write_bytes(svg(image(link)))
        assert not shows_red(read_file(folder / "design.svg")), link
