"""A small icon font, drawn for the tests."""

import base64
import io

from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

OUTLINES = {
    ".notdef": [],
    "g": [(100, 0), (100, 400), (400, 400), (400, 0)],
    "o": [(50, 0), (250, 600), (450, 0)],
    "arrow": [(100, 100), (100, 900), (900, 500)],
}


def icon_font(flavor=None):
    """U+E900 and the word "go" both give an arrow."""
    builder = FontBuilder(1000, isTTF=True)
    builder.setupGlyphOrder(list(OUTLINES))
    builder.setupCharacterMap({ord("g"): "g", ord("o"): "o", 0xE900: "arrow"})
    glyphs = {}
    for name, points in OUTLINES.items():
        pen = TTGlyphPen(None)
        if points:
            pen.moveTo(points[0])
            for point in points[1:]:
                pen.lineTo(point)
            pen.closePath()
        glyphs[name] = pen.glyph()
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({".notdef": (500, 0), "g": (500, 100), "o": (500, 50), "arrow": (1000, 100)})
    builder.setupHorizontalHeader(ascent=1000, descent=0)
    builder.setupNameTable({"familyName": "Ours", "styleName": "Regular"})
    builder.setupOS2(sTypoAscender=1000, usWinAscent=1000)
    builder.setupPost()
    addOpenTypeFeaturesFromString(builder.font, "feature liga { sub g o by arrow; } liga;")
    builder.font.flavor = flavor
    builder.save(file := io.BytesIO())
    return file.getvalue()


def font_face(flavor=None):
    encoded = base64.b64encode(icon_font(flavor)).decode()
    return f'<style>@font-face {{ font-family: "Acme"; src: url(data:font/{flavor};base64,{encoded}) }}</style>'
