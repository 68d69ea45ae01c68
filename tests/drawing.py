"""Small mockups for tests, from a few icons of our own drawing."""

import resvg_py

from companion_server.readers.picture import read_picture
from companion_server.readers.svg import read_svg
from companion_server.store.team import Team
from companion_server.tasks.check import analyse

GLYPHS = {
    "add": "M12 5v14M5 12h14",
    "back": "M19 12H5M11 6l-6 6 6 6",
    "check": "M4 12.5l5.5 5.5L20 7",
    "chevron right": "M9 5l7 7-7 7",
    "chevron left": "M15 5l-7 7 7 7",
    "close": "M6 6l12 12M18 6L6 18",
    "delete": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
    "home": "M4 11l8-7 8 7v9h-5v-6H9v6H4z",
    "menu": "M4 6h16M4 12h16M4 18h16",
    "minus": "M5 12h14",
    "search": "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5L20.5 20.5",
    "star": "M12 3l2.8 5.9 6.2.8-4.6 4.4 1.2 6.4L12 17.4l-5.6 3.1 1.2-6.4L3 9.7l6.2-.8z",
}


def icon(name, x, y, *, id="", size=24, colour="#222", more=""):
    return (
        f'<g id="{id or f"g{x}-{y}"}" transform="translate({x} {y}) scale({size / 24})" {more}>'
        f'<path d="{GLYPHS[name]}" fill="none" stroke="{colour}" stroke-width="2" stroke-linecap="round"/></g>'
    )


def plate(x, y, width, height, fill="#e8e8ee"):
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="4" fill="{fill}"/>'


def text(words, x, y, anchor="start", size=14):
    return f'<text x="{x}" y="{y}" font-size="{size}" font-family="sans-serif" text-anchor="{anchor}">{words}</text>'


def marks(json):
    return f"glyphwise:marks='{json}'"


def svg(*parts, width=640, height=400, paper="#fff"):
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:glyphwise="urn:glyphwise" width="{width}" height="{height}">'
        f'<rect width="{width}" height="{height}" fill="{paper}"/>{"".join(parts)}</svg>'
    ).encode()


def png(*parts, zoom=2, **page):
    """It has no text."""
    return bytes(resvg_py.svg_to_bytes(svg_string=svg(*parts, **page).decode(), zoom=zoom, skip_system_fonts=True))


def screenshot(*parts, zoom=2):
    return read_picture(png(*parts, zoom=zoom), f"test@{zoom}x.png")


def checked(*parts, team=None, **page):
    return analyse(read_svg(svg(*parts, **page), "test.svg"), team or Team()).review


def findings(review, rule):
    return [finding for finding in review.findings if finding.rule == rule]
