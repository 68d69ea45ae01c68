"""Files as design tools and people really save them give the clean file's result."""

import gzip
import io

import numpy as np
import pytest
from PIL import ExifTags, Image

from companion_server.core.errors import InputError
from companion_server.core.geometry import Box
from companion_server.core.png import png_of
from companion_server.readers import find_designs, read_design, read_file
from companion_server.readers.picture import read_picture

SVG = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="20" height="20"'
RECT = 'x="4" y="6" width="10" height="8"'
CLEAN = f'<svg {SVG}><title>Café</title><rect {RECT} fill="#c00"/></svg>'
ILLUSTRATOR = f"""<?xml version="1.0" encoding="utf-8"?>
<!-- Generator: Adobe Illustrator -->
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
  <!ENTITY ns_svg "http://www.w3.org/2000/svg"> <!ENTITY ns_ai "urn:illustrator"> <!ENTITY st0 "fill:#c00;">
]>
<svg xmlns="&ns_svg;" xmlns:i="&ns_ai;" x="0px" y="0px" viewBox="0 0 20 20" xml:space="preserve">
<switch><foreignObject requiredExtensions="&ns_ai;" width="1" height="1"><i:pgfRef/></foreignObject>
<g i:extraneous="self"><rect {RECT} style="&st0;"/></g></switch></svg>"""


def drawn(body):
    return f"<svg {SVG}>{body}</svg>".encode()


SAME_SVGS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": f'<?xml version="1.0" encoding="UTF-16"?>{CLEAN}'.encode("utf-16"),
    "utf-16 that says utf-8": f'<?xml version="1.0" encoding="UTF-8"?>{CLEAN}'.encode("utf-16"),
    "latin-1": f'<?xml version="1.0" encoding="ISO-8859-1"?>{CLEAN}'.encode("latin-1"),
    "blank line first": f'\n<?xml version="1.0"?>{CLEAN}'.encode(),
    "gzip": gzip.compress(CLEAN.encode()),
    "no namespace": f'<svg width="20" height="20"><rect {RECT} fill="#c00"/></svg>'.encode(),
    "illustrator": ILLUSTRATOR.encode(),
    "classes": drawn(f'<style><![CDATA[rect{{fill:blue}} svg > .a{{fill:#c00}}]]></style><rect class="b a" {RECT}/>'),
    "important": drawn(f'<style>.a{{fill:#c00 !important}}</style><rect class="a" style="fill:blue" {RECT}/>'),
    "variable": drawn(f'<style>:root{{--ink:#c00}}</style><rect fill="var(--ink, blue)" {RECT}/>'),
    "variable's fallback": drawn(f'<rect fill="var(--fill-0, #c00)" {RECT}/>'),
    "display p3": drawn(f'<rect style="fill:#c00;fill:color(display-p3 0.8 0 0)" {RECT}/>'),
    "current colour": drawn(f'<g color="#c00"><rect {RECT} fill="currentColor"/></g>'),
    "percentages": drawn('<rect x="20%" y="30%" width="50%" height="40%" fill="#c00"/>'),
    "symbol": drawn(
        '<symbol id="s" viewBox="0 0 5 4"><rect width="5" height="4"/></symbol>'
        f'<use xlink:href="#s" {RECT} fill="#c00"/>'
    ),
    "mask": drawn(
        f'<g transform="translate(-500)"><mask id="m" maskUnits="userSpaceOnUse" style="mask-type:alpha">'
        f'<rect {RECT} transform="translate(500)"/></mask><path d="M500 0h20v20h-20z" fill="#c00" mask="url(#m)"/></g>'
    ),
    "linked gradients": drawn(
        '<linearGradient id="a"><stop style="stop-color:#c00"/></linearGradient>'
        f'<linearGradient id="b" xlink:href="#a"/><rect {RECT} fill="url(\'#b\')"/>'
    ),
    "empty attributes": drawn(f'<g fill="#c00" font-size=""><rect {RECT} fill="" stroke="" stroke-width=""/></g>'),
    "deleted filter": drawn(f'<rect {RECT} fill="#c00" filter="url(#gone)"/>'),
}


def pixels_of(path):
    scene = read_file(path)
    return scene.picture.render(Box(0, 0, scene.width, scene.height), 1).astype(int)


@pytest.mark.parametrize("kind", SAME_SVGS)
def test_svgs(tmp_path, kind):
    path = tmp_path / "Mon écran 2.SVG"
    path.write_bytes(SAME_SVGS[kind])
    scene = read_file(path)
    assert scene.roots[0].box == (4, 6, 10, 8)
    assert (scene.picture.render(Box(4, 6, 10, 8), 1) == (204, 0, 0)).all()
    assert (pixels_of(path)[..., 1] < 255).sum() == 80


def test_a_sprite_file_shows_its_symbols(tmp_path):
    symbols = "".join(f'<symbol id="{key}" viewBox="0 0 8 8"><circle cx="4" cy="4" r="4"/></symbol>' for key in "abc")
    (path := tmp_path / "sprites.svg").write_text(f'<svg style="display:none">{symbols}</svg>')
    scene = read_file(path)
    assert [layer.name for layer in scene.roots] == ["a", "b", "c"]
    assert all(scene.pages[0].encloses(layer.box) for layer in scene.roots)
    assert all(scene.picture.render(layer.box, 1)[12, 12].max() == 0 for layer in scene.roots)


def grey_picture():
    levels = np.full((32, 48), 255, np.uint8)
    levels[8:16, 8:32] = 64
    return Image.fromarray(levels)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def on_transparent(level):
    grey = grey_picture()
    return Image.merge("LA", (Image.new("L", grey.size, level), grey.point(lambda value: 255 * (value < 255))))


def turned():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return saved(grey_picture().transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif)


SAME_PICTURES = {
    "grey": saved(grey_picture(), "PNG"),
    "alpha": saved(on_transparent(64), "PNG"),
    "palette": saved(on_transparent(64).convert("RGBA").quantize(), "PNG"),
    "16-bit": saved(Image.fromarray(np.asarray(grey_picture()).astype(np.uint16) * 257), "PNG"),
    "cmyk": saved(grey_picture().convert("CMYK"), "JPEG"),
    "webp": saved(grey_picture(), "WEBP", lossless=True),
    "exif": turned(),
}


@pytest.mark.parametrize("kind", SAME_PICTURES)
def test_pictures(tmp_path, kind):
    (path := tmp_path / "Capture d’écran.PNG").write_bytes(SAME_PICTURES[kind])
    assert np.abs(pixels_of(path) - np.asarray(grey_picture())[..., None]).max() <= 4


@pytest.mark.parametrize("data", [drawn(f'<rect {RECT} fill="#fff"/>'), saved(on_transparent(255), "PNG")], ids="sp")
def test_white_ink_on_transparent_gets_a_dark_backdrop(tmp_path, data):
    (path := tmp_path / "white").write_bytes(data)
    pixels = pixels_of(path)
    assert pixels[0, 0].max() < 64
    assert pixels[10, 10].min() == 255


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("gone.svg", None, "does not exist"),
        ("empty.svg", b" \n", "is empty"),
        ("cut.svg", CLEAN.encode()[:-9], "is cut short.*export it again"),
        ("typo.svg", b"<svg><g></svg>", "is not valid SVG.*line 1"),
        ("login.svg", b"<!DOCTYPE html><html><meta charset=utf-8>", "a web page"),
        ("ic_add.xml", b'<vector xmlns:android="urn:a" android:width="24dp"/>', "Android drawable.*SVG or PNG"),
        ("other.xml", b"<resources/>", "starts with <resources>"),
        ("flow.xml", b"<mxfile/>", "draw.io's own format"),
        ("app.sketch", b"PK\3\4", "Sketch's own format"),
        ("print.svg", b"%PDF-1.7", "a PDF"),
        ("stored.png", b"version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        ("cut.svgz", SAME_SVGS["gzip"][:-20], "cut short"),
        ("cut.png", SAME_PICTURES["grey"][:60], "cut short"),
        ("page.svg", b"<html><body/></html>", "a web page"),
        ("notes.png", b"Not a picture", "is not an SVG, PNG"),
        ("blank.svg", b"<svg/>", "draws nothing"),
        ("frame.json", b'{"document": {}}', "export the frame as frame.png"),
        ("design.fig", b"fig-kiwi", "Figma's own format"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_sentence(tmp_path, name, data, cause):
    if data:
        (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=f"{name}.*{cause}.*\\.$") as raised:
        read_file(tmp_path / name)
    assert "\n" not in str(raised.value)
    if data:
        with pytest.raises(InputError) as from_bytes:
            read_design(data, name)
        assert str(from_bytes.value) == str(raised.value)


@pytest.mark.parametrize("tree", [b"", b'{"document": {"na', b'{"document": {"children": 3}}', b"[" * 5000], ids=len)
def test_a_picture_is_checked_without_its_broken_tree(tmp_path, tree):
    (path := tmp_path / "bar.png").write_bytes(SAME_PICTURES["grey"])
    (tmp_path / "bar.json").write_bytes(tree)
    for scene in read_file(path), read_design(SAME_PICTURES["grey"], "bar.png", tree):
        (omission,) = scene.omissions
        assert scene.source == "picture"
        assert "bar.json" in omission.what
    assert not read_file(path, pixels_only=True).omissions


def test_folders_give_their_designs_in_order(tmp_path):
    for name in ("b.SVG", "a.png", "a.json", "._a.png", "sub/c.svgz", ".git/d.png", "none/notes.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    found = find_designs([tmp_path / "gone.svg", tmp_path, tmp_path / "none"])
    assert found == [tmp_path / name for name in ("gone.svg", "a.png", "b.SVG", "sub/c.svgz", "none")]
    with pytest.raises(InputError, match="folder with no SVG"):
        read_file(found[-1])


def test_pixels_only_drops_the_layers(phone_svg):
    assert read_file(phone_svg).layers
    assert not read_file(phone_svg, pixels_only=True).layers


def test_an_exports_name_gives_its_scale():
    png = png_of(Image.new("RGB", (900, 600), "white"))
    assert [read_picture(png, name).density for name in ("inbox@2x.png", "inbox@1.5x.png", "a@b.png")] == [2, 1.5, None]
