"""Icon files for tests, of our own drawing."""

from companion_server.rating.rater import drawings_of, rate
from companion_server.readers.icon import read_icon
from companion_server.vision.glyph import glyphs_of
from companion_server.vision.ink import inks_of
from tests import drawing

RING = "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0"
SCRAWL = "M3 20L9 3M14 3l7 5-9 2 8 11M3 9l4 1M11 16l-2 5M17 13h4"

GLYPHS = drawing.GLYPHS | {
    "forward": "M5 12h14M13 6l6 6-6 6",
    "heart": "M12 20.5l-7.6-7.8a5 5 0 0 1 7.6-6.4a5 5 0 0 1 7.6 6.4z",
    "mail": "M3 5h18v14H3zM3 6l9 7 9-7",
    "folder": "M3 5h6l2 3h10v11H3z",
    "lock": "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
    "zoom in": drawing.GLYPHS["search"] + "M10.5 7.5v6M7.5 10.5h6",
    "zoom out": drawing.GLYPHS["search"] + "M7.5 10.5h6",
    "dotted home": drawing.GLYPHS["home"] + "M12 9.5v1",
    "clock": "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0M12 7v5l3.5 2",
    "ring": RING,
    "struck search": drawing.GLYPHS["search"] + "M2 22L21 3M2 2h6",
    "scrawl": SCRAWL,
}


def svg_of(name, *, stroke=2, colour="#222", fill="none", frame="0 0 24 24", size=24):
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{frame}" width="{size}" height="{size}">'
        f'<path d="{GLYPHS[name]}" fill="{fill}" stroke="{colour}" stroke-width="{stroke}" '
        'stroke-linecap="round" stroke-linejoin="round"/></svg>'
    ).encode()


def pixels_of(name, **style):
    return read_icon(svg_of(name, **style), name)


def saved(folder, name, file=None, **style):
    path = folder / f"{file or name}.svg"
    path.write_bytes(svg_of(name, **style))
    return path


def rate_pictures(pictures, functions, team, audience="everyone"):
    return rate(drawings_of(glyphs_of(inks_of(pictures))), functions, team, audience=audience)
