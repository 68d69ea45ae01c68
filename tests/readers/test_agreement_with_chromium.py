"""SVG in the manner of each kind of exporter is drawn as Chromium draws it."""

import base64
import io
import os
import shutil
import subprocess
from urllib.parse import quote

import numpy as np
import pytest
from PIL import Image

from companion_server.core.geometry import Box
from companion_server.readers.svg import read_svg
from tests.readers.fonts import font_face

CHROMIUM = shutil.which(os.environ.get("CHROMIUM", "chromium"))
SIDE, COLUMNS = 48, 10
BOX = 'x="8" y="8" width="32" height="24"'
HTML = 'xmlns="http://www.w3.org/1999/xhtml"'


def svg(body, root=""):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{SIDE}" height="{SIDE}" {root}>{body}</svg>'


def filled(colour):
    return svg(f'<g color="#06c" fill="#0a0"><rect {BOX} fill="{colour}"/></g>')


def styled(sheet, root=""):
    return svg(f'<style><![CDATA[{sheet}]]></style><g class="outer"><rect class="a" {BOX}/></g>', root)


def picture(kind, media_type):
    Image.new("RGB", (32, 24), "#c06").save(file := io.BytesIO(), kind)
    return f"data:{media_type};base64,{base64.b64encode(file.getvalue()).decode()}"


def lettered(flavor, words, extra=""):
    return svg(f'{font_face(flavor)}<text x="8" y="36" font-size="32" font-family="Acme" {extra}>{words}</text>')


COLOURS = (
    *("rgb(0 0 0 / 15%)", "rgb(20% 40% 60%)", "rgba(10.5, 80, 200, .5)", "hsl(210deg 80% 40% / .8)", "#06c8"),
    *("hwb(120 10% 30%)", "lab(50% 40 -60)", "lch(55 60 30)", "oklab(0.5 0.1 -0.1)", "oklch(70% 0.3 150)"),
    *("color(display-p3 0.8 0 0)", "color(srgb 0.2 0.4 0.6 / 0.5)", "RebeccaPurple", "currentcolor", "CanvasText"),
    *("light-dark(rgb(0, 0, 200), #fff)", "color-mix(in srgb, red 30%, blue)", "undefined", "unset"),
    "color-mix(in oklab, currentColor 50%, transparent)",
)
EXPORTS = {colour: filled(colour) for colour in COLOURS} | {
    "variables by scope": svg(
        '<g style="--c:#222"><rect width="20" height="20" fill="var(--c)"/></g>'
        '<g style="--c:#d88"><rect x="24" width="20" height="20" fill="var(--c)"/></g>'
    ),
    "variables through clones": svg(
        '<symbol id="s"><rect width="20" height="20" style="fill:var(--c, red)"/></symbol>'
        '<use href="#s" style="--c:#06c"/><use href="#s" x="24"/>'
    ),
    "variables of variables": styled(":root{--b:#06c;--a:var(--b)} .outer{--b:red} .a{fill:var(--x,var(--a,tan))}"),
    "tailwind": styled(".a{--o:.5;--w:2;fill:rgb(9 90 200/var(--o));stroke:red;stroke-width:calc(var(--w)*2px)}"),
    "variables in a gradient": svg(
        '<linearGradient id="g" style="--c:hsl(30 80% 40%)"><stop stop-color="var(--c)"/>'
        f'<stop offset="1" style="stop-color:hsl(200 50% 50%)"/></linearGradient><rect {BOX} fill="url(#g)"/>'
    ),
    "dark mode rules": styled(
        "@media (prefers-color-scheme:light){.a{fill:#06c}} @media (prefers-color-scheme:dark){.a{fill:red}}"
        "@media print{.a{fill:red}} @media screen and (min-width:900px){.a{fill:red}}"
    ),
    "layers and nesting": styled(".outer{& .a{fill:#06c}} @layer base{g rect.a.a{fill:red;opacity:.5}}"),
    "draw.io, adaptive": styled(
        "@supports (color: light-dark(#000, #fff)){:root{--bg:light-dark(#fc0, var(--dark, #121212))}}"
        ".a{fill:var(--bg, red)}",
        'style="background: transparent; color-scheme: light dark;"',
    ),
    "draw.io, dark": styled(
        ".a{fill:light-dark(#000, #ededed)}", 'style="background-color:light-dark(#fff, #121212);color-scheme:dark"'
    ),
    "draw.io, placed svg": svg(
        f'<image width="48" height="48" href="data:image/svg+xml,{quote(filled("oklch(50% .1 250)"))}"/>'
    ),
    "excalidraw, dark": svg(
        f'<rect width="48" height="48" fill="#fff"/><rect {BOX} fill="#1e1e1e"/>',
        'filter="invert(93%) hue-rotate(180deg)"',
    ),
    "figma, angular gradient": svg(
        f'<g clip-path="url(#c)"><g transform="matrix(0 .02 -.02 0 24 24)"><foreignObject x="-1100" y="-1100" '
        f'width="2200" height="2200"><div {HTML} style="background:conic-gradient(from 90deg,rgba(91, 33, 182, 1) 0deg,'
        '#fc0 120deg,rgba(91, 33, 182, 1) 360deg);height:100%;width:100%;opacity:0.8"/></foreignObject></g></g>'
        f'<clipPath id="c"><rect {BOX}/></clipPath>'
    ),
    "figma, background blur": svg(
        f'<foreignObject {BOX}><div {HTML} style="backdrop-filter:blur(2px);height:100%;width:100%"/></foreignObject>'
        f'<rect {BOX} fill="#06c" fill-opacity=".5"/>'
    ),
    "photoshop, picture": svg(f'<image {BOX} href="{picture("PNG", "img/png")}"/>'),
    "bitmap with no size": svg(f'<image x="8" y="8" href="{picture("BMP", "image/bmp")}"/>'),
    "picture in a placed svg": svg(
        '<image href="data:image/svg+xml,{}"/>'.format(quote(svg(f'<image href="{picture("PNG", "image/png")}"/>')))
    ),
    "css geometry": svg(
        '<style>circle{r:.75rem;cx:16px;cy:16px} path{d:path("M4 40h40");stroke:#06c;stroke-width:.25rem}</style>'
        "<circle/><path/>"
    ),
    "draw.io, shadow": styled(".outer{filter:drop-shadow(light-dark(rgba(0, 0, 0, .1), #fff) 1px 1px 1px)}"),
    "css transforms": styled(".a{transform:translateX(25%) scaleY(.5) translate3d(0,8px,0)}"),
    "turned about itself": styled(".a{transform:rotate(.25turn);transform-box:fill-box;transform-origin:center}"),
    "hairline": svg(
        '<path d="M2 6h8" stroke="#000" stroke-width="2" transform="scale(4)" vector-effect="non-scaling-stroke"/>'
    ),
    "languages": svg(f'<switch><rect {BOX} systemLanguage="tlh" fill="red"/><rect {BOX}/></switch>'),
    "icon font, ttf": lettered(None, "&#xe900;"),
    "icon font, woff": lettered("woff", "&#xe900;", 'dominant-baseline="central" fill="#06c"'),
    "ligature, woff2": lettered("woff2", "go"),
    "text in an embedded font": lettered("woff2", 'o<tspan fill="#c06">g</tspan>', 'text-anchor="middle" dx="16"'),
}


@pytest.fixture(scope="module")
def in_chromium(tmp_path_factory):
    """All of them on one page, each as an image of its own."""
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    folder = tmp_path_factory.mktemp("chromium")
    places = {name: (SIDE * (number % COLUMNS), SIDE * (number // COLUMNS)) for number, name in enumerate(EXPORTS)}
    (folder / "page.html").write_text(
        "".join(
            f'<img style="position:absolute;left:{x}px;top:{y}px" src="data:image/svg+xml,{quote(EXPORTS[name])}">'
            for name, (x, y) in places.items()
        )
    )
    options = ["--headless", "--no-sandbox", "--disable-background-networking", "--force-color-profile=srgb"]
    options += [f"--user-data-dir={folder}/profile", "--window-size=800,800", f"--screenshot={folder}/page.png"]
    subprocess.run([CHROMIUM, *options, (folder / "page.html").as_uri()], check=True, capture_output=True)
    page = np.asarray(Image.open(folder / "page.png").convert("RGB"), int)
    return {name: page[y : y + SIDE, x : x + SIDE] for name, (x, y) in places.items()}


@pytest.mark.parametrize("name", EXPORTS)
def test_it_is_drawn_as_in_chromium(in_chromium, name):
    scene = read_svg(EXPORTS[name].encode(), "export.svg")
    ours, theirs = scene.picture.render(Box(0, 0, SIDE, SIDE), 1), in_chromium[name]
    assert theirs.min() < 240
    # The two smooth the edges of letters differently.
    assert np.abs(ours - theirs).mean() < (2 if "<text" in EXPORTS[name] else 1.2)
    assert not scene.omissions
